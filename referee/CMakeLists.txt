find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS program_options url)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET GLOBAL libseccomp)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET GLOBAL libedit)
pkg_check_modules(libarchive REQUIRED IMPORTED_TARGET GLOBAL libarchive)
find_library(XLSXWRITER_LIBRARY xlsxwriter REQUIRED)  # On Debian 13 its pkg-config file needs packages that it lacks.
find_library(CSV_LIBRARY csv REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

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

arbitro_layer(entries entries entries/build entries/intake entries/languages)
arbitro_embed(arbitro_entries starter_files ${PROJECT_SOURCE_DIR}/bots/starters)
arbitro_embed(arbitro_entries driver_files ${PROJECT_SOURCE_DIR}/bots/drivers)
find_library(YAML_LIBRARY yaml-cpp REQUIRED)
target_link_libraries(arbitro_entries PUBLIC arbitro_seats arbitro_brackets PRIVATE ${YAML_LIBRARY})

arbitro_layer(games games)
target_link_libraries(arbitro_games PUBLIC arbitro_entries arbitro_results arbitro_solver)

arbitro_layer(tournament tournament tournament/slurm)
target_compile_definitions(arbitro_tournament PUBLIC ARBITRO_VERSION="${PROJECT_VERSION}")
target_link_libraries(arbitro_tournament PUBLIC arbitro_games)

arbitro_layer(author author/check author/evaluate author/match author/play)
target_link_libraries(arbitro_author PUBLIC arbitro_tournament)

arbitro_layer(classroom classroom)
arbitro_embed(arbitro_classroom classroom_templates classroom/templates)
target_include_directories(arbitro_classroom SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
target_link_libraries(arbitro_classroom PUBLIC arbitro_tournament
                      PRIVATE PkgConfig::libarchive ${XLSXWRITER_LIBRARY} ${CSV_LIBRARY})

arbitro_layer(web web)
arbitro_apart(web/http_server.cpp)
target_link_libraries(arbitro_web PUBLIC arbitro_results PRIVATE Boost::url)

arbitro_layer(arena arena arena/play arena/service)
arbitro_embed(arbitro_arena arena_pages arena/pages)
find_path(CODEMIRROR_DIR lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED)  # CodeMirror 5
arbitro_embed(arbitro_arena codemirror_files ${CODEMIRROR_DIR} lib/codemirror.css lib/codemirror.js
              addon/edit/matchbrackets.js addon/comment/comment.js addon/mode/simple.js mode/clike/clike.js mode/go/go.js
              mode/javascript/javascript.js mode/python/python.js mode/rust/rust.js)
target_link_libraries(arbitro_arena PUBLIC arbitro_author arbitro_classroom arbitro_web PRIVATE PkgConfig::libarchive PkgConfig::utf8proc)

arbitro_layer(cli cli)
target_link_libraries(arbitro_cli PUBLIC arbitro_author Boost::program_options PRIVATE PkgConfig::libedit)

# Commands register themselves, so they are compiled into the program: a library would drop them.
arbitro_program(arbitro bin)
arbitro_sources(arbitro cli/commands)
target_sources(arbitro PRIVATE cli/programs/arbitro.cpp)
set_source_files_properties(cli/programs/arbitro.cpp PROPERTIES UNITY_GROUP arbitro)
target_link_libraries(arbitro PRIVATE arbitro_cli)
# With these it can hold a tournament, which is all that the demo builds.
add_dependencies(arbitro arbitro-keeper arbitro-shim arbitro-bot)

# Companions link what takes long to load.
arbitro_program(arbitro-arena libexec/arbitro cli/programs/arbitro_arena.cpp)
target_link_libraries(arbitro-arena PRIVATE arbitro_cli arbitro_arena)
arbitro_program(arbitro-marks libexec/arbitro cli/programs/arbitro_marks.cpp)
target_link_libraries(arbitro-marks PRIVATE arbitro_cli arbitro_arena)
arbitro_program(arbitro-serve libexec/arbitro cli/programs/arbitro_serve.cpp)
target_link_libraries(arbitro-serve PRIVATE arbitro_cli arbitro_web)
arbitro_program(arbitro-unpack libexec/arbitro entries/intake/unpack/main.cpp)
target_link_libraries(arbitro-unpack PRIVATE arbitro_base PkgConfig::libarchive)
