# What the referee and arbitro-zx say to each other.
arbitro_layer(tape_link link)
target_link_libraries(arbitro_tape_link PUBLIC arbitro_match)

# The emulated Spectrum. It alone links libraries under the GPL (see NOTICE), and all else builds without it.
option(ARBITRO_SPECTRUM "Build arbitro-zx if its libraries are installed" ON)
if(NOT ARBITRO_SPECTRUM)
    return()
endif()

find_path(Z80EX_INCLUDE_DIR z80ex/z80ex.h)
# Every instruction is a call into z80ex, and those are cheaper without a shared library in between.
find_library(Z80EX_LIBRARY NAMES libz80ex.a z80ex)
pkg_check_modules(LIBSPECTRUM QUIET IMPORTED_TARGET GLOBAL libspectrum)
pkg_check_modules(LIBPNG QUIET IMPORTED_TARGET GLOBAL libpng>=1.6.22)
if(NOT (Z80EX_INCLUDE_DIR AND Z80EX_LIBRARY AND LIBSPECTRUM_FOUND AND LIBPNG_FOUND))
    message(STATUS "Tapes cannot enter: arbitro-zx needs the packages in scripts/packages/spectrum.txt")
    return()
endif()

arbitro_layer(spectrum emulator operator)
target_compile_options(arbitro_spectrum PRIVATE -O2)
if(ARBITRO_SANITIZE)
    target_compile_definitions(arbitro_spectrum PRIVATE ARBITRO_SANITIZED)
    # The processor's inner loop only indexes 64 KiB arrays with 16-bit addresses, and checks would double its time.
    arbitro_apart(emulator/machine.cpp)
    set_source_files_properties(emulator/machine.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
endif()
target_include_directories(arbitro_spectrum SYSTEM PUBLIC ${Z80EX_INCLUDE_DIR})
target_link_libraries(arbitro_spectrum PUBLIC arbitro_tape_link
                      PRIVATE ${Z80EX_LIBRARY} PkgConfig::LIBSPECTRUM PkgConfig::LIBPNG fmt::fmt)

arbitro_program(arbitro-zx bin main.cpp)
target_compile_definitions(arbitro-zx PRIVATE ARBITRO_ZX_VERSION="${PROJECT_VERSION}")
target_link_libraries(arbitro-zx PRIVATE arbitro_spectrum)
install(FILES NOTICE DESTINATION share/doc/arbitro RENAME NOTICE.arbitro-zx)

# Our two programs, as tapes/basic.tap and tapes/z80.tap in the build folder.
find_program(ZMAKEBAS zmakebas)
find_program(PASMO pasmo)
if(ZMAKEBAS AND PASMO)
    set(tapes ${PROJECT_BINARY_DIR}/tapes)
    set(basic ${PROJECT_SOURCE_DIR}/bots/starters/basic/bot.bas)
    set(z80 ${CMAKE_CURRENT_SOURCE_DIR}/z80/bot.asm)
    file(MAKE_DIRECTORY ${tapes})
    add_custom_command(OUTPUT ${tapes}/basic.tap DEPENDS ${basic} VERBATIM
                       COMMAND ${ZMAKEBAS} -l -a @start -n basic -o ${tapes}/basic.tap ${basic})
    add_custom_command(OUTPUT ${tapes}/z80.tap DEPENDS ${z80} VERBATIM
                       COMMAND ${PASMO} --tapbas --name z80 ${z80} ${tapes}/z80.tap)
    add_custom_target(arbitro_tapes ALL DEPENDS ${tapes}/basic.tap ${tapes}/z80.tap)
endif()
