find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS program_options)
find_package(tomlplusplus 3.3 REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)

add_subdirectory(keeper)

# Every folder here is part of the library, but for the keeper's programs and the commands.
file(GLOB folders RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} LIST_DIRECTORIES true CONFIGURE_DEPENDS *)
list(REMOVE_ITEM folders CMakeLists.txt keeper main.cpp serve_main.cpp)
add_library(arbitro_referee STATIC keeper/process_tree.cpp)
arbitro_sources(arbitro_referee ${folders})
arbitro_apart(seats/supervisor.cpp)
arbitro_defaults(arbitro_referee)
target_compile_definitions(arbitro_referee PUBLIC ARBITRO_VERSION="${PROJECT_VERSION}")
target_link_libraries(
    arbitro_referee
    PUBLIC arbitro_results arbitro_solver Threads::Threads
    PRIVATE Boost::program_options tomlplusplus::tomlplusplus PkgConfig::seccomp)
if(Boost_VERSION VERSION_GREATER_EQUAL 1.86)
    find_package(Boost CONFIG REQUIRED COMPONENTS process)
    target_link_libraries(arbitro_referee PRIVATE Boost::process)
endif()

# A folder that needs more, such as a library or embedded files, says so in its own folder.cmake.
file(GLOB additions CONFIGURE_DEPENDS */folder.cmake)
foreach(addition ${additions})
    include(${addition})
endforeach()

# Commands register themselves, so they are compiled into the program: a library would drop them.
add_executable(arbitro main.cpp)
arbitro_sources(arbitro cli/commands)
arbitro_defaults(arbitro)
target_link_libraries(arbitro PRIVATE arbitro_referee)
target_link_options(arbitro PRIVATE LINKER:--as-needed)
add_dependencies(arbitro arbitro-keeper arbitro-shim arbitro-serve arbitro-bot)

add_executable(arbitro-serve serve_main.cpp)
arbitro_defaults(arbitro-serve)
target_link_libraries(arbitro-serve PRIVATE arbitro_referee)
