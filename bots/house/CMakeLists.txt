add_executable(arbitro-bot)
arbitro_sources(arbitro-bot .)
arbitro_defaults(arbitro-bot)
target_link_libraries(arbitro-bot PRIVATE arbitro_sdk arbitro_solver)
# Loading the shared C++ library would take longer than all the rest of starting up.
if(NOT ARBITRO_SANITIZE)
    target_link_options(arbitro-bot PRIVATE -static-libstdc++ -static-libgcc)
endif()
