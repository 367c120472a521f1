# The two small programs that stand between the referee and every bot. They are never sanitized, since they run under a
# bot's limits.
add_library(arbitro_keeper STATIC keeper.cpp process_tree.cpp scratch.cpp warden.cpp)
arbitro_defaults(arbitro_keeper NO_SANITIZE)
arbitro_program(arbitro-keeper libexec/arbitro NO_SANITIZE plain.cpp)
arbitro_program(arbitro-shim libexec/arbitro NO_SANITIZE shim.cpp)
foreach(program arbitro-keeper arbitro-shim)
    arbitro_static(${program})
    target_link_libraries(${program} PRIVATE arbitro_keeper)
endforeach()
