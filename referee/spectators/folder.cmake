add_subdirectory(${PROJECT_SOURCE_DIR}/results/site site)
target_link_libraries(arbitro_referee PUBLIC arbitro_site)

pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
target_link_libraries(arbitro_referee PRIVATE PkgConfig::httplib)
arbitro_apart(spectators/http_server.cpp)
