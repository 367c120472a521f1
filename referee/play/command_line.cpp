#include "referee/play/command_line.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <string>

namespace arbitro::play {

// The kernel lays the words end to end, each with its NUL, and program_invocation_name points at the first.
void conceal_option(std::string_view name) {
    const std::string option = "--" + std::string(name);
    std::ifstream words("/proc/self/cmdline");
    char* at = program_invocation_name;
    bool value_is_next = false;
    for (std::string word; std::getline(words, word, '\0'); at += word.size() + 1) {
        // Under a loader or an emulator, the kernel's list has words in front that are not this program's.
        while (word != at) {
            if (!std::getline(words, word, '\0')) return;
        }
        if (value_is_next) std::fill(at, at + word.size(), '*');
        if (word.starts_with(option + '=')) std::fill(at + option.size() + 1, at + word.size(), '*');
        value_is_next = word == option;
    }
}

}  // namespace arbitro::play
