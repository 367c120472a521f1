#include "referee/process/shebang.hpp"

#include <array>
#include <fstream>
#include <sstream>

#include "base/text.hpp"
#include "referee/process/invocation.hpp"

namespace arbitro {

std::optional<Shebang> shebang_of(const Path& file) {
    std::array<char, 256> start{};
    std::ifstream(file).get(start.data(), start.size());
    const std::string line = normalised_text(start.data());
    if (!line.starts_with("#!")) return std::nullopt;
    std::istringstream words(line.substr(2, line.find('\n') - 2));
    std::string word;
    words >> word;
    Shebang shebang{.program = word, .sound = line == start.data()};
    if (shebang.program.filename() != "env") return shebang.interpreter = word, shebang;
    while (words >> word) {
        if (word.starts_with("-S") && word.size() > 2) word.erase(0, 2);
        if (word == "-u" || word == "-C" || word == "--unset" || word == "--chdir") {
            words >> word;
        } else if (!word.starts_with('-') && word.find('=') == std::string::npos) {
            shebang.interpreter = word.find('/') == std::string::npos ? find_on_path(word) : Path(word);
            break;
        }
    }
    return shebang;
}

}  // namespace arbitro
