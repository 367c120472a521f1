find_package(tomlplusplus 3.3 REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

arbitro_layer(base .)
arbitro_apart(decoded.cpp units.cpp)  # Small programs link one of these, and nothing else.
target_link_libraries(arbitro_base PUBLIC arbitro_protocol fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
                      PRIVATE ICU::i18n ICU::uc PkgConfig::utf8proc SQLite::SQLite3 tomlplusplus::tomlplusplus)
