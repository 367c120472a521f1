add_executable(bench-site-fixture fixture.cpp)
arbitro_defaults(bench-site-fixture)
target_link_libraries(bench-site-fixture PRIVATE arbitro_results)
