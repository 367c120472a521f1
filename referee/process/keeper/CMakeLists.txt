# Two small programs that stand between the referee and every bot. They are never sanitized, since they run under a
# bot's limits.
add_executable(arbitro-keeper keeper.cpp process_tree.cpp)
add_executable(arbitro-shim shim.cpp)
foreach(program arbitro-keeper arbitro-shim)
    arbitro_defaults(${program} NO_SANITIZE)
    arbitro_static(${program})
endforeach()
