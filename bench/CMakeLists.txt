# `scripts/build build bench` builds these, into build/bench/.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
add_custom_target(bench)

function(arbitro_bench name source)
    add_executable(${name} ${source})
    arbitro_defaults(${name} NO_SANITIZE)
    target_link_libraries(${name} PRIVATE ${ARGN})
    add_dependencies(bench ${name})
endfunction()

arbitro_bench(bench-class-intervals class/intervals.cpp arbitro_games)
arbitro_bench(bench-class-pupil class/pupil.cpp arbitro_sdk arbitro_solver)
arbitro_bench(bench-large solver/large.cpp arbitro_sdk arbitro_solver fmt::fmt)
arbitro_bench(bench-race solver/race.cpp arbitro_sdk arbitro_solver fmt::fmt)
arbitro_bench(bench-site-fixture site/fixture.cpp arbitro_results)
arbitro_bench(make-book solver/make_book.cpp arbitro_sdk arbitro_solver fmt::fmt)
if(TARGET arbitro_spectrum)
    arbitro_bench(bench-spectrum spectrum/main.cpp arbitro_spectrum fmt::fmt)
endif()

# Static, so that they cost as little as a program can.
foreach(program floors instant_bot instant_engine)
    arbitro_bench(bench-${program} referee/${program}.cpp)
    arbitro_static(bench-${program})
endforeach()
target_sources(bench-instant_bot PRIVATE ${PROJECT_SOURCE_DIR}/protocol/code.cpp)
