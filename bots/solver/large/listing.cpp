#include "bots/solver/large/listing.hpp"

#include <algorithm>
#include <numeric>

namespace arbitro::solver {
namespace {

class Lister {
public:
    Lister(const Evidence& evidence, std::size_t most, std::int64_t work)
        : evidence_(evidence),
          length_(evidence.variant.length()),
          symbols_(evidence.variant.symbols()),
          most_(most),
          work_(work) {
        // The symbols that the guesses use most rule out most.
        const auto uses = [&](int symbol) {
            int sum = 0;
            for (const PerGuess& row : evidence.more_than[symbol]) sum += distance(row, {});
            return sum;
        };
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(std::span(order_).first(symbols_), std::greater(), uses);
        for (int index = symbols_ - 1; index >= 0; --index) {
            PerGuess held = room_[index + 1][length_];
            for (const PerGuess& row : evidence.more_than[order_[index]]) held = held + row;
            for (int places = 0; places <= length_; ++places) {
                for (int i = 0; i < PerGuess::guesses; ++i)
                    room_[index][places].of[i] = std::min<std::uint8_t>(held.of[i], places);
            }
        }
    }

    std::optional<std::vector<Pegs>> run() {
        if (!count(0, length_, {})) return std::nullopt;
        return std::move(found_);
    }

private:
    // These three return false to give up.

    /// Shares out `places` among the symbols from this index on.
    bool count(int index, int places, PerGuess common) {
        if (places == 0) return begin_placing();
        if (index == symbols_) return true;
        const int symbol = order_[index];
        const int most = evidence_.variant.repeats() ? places : 1;
        for (int copies = 0; copies <= most; common = common + evidence_.more_than[symbol][copies++]) {
            if (--work_ < 0) return false;
            left_[symbol] = copies;
            if (common.can_reach(evidence_.common, room_[index + 1][places - copies]) &&
                !count(index + 1, places - copies, common))
                return false;
        }
        left_[symbol] = 0;
        return true;
    }

    bool begin_placing() {
        kinds_ = 0;
        for (int symbol = 0; symbol < symbols_; ++symbol) {
            if (left_[symbol] > 0) held_[kinds_++] = static_cast<std::uint8_t>(symbol);
        }
        for (int place = length_ - 1; place >= 0; --place) {
            possible_[place] = possible_[place + 1];
            for (int kind = 0; kind < kinds_; ++kind)
                possible_[place] = possible_[place] + evidence_.at[place][held_[kind]];
        }
        work_ -= std::int64_t{length_} * kinds_ / 2;
        return place_from(0, {});
    }

    bool place_from(int place, const PerGuess& muertos) {
        if (place == length_) {
            if (evidence_.history.size() <= PerGuess::guesses || evidence_.admits(code_)) found_.push_back(code_);
            return found_.size() <= most_;
        }
        for (int kind = 0; kind < kinds_; ++kind) {
            const std::uint8_t symbol = held_[kind];
            if (left_[symbol] == 0) continue;
            if (--work_ < 0) return false;
            const PerGuess next = muertos + evidence_.at[place][symbol];
            if (!next.can_reach(evidence_.muertos, possible_[place + 1])) continue;
            code_[place] = symbol;
            --left_[symbol];
            if (!place_from(place + 1, next)) return false;
            ++left_[symbol];
        }
        return true;
    }

    /// [index][places]: the most that so many places of the symbols from that index on can have in common with a guess.
    std::array<std::array<PerGuess, Code::max_length + 1>, Variant::max_symbols + 1> room_{};
    /// The most muertos that those can give from a place on.
    std::array<PerGuess, Code::max_length + 1> possible_{};
    const Evidence& evidence_;
    int length_;
    int symbols_;
    std::size_t most_;
    std::int64_t work_;
    std::array<int, Variant::max_symbols> order_{};
    std::array<int, Variant::max_symbols> left_{};  ///< The copies of each symbol that are still to be placed.
    Pegs held_{};                                   ///< The different symbols among them.
    int kinds_ = 0;
    Pegs code_{};
    std::vector<Pegs> found_;
};

}  // namespace

std::optional<std::vector<Pegs>> list_fitting(const Evidence& evidence, std::size_t most, std::int64_t work) {
    return Lister(evidence, most, work).run();
}

}  // namespace arbitro::solver
