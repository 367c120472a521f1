arbitro_embed(arbitro_referee starter_files ${PROJECT_SOURCE_DIR}/bots/starters)
