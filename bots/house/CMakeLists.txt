add_executable(arbitro-bot)
arbitro_sources(arbitro-bot .)
arbitro_defaults(arbitro-bot)
target_link_libraries(arbitro-bot PRIVATE arbitro_sdk)
