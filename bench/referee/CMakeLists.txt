# Static and never sanitized, so that they cost as little as a program can.
foreach(program floors instant_bot instant_engine)
    add_executable(bench-${program} ${program}.cpp)
    arbitro_defaults(bench-${program} NO_SANITIZE)
    arbitro_static(bench-${program})
    set_target_properties(bench-${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endforeach()
target_sources(bench-instant_bot PRIVATE ${PROJECT_SOURCE_DIR}/protocol/code.cpp)
