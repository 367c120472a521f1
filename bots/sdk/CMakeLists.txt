add_library(arbitro_sdk STATIC)
arbitro_sources(arbitro_sdk .)
arbitro_defaults(arbitro_sdk)
target_link_libraries(arbitro_sdk PUBLIC arbitro_protocol)
