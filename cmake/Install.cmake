# What `cmake --install` puts in a prefix, and the Debian package of it. The build folder has the same layout for all
# that arbitro itself looks for: bin/, libexec/, include/ and lib/. Nothing names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)
set(templates ${CMAKE_CURRENT_LIST_DIR}/templates)
set(generated ${PROJECT_BINARY_DIR}/generated)

# The program writes its own manual page and completion, from the tables behind --help.
file(MAKE_DIRECTORY ${generated})
add_custom_command(
    OUTPUT ${generated}/arbitro.1 ${generated}/arbitro.bash
    COMMAND arbitro manual > ${generated}/arbitro.1
    COMMAND arbitro completion > ${generated}/arbitro.bash
    DEPENDS arbitro
    VERBATIM)
add_custom_target(arbitro_manual ALL DEPENDS ${generated}/arbitro.1 ${generated}/arbitro.bash)
install(FILES ${generated}/arbitro.1 DESTINATION share/man/man1)
install(FILES ${generated}/arbitro.bash DESTINATION share/bash-completion/completions RENAME arbitro)

install(DIRECTORY results/schema results/example examples DESTINATION share/arbitro PATTERN __pycache__ EXCLUDE)
# Two of the 1984 example's entrants.
install(DIRECTORY bots/starters/basic DESTINATION share/arbitro/bots/starters)
install(DIRECTORY bots/spectrum/z80 DESTINATION share/arbitro/bots/spectrum)

install(FILES LICENSE DESTINATION share/doc/arbitro RENAME copyright)
install(DIRECTORY docs/ DESTINATION share/doc/arbitro PATTERN *.md EXCLUDE)
# The pages' links follow what they point to.
install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])\nset(generated [[${generated}]])")
install(CODE [=[
    file(REMOVE_RECURSE "${generated}/docs")
    file(GLOB pages "${source}/docs/*.md" "${source}/CHANGELOG.md")
    foreach(page ${pages})
        file(READ "${page}" text)
        string(REPLACE "](results/" "](../results/" text "${text}")
        string(REPLACE "](docs/" "](" text "${text}")
        string(REPLACE "](../CHANGELOG" "](CHANGELOG" text "${text}")
        string(REGEX REPLACE "]\\(\\.\\./(results/)?" "](../../arbitro/" text "${text}")
        cmake_path(GET page FILENAME name)
        file(WRITE "${generated}/docs/${name}" "${text}")
    endforeach()
]=])
install(DIRECTORY ${generated}/docs/ DESTINATION share/doc/arbitro)

# The SDK: find_package(arbitro) gives arbitro::sdk and <arbitro/sdk.hpp>.
set_target_properties(arbitro_sdk arbitro_protocol PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
install(TARGETS arbitro_sdk arbitro_protocol ARCHIVE DESTINATION lib)
configure_file(${templates}/sdk.hpp include/arbitro/sdk.hpp COPYONLY)
foreach(header bots/sdk/bot protocol/code protocol/errors protocol/game protocol/random protocol/variant)
    configure_file(${header}.hpp include/arbitro/${header}.hpp COPYONLY)
endforeach()
configure_file(${templates}/arbitroConfig.cmake lib/cmake/arbitro/arbitroConfig.cmake COPYONLY)
write_basic_package_version_file(lib/cmake/arbitro/arbitroConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/arbitro DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/cmake DESTINATION lib)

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
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", opense-basic, pasmo, zmakebas")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, default-jdk-headless, g++, golang-go, nodejs, rustc")
include(CPack)
