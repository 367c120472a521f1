#pragma once

#include <cstdint>
#include <fstream>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "results/game_lines.hpp"

namespace arbitro {

/// games.jsonl, a line at a time, in constant memory. Throws InputError, with the line's number.
class GamesReader {
public:
    static constexpr std::size_t max_line = std::size_t{8} << 20;

    /// In a file that is `growing`, a last line with no newline is still being written, and is left out.
    GamesReader(Path file, bool growing);

    /// Nothing at the end of the file.
    std::optional<GameLine> next();
    /// "results/games.jsonl:12": the last line read.
    std::string place() const;
    /// From 0 to 1.
    double share_read();

private:
    [[noreturn]] void fail_to_read() const;

    Path file_;
    bool growing_;
    std::ifstream stream_;
    std::string buffer_;
    std::int64_t line_number_ = 0;
};

}  // namespace arbitro
