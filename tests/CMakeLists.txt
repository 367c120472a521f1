find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(arbitro_test_support STATIC support/main.cpp)
arbitro_defaults(arbitro_test_support)
target_link_libraries(arbitro_test_support PUBLIC Catch2::Catch2 rapidcheck fmt::fmt)
target_compile_definitions(arbitro_test_support PUBLIC ARBITRO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# Tests take far longer to optimise than to run.
target_compile_options(arbitro_test_support PUBLIC -O0)

# arbitro_unit_tests(NAME LIBRARY... [SLOW FILE]): the .cpp files of the calling folder as the program
# build/tests/test-NAME. The cases in FILE.cpp run beside the rest.
function(arbitro_unit_tests name)
    cmake_parse_arguments(ARG "" SLOW "" ${ARGN})
    add_executable(test-${name})
    arbitro_sources(test-${name} .)
    arbitro_defaults(test-${name})
    target_link_libraries(test-${name} PRIVATE arbitro_test_support ${ARG_UNPARSED_ARGUMENTS})
    set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    if(ARG_SLOW)
        add_test(NAME ${name}-${ARG_SLOW} COMMAND test-${name} --filenames-as-tags "[#${ARG_SLOW}]")
        add_test(NAME ${name} COMMAND test-${name} --filenames-as-tags "~[#${ARG_SLOW}]")
    else()
        add_test(NAME ${name} COMMAND test-${name})
    endif()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
