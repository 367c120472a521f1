#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/code.hpp"
#include "protocol/random.hpp"

namespace arbitro {

/// Which codes are valid: a length, the digits or letters allowed, and whether they may repeat.
class Variant {
public:
    static constexpr int min_length = 3;
    static constexpr int max_symbols = 26;
    static constexpr int max_small_length = 6;

    /// The contest's: five different digits from 1 to 9.
    Variant() = default;
    /// `digits` is a range ("1-9", "A-L") or that range written out ("123456789"). Throws InputError.
    Variant(int length, std::string_view digits, bool repeats);

    int length() const { return length_; }
    /// Every digit or capital letter allowed, in ascending order.
    const std::string& digits() const { return digits_; }
    bool repeats() const { return repeats_; }

    bool has_letters() const { return digits_[0] > '9'; }
    /// The value of the first symbol.
    int lowest() const { return Code::value_of(digits_[0]); }
    int symbols() const { return static_cast<int>(digits_.size()); }
    /// Its codes can be listed: it has up to 6 places, and digits or letters up to J.
    bool is_small() const { return length_ <= max_small_length && lowest() + symbols() <= 10; }
    /// Throws InputError, which says that `what` needs a smaller board.
    void require_small(std::string_view what) const;

    /// How many codes there are.
    std::int64_t size() const;
    /// Codes are numbered from 0 in ascending order.
    Code code_at(std::int64_t index) const;
    Code draw(Random& random) const { return code_at(random.below_large(size())); }
    /// A code of digits in this variant's own symbols: A for 0, if it has letters.
    Code spelled(const Code& code) const;
    /// Only of a small board.
    std::vector<Code> all_codes() const;

    bool contains(const Code& code) const { return flaw_in(code.view()).empty(); }
    /// Why this text, in any case, is not a valid code ("it repeats 3"); empty if they are one.
    std::string flaw_in(std::string_view text) const;
    bool is_hit(Clue clue) const { return clue.muertos == length_; }
    /// "5 different digits from 1 to 9"
    std::string describe() const;

    friend bool operator==(const Variant&, const Variant&) = default;

private:
    int length_ = 5;
    std::string digits_ = "123456789";
    bool repeats_ = false;
};

/// "1-4" or "1234" as "1234", and "a-d" as "ABCD". Throws InputError.
std::string expand_digits(std::string_view range);

}  // namespace arbitro
