#include "referee/seats/transcript.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"

namespace arbitro {

void Transcript::begin(Duration now) {
    start_ = now;
    pieces_.clear();
    bytes_.clear();
    cut_ = false;
}

void Transcript::add(Duration now, Way way, std::string_view bytes) {
    constexpr std::size_t kept = 4096;
    cut_ |= bytes.size() > kept;
    bytes = bytes.substr(0, kept);
    pieces_.push_back({now - start_, way, bytes.size()});
    bytes_ += bytes;
    if (bytes_.size() <= 2 * kept) return;
    auto first = pieces_.begin();
    std::size_t dropped = 0;
    for (; bytes_.size() - dropped > kept; ++first) dropped += first->size;
    pieces_.erase(pieces_.begin(), first);
    bytes_.erase(0, dropped);
    cut_ = true;
}

std::string Transcript::text() const {
    std::string out = cut_ ? "(some lines are left out)\n" : "";
    std::string_view bytes = bytes_;
    bool line_open = false;
    Way last_way = Way::to_bot;
    for (const Piece& piece : pieces_) {
        for (std::string_view rest = bytes.substr(0, piece.size); !rest.empty();) {
            if (line_open && piece.way != last_way) out += '\n';
            if (!line_open || piece.way != last_way) {
                out += fmt::format("{:10.1f} ms  {} ", static_cast<double>(piece.time.count()) / 1e6,
                                   static_cast<char>(piece.way));
            }
            const std::size_t end = rest.find('\n');
            out += printable(rest.substr(0, end));
            line_open = end == std::string_view::npos;
            last_way = piece.way;
            if (!line_open) out += '\n';
            rest.remove_prefix(line_open ? rest.size() : end + 1);
        }
        bytes.remove_prefix(piece.size);
    }
    return line_open ? out + '\n' : out;
}

}  // namespace arbitro
