# The standard library only: bots link this through the SDK.
add_library(arbitro_protocol STATIC)
arbitro_sources(arbitro_protocol .)
arbitro_defaults(arbitro_protocol)
