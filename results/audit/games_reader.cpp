#include "results/audit/games_reader.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "results/audit/json_node.hpp"

namespace arbitro {

GamesReader::GamesReader(Path file, bool growing)
    : file_(std::move(file)), growing_(growing), buffer_(max_line + 1, '\0') {
    stream_.open(file_, std::ios::binary);
    if (!stream_) fail_to_read();
}

std::optional<GameLine> GamesReader::next() {
    while (!stream_.eof()) {
        stream_.getline(buffer_.data(), std::ssize(buffer_));
        if (stream_.bad()) fail_to_read();
        const bool whole = !stream_.eof();
        if (!whole && (growing_ || stream_.gcount() == 0)) break;
        ++line_number_;
        if (stream_.fail()) throw InputError(place() + ": the line is over the limit of " + size_text(max_line));
        const std::string_view line = trim(std::string_view(buffer_).substr(0, stream_.gcount() - (whole ? 1 : 0)));
        if (line.empty() || line == byte_order_mark) continue;
        try {
            return parse_game_line(line);
        } catch (const InputError& error) {
            throw InputError(place() + ": this is not a game: " + brief_reason(error.what()));
        }
    }
    return std::nullopt;
}

void GamesReader::fail_to_read() const {
    fail_on_users_path("read " + shown(file_), errno);
}

double GamesReader::share_read() {
    std::error_code error;
    const auto size = static_cast<double>(std::filesystem::file_size(file_, error));
    return stream_.eof() || error ? 1 : std::min(1.0, static_cast<double>(stream_.tellg()) / size);
}

std::string GamesReader::place() const {
    return shown(file_) + ':' + std::to_string(line_number_);
}

}  // namespace arbitro
