find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(arbitro_test_support STATIC support/main.cpp)
arbitro_defaults(arbitro_test_support)
target_link_libraries(arbitro_test_support PUBLIC Catch2::Catch2 rapidcheck fmt::fmt)
target_compile_definitions(arbitro_test_support PUBLIC ARBITRO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests take far longer to optimise than to run.
target_compile_options(arbitro_test_support PUBLIC -O0)

# arbitro_unit_tests(NAME LIBRARY...): the .cpp files of the calling folder as the program build/tests/test-NAME.
function(arbitro_unit_tests name)
    add_executable(test-${name})
    arbitro_sources(test-${name} .)
    arbitro_defaults(test-${name})
    target_link_libraries(test-${name} PRIVATE arbitro_test_support ${ARGN})
    set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${name} COMMAND test-${name})
endfunction()

arbitro_subdirectories(.)
