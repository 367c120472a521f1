#include "referee/cli/companion.hpp"

#include <unistd.h>

#include <algorithm>

#include "protocol/errors.hpp"
#include "referee/process/program.hpp"

namespace arbitro {

void become_companion(const std::string& name, std::vector<std::string> words) {
    words.insert(words.begin(), companion(name));
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    ::execv(pointers[0], pointers.data());
    fail_system("start " + shown(words[0]));
}

}  // namespace arbitro
