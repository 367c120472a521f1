arbitro_layer(sdk .)
target_link_libraries(arbitro_sdk PUBLIC arbitro_protocol)
