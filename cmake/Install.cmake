# What `cmake --install` puts in a prefix, and the Debian package of it. Nothing installed names the prefix, so the
# whole tree can be moved.
include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR}/templates)
set(generated ${PROJECT_BINARY_DIR}/generated)

# arbitro looks for its companions in ../libexec/arbitro from its own folder, whatever CMAKE_INSTALL_LIBEXECDIR says.
cmake_path(SET companions NORMALIZE ${CMAKE_INSTALL_BINDIR}/../libexec/arbitro)
install(TARGETS arbitro arbitro-bot)
install(TARGETS arbitro-keeper arbitro-shim arbitro-arena arbitro-marks arbitro-serve arbitro-unpack
        RUNTIME DESTINATION ${companions})

# The program writes its own manual page and completion, from the tables behind --help.
file(MAKE_DIRECTORY ${generated})
add_custom_command(
    OUTPUT ${generated}/arbitro.1 ${generated}/arbitro.bash
    COMMAND arbitro manual > ${generated}/arbitro.1
    COMMAND arbitro completion > ${generated}/arbitro.bash
    DEPENDS arbitro
    VERBATIM)
add_custom_target(arbitro_manual ALL DEPENDS ${generated}/arbitro.1 ${generated}/arbitro.bash)
install(FILES ${generated}/arbitro.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${generated}/arbitro.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME arbitro)

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} PATTERN *.md EXCLUDE)
install(DIRECTORY results/schema results/example examples DESTINATION ${CMAKE_INSTALL_DATADIR}/arbitro)
# The pages link to those three, so their links follow them.
file(RELATIVE_PATH data ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/arbitro)
install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])\nset(generated [[${generated}]])\nset(data [[${data}]])")
install(CODE [=[
    file(REMOVE_RECURSE "${generated}/docs")
    file(GLOB pages RELATIVE "${source}" "${source}/docs/*.md")
    foreach(page ${pages})
        file(READ "${source}/${page}" text)
        string(REGEX REPLACE "]\\(\\.\\./(results/)?" "](${data}/" text "${text}")
        file(WRITE "${generated}/${page}" "${text}")
    endforeach()
]=])
install(DIRECTORY ${generated}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The SDK: find_package(arbitro) gives arbitro::sdk and <arbitro/sdk.hpp>.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/arbitro)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/arbitro)
set_target_properties(arbitro_sdk PROPERTIES EXPORT_NAME sdk)
set_target_properties(arbitro_protocol PROPERTIES EXPORT_NAME protocol)
target_compile_features(arbitro_protocol INTERFACE cxx_std_20)
install(TARGETS arbitro_sdk arbitro_protocol EXPORT arbitro INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${headers})
# The build tree is laid out as a prefix too, so that the arbitro in it can build entries against the SDK.
set_target_properties(arbitro_sdk arbitro_protocol PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
configure_file(${templates}/sdk.hpp include/arbitro/sdk.hpp COPYONLY)
foreach(header bots/sdk/bot protocol/code protocol/errors protocol/game protocol/random protocol/variant)
    configure_file(${header}.hpp include/arbitro/${header}.hpp COPYONLY)
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/arbitro DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT arbitro NAMESPACE arbitro:: FILE arbitroConfig.cmake DESTINATION ${package})
write_basic_package_version_file(${generated}/arbitroConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/arbitroConfigVersion.cmake DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The arbitro authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs contests, knockouts and leagues between programs that play Mastermind,
each in a sandbox, and publishes results that anyone can audit. It includes
the house bots and the C++ SDK.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
                                                WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
# dpkg-shlibdeps adds the libraries, at the versions of the system that builds the package.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS bubblewrap)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3)
if(TARGET arbitro-zx)
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", opense-basic")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, default-jdk-headless, g++, golang-go, nodejs, rustc")
include(CPack)
