# find_package(arbitro) gives the target arbitro::sdk.
if(TARGET arbitro::sdk)
    return()
endif()
# /lib is a link to /usr/lib on most systems.
get_filename_component(_arbitro_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_arbitro_prefix "${_arbitro_prefix}/../../.." ABSOLUTE)
add_library(arbitro::sdk STATIC IMPORTED)
set_target_properties(arbitro::sdk PROPERTIES
    IMPORTED_LOCATION "${_arbitro_prefix}/lib/libarbitro_sdk.a"
    INTERFACE_COMPILE_FEATURES cxx_std_20
    INTERFACE_INCLUDE_DIRECTORIES "${_arbitro_prefix}/include;${_arbitro_prefix}/include/arbitro"
    INTERFACE_LINK_LIBRARIES "${_arbitro_prefix}/lib/libarbitro_protocol.a")
unset(_arbitro_prefix)
