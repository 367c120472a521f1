add_subdirectory(${PROJECT_SOURCE_DIR}/results/site site)
target_link_libraries(arbitro_referee PUBLIC arbitro_site)
