# Highway's headers only: loading libhwy 1.0 calibrates a timer for milliseconds, and a bot starts for every match.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

find_package(Boost CONFIG REQUIRED)

add_library(arbitro_solver STATIC)
arbitro_sources(arbitro_solver . large)
arbitro_apart(kernels.cpp)
arbitro_embed(arbitro_solver solver_books books)
arbitro_defaults(arbitro_solver)
target_include_directories(arbitro_solver SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
target_compile_options(arbitro_solver PRIVATE -O2)
target_link_libraries(arbitro_solver PUBLIC arbitro_protocol Threads::Threads Boost::headers)
# Instrumented, the unrolled kernels take two minutes to compile.
set_source_files_properties(kernels.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
