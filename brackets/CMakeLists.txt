pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

add_library(arbitro_brackets STATIC)
arbitro_sources(arbitro_brackets .)
arbitro_defaults(arbitro_brackets)
target_link_libraries(arbitro_brackets PUBLIC arbitro_protocol PkgConfig::sodium)
