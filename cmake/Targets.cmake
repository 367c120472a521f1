# What every target of the project has in common.

# Most of the code runs once, and -O2 would add half to the time that it takes to compile.
string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# arbitro_hot(TARGET): it is on the way of every move.
function(arbitro_hot target)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)
endfunction()

# arbitro_defaults(TARGET [NO_SANITIZE]): the include root, warnings and sanitizers.
function(arbitro_defaults target)
    cmake_parse_arguments(ARG "NO_SANITIZE" "" "" ${ARGN})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    # Designated initialisers leave fields out on purpose, and g++ 12 sees overlaps in std::string that are not there.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                           -Wno-unknown-warning-option -Wno-restrict $<$<BOOL:${ARBITRO_WERROR}>:-Werror>)
    if(ARBITRO_SANITIZE AND NOT ARG_NO_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${ARBITRO_SANITIZE} -fno-sanitize-recover=all)
        target_link_options(${target} PRIVATE -fsanitize=${ARBITRO_SANITIZE})
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${ARBITRO_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# arbitro_program(NAME FOLDER [NO_SANITIZE] [SOURCE...]): a program, at the same place in the build folder as in a
# prefix. FOLDER is bin, or libexec/arbitro for one that only arbitro starts.
function(arbitro_program name folder)
    cmake_parse_arguments(ARG "NO_SANITIZE" "" "" ${ARGN})
    add_executable(${name} ${ARG_UNPARSED_ARGUMENTS})
    arbitro_defaults(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
    target_link_options(${name} PRIVATE LINKER:--as-needed)
    install(TARGETS ${name} RUNTIME DESTINATION ${folder})
endfunction()

# arbitro_static(TARGET): links a program statically where the system allows. It is for those that start often, and
# would spend most of that time loading libraries.
include(CheckLinkerFlag)
check_linker_flag(CXX -static ARBITRO_CAN_LINK_STATICALLY)
function(arbitro_static target)
    target_link_options(${target} PRIVATE $<$<BOOL:${ARBITRO_CAN_LINK_STATICALLY}>:-static>)
endfunction()

# arbitro_sources(TARGET FOLDER...): every .cpp directly in each folder. They are one unit of a unity build, since
# headers are most of the work. So file-local names must differ among them; arbitro_apart() takes a file out.
function(arbitro_sources target)
    foreach(folder ${ARGN})
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        target_sources(${target} PRIVATE ${sources})
        if(sources)
            set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${target})
        endif()
    endforeach()
endfunction()

# arbitro_layer(NAME FOLDER...): the library arbitro_NAME, of the sources in those folders.
function(arbitro_layer name)
    add_library(arbitro_${name} STATIC)
    arbitro_sources(arbitro_${name} ${ARGN})
    arbitro_defaults(arbitro_${name})
endfunction()

function(arbitro_apart)
    set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# arbitro_embed(TARGET FUNCTION FOLDER [NAME...]): compiles those files of FOLDER, or all, into the target, so that an
# installed program needs no data beside it. Declare `arbitro::EmbeddedFiles FUNCTION();` (base/embedded.hpp) to use them.
function(arbitro_embed target function folder)
    get_filename_component(folder ${folder} ABSOLUTE)
    set(names ${ARGN})
    if(NOT names)
        file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
        list(FILTER names EXCLUDE REGEX "__pycache__/")
    endif()
    list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE files)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp)
    add_custom_command(
        OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} "-DNAMES=${names}" -DFUNCTION=${function} -DOUTPUT=${output}
                -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
        DEPENDS ${files} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
        VERBATIM)
    target_sources(${target} PRIVATE ${output})
    set_source_files_properties(${output} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
