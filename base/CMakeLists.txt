find_package(tomlplusplus 3.3 REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

arbitro_layer(base .)
target_link_libraries(arbitro_base PUBLIC arbitro_protocol fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
                                   PRIVATE tomlplusplus::tomlplusplus PkgConfig::utf8proc)
