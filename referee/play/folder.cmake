pkg_check_modules(libedit REQUIRED IMPORTED_TARGET GLOBAL libedit)
target_link_libraries(arbitro_referee PRIVATE PkgConfig::libedit)
