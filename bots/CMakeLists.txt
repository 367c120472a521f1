add_subdirectory(sdk)
add_subdirectory(solver)
add_subdirectory(house)
add_subdirectory(spectrum)
