#include "referee/entries/file_kinds.hpp"

#include <algorithm>
#include <fstream>

#include "referee/process/shebang.hpp"

namespace arbitro {

bool is_tape(const Path& file) {
    return std::ranges::count(tape_extensions, extension_of(file)) > 0;
}

bool is_program(const Path& file) {
    std::string start(18, '\0');
    std::ifstream(file).read(start.data(), std::ssize(start));
    if (shebang_of(file)) return true;
    const bool linked = start[16] == 2 || start[16] == 3;  // Not an object file or a core dump.
    return start.starts_with("\177ELF") && linked && extension_of(file) != "so";
}

}  // namespace arbitro
