pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

# One match: its rules, its games' records, and which game is next.
arbitro_layer(match match)
arbitro_hot(arbitro_match)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_options(arbitro_match PRIVATE -mpopcnt)
endif()
target_link_libraries(arbitro_match PUBLIC arbitro_base)

arbitro_layer(brackets .)
target_link_libraries(arbitro_brackets PUBLIC arbitro_match PkgConfig::sodium)
