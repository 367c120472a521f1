find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS program_options)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET GLOBAL libedit)
pkg_check_modules(libarchive REQUIRED IMPORTED_TARGET GLOBAL libarchive)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)  # On Debian 13 its pkg-config file needs packages that it lacks.
find_library(CSV_LIBRARY csv REQUIRED)

add_subdirectory(process/keeper)
arbitro_layer(process process process/sandbox)
target_sources(arbitro_process PRIVATE process/keeper/process_tree.cpp)
target_link_libraries(arbitro_process PUBLIC arbitro_base PRIVATE Boost::headers PkgConfig::seccomp)
set_source_files_properties(process/background.cpp process/child.cpp PROPERTIES UNITY_GROUP asio)  # Slow to compile.
if(Boost_VERSION VERSION_GREATER_EQUAL 1.86)
    find_package(Boost CONFIG REQUIRED COMPONENTS process)
    target_link_libraries(arbitro_process PRIVATE Boost::process)
endif()

arbitro_layer(seats seats)
arbitro_hot(arbitro_seats)
target_link_libraries(arbitro_seats PUBLIC arbitro_process arbitro_tape_link PRIVATE arbitro_brackets)

arbitro_layer(entries entries)
arbitro_embed(arbitro_entries starter_files ${PROJECT_SOURCE_DIR}/bots/starters)
target_link_libraries(arbitro_entries PUBLIC arbitro_seats arbitro_brackets)

# libarchive takes milliseconds to load, so only companions link it.
arbitro_program(arbitro-unpack libexec/arbitro entries/unpack/main.cpp)
target_link_libraries(arbitro-unpack PRIVATE PkgConfig::libarchive nlohmann_json::nlohmann_json)

arbitro_layer(tournament tournament tournament/slurm)
target_compile_definitions(arbitro_tournament PUBLIC ARBITRO_VERSION="${PROJECT_VERSION}")
target_link_libraries(arbitro_tournament PUBLIC arbitro_entries arbitro_results)

arbitro_layer(tools tools/check tools/evaluate tools/marks tools/match tools/play)
target_link_libraries(arbitro_tools PUBLIC arbitro_tournament arbitro_solver PRIVATE PkgConfig::utf8proc)

arbitro_layer(web web)
arbitro_apart(web/http_server.cpp)
target_link_libraries(arbitro_web PUBLIC arbitro_results PRIVATE Boost::headers)

arbitro_layer(arena arena)
target_link_libraries(arbitro_arena PUBLIC arbitro_tools PRIVATE PkgConfig::utf8proc)

arbitro_layer(cli cli)
target_link_libraries(arbitro_cli PUBLIC arbitro_tools Boost::program_options PRIVATE PkgConfig::libedit)

# Commands register themselves, so they are compiled into the program: a library would drop them.
arbitro_program(arbitro bin cli/programs/arbitro.cpp)
arbitro_sources(arbitro cli/commands)
target_link_libraries(arbitro PRIVATE arbitro_arena)
arbitro_program(arbitro-arena libexec/arbitro cli/programs/arbitro_arena.cpp)
arbitro_sources(arbitro-arena arena/play arena/service)
arbitro_embed(arbitro-arena arena_pages arena/pages)
target_link_libraries(arbitro-arena PRIVATE arbitro_arena arbitro_web PkgConfig::libarchive)
arbitro_program(arbitro-serve libexec/arbitro cli/programs/arbitro_serve.cpp)
target_link_libraries(arbitro-serve PRIVATE arbitro_web)
arbitro_program(arbitro-marks libexec/arbitro cli/programs/arbitro_marks.cpp)
arbitro_sources(arbitro-marks tools/marks/files)
target_link_libraries(arbitro-marks PRIVATE PkgConfig::libarchive ${XLSXWRITER_LIBRARY} ${CSV_LIBRARY})
foreach(program arbitro arbitro-arena arbitro-marks arbitro-serve)
    target_link_libraries(${program} PRIVATE arbitro_cli)
    target_link_options(${program} PRIVATE LINKER:--as-needed)
endforeach()
# With these it can hold a tournament, which is all that the demo builds.
add_dependencies(arbitro arbitro-keeper arbitro-shim arbitro-bot)
