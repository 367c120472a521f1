#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace arbitro {

/// The bytes that passed to and from a bot in one game. It is cheap to keep, since few are ever read.
class Transcript {
public:
    enum class Way : char { to_bot = '>', from_bot = '<' };

    void begin(Duration now);
    void add(Duration now, Way way, std::string_view bytes);
    /// One printable line for each line or piece of one: "    12.3 ms  < 1H 0M". A long game keeps its end.
    std::string text() const;

private:
    struct Piece {
        Duration time;
        Way way;
        std::size_t size;
    };

    Duration start_{};
    std::vector<Piece> pieces_;
    std::string bytes_;
    bool cut_ = false;
};

}  // namespace arbitro
