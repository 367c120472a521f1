find_package(SQLite3 REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

add_library(arbitro_results STATIC)
arbitro_sources(arbitro_results .)
arbitro_defaults(arbitro_results)
target_link_libraries(arbitro_results PUBLIC arbitro_brackets fmt::fmt nlohmann_json::nlohmann_json
                                      PRIVATE SQLite::SQLite3 PkgConfig::utf8proc)
# A large league is rated again each time that its standings are published.
arbitro_apart(ratings.cpp)
set_source_files_properties(ratings.cpp PROPERTIES COMPILE_OPTIONS -O2)
