arbitro_layer(results . audit site)
arbitro_embed(arbitro_results site_assets site/assets)
target_link_libraries(arbitro_results PUBLIC arbitro_brackets)
# A large league is rated again each time that its standings are published.
arbitro_apart(ratings.cpp)
set_source_files_properties(ratings.cpp PROPERTIES COMPILE_OPTIONS -O2)
