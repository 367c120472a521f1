# The standard library only: bots link this through the SDK.
arbitro_layer(protocol .)
arbitro_hot(arbitro_protocol)
