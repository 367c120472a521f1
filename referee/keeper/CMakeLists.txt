# Two small programs that stand between the referee and every bot. They start often, so they are static where the
# system allows, and they are never sanitized, since they run under a bot's limits.
include(CheckLinkerFlag)
check_linker_flag(CXX -static ARBITRO_CAN_LINK_STATICALLY)

add_executable(arbitro-keeper keeper.cpp process_tree.cpp)
add_executable(arbitro-shim shim.cpp)
foreach(program arbitro-keeper arbitro-shim)
    arbitro_defaults(${program} NO_SANITIZE)
    target_link_options(${program} PRIVATE $<$<BOOL:${ARBITRO_CAN_LINK_STATICALLY}>:-static>)
endforeach()
