#pragma once

// Places that OpenSE BASIC and the Sinclair ROM have in common.

#include "bots/spectrum/emulator/machine.hpp"

namespace arbitro::zx::rom {

inline constexpr Word key_scan = 0x028E;
inline constexpr Word key_scan_end = 0x02BF;
inline constexpr Word await_block = 0x056B;  ///< Flag and carry in AF', destination in IX, length in DE.
inline constexpr Word block_loaded = 0x05E2;
inline constexpr Word print_character = 0x0B65;  ///< In A, at line 24 - B and column 33 - C.
inline constexpr Word count_scroll = 0x0C88;
inline constexpr Word printing_end = 0x0F00;  ///< From print_character to here is all that prints, scrolls and clears.
inline constexpr Word editor_error = 0x107F;  ///< Where ERR_SP leads while a line is being typed.
inline constexpr Word clear_memory = 0x11D0;  ///< A reset and NEW both pass here.
inline constexpr Word end_of_command = 0x1303;  ///< It reports, and goes back to the editor.
inline constexpr Word print_report = 0x1313;
inline constexpr Word await_key = 0x15DE;
inline constexpr Word pause_loop = 0x1F3D;  ///< A HALT, with the frames left in BC; 0 is for ever.
inline constexpr Word font = 0x3C00;        ///< Where the character with code 0 would be.

inline constexpr Byte token_code = 0xAF;
inline constexpr Byte token_usr = 0xC0;
inline constexpr Byte token_load = 0xEF;
inline constexpr Byte token_run = 0xF7;
inline constexpr Byte token_randomize = 0xF9;
inline constexpr Byte token_clear = 0xFD;

}  // namespace arbitro::zx::rom

/// The system variables, by the names that the Spectrum's manual gives them.
namespace arbitro::zx::sysvar {

inline constexpr Word kstate = 0x5C00;  ///< Two sets of four bytes; bit 7 of the first says that a set is free.
inline constexpr Word last_k = 0x5C08;
inline constexpr Word chars = 0x5C36;
inline constexpr Word err_nr = 0x5C3A;
inline constexpr Word flags = 0x5C3B;
inline constexpr Word tv_flag = 0x5C3C;
inline constexpr Word err_sp = 0x5C3D;
inline constexpr Word ppc = 0x5C45;
inline constexpr Word subppc = 0x5C47;
inline constexpr Word vars = 0x5C4B;
inline constexpr Word prog = 0x5C53;
inline constexpr Word flags2 = 0x5C6A;
inline constexpr Word df_sz = 0x5C6B;  ///< The lines of the lower screen.
inline constexpr Word flagx = 0x5C71;
inline constexpr Word seed = 0x5C76;
inline constexpr Word frames = 0x5C78;
inline constexpr Word scr_ct = 0x5C8C;
inline constexpr Word ramtop = 0x5CB2;

inline constexpr Byte flags_new_key = 1 << 5;
inline constexpr Byte tv_flag_lower_screen = 1 << 0;
inline constexpr Byte flags2_caps_lock = 1 << 3;
inline constexpr Byte flagx_input = 1 << 5;
inline constexpr Byte flagx_numeric = 1 << 6;
inline constexpr Byte flagx_line = 1 << 7;

}  // namespace arbitro::zx::sysvar
