add_executable(bench-class-pupil pupil.cpp)
arbitro_defaults(bench-class-pupil)
target_link_libraries(bench-class-pupil PRIVATE arbitro_solver arbitro_sdk)

add_executable(bench-class-intervals intervals.cpp)
arbitro_defaults(bench-class-intervals)
target_link_libraries(bench-class-intervals PRIVATE arbitro_results)
