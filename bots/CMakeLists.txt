add_subdirectory(sdk)
add_subdirectory(house)
