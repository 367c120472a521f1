pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

arbitro_layer(brackets .)
target_link_libraries(arbitro_brackets PUBLIC arbitro_protocol PkgConfig::sodium)
