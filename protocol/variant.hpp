#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/code.hpp"

namespace arbitro {

/// Which codes are valid: a length, the digits allowed, and whether they may repeat.
class Variant {
public:
    static constexpr int min_length = 3;

    /// The contest's: five different digits from 1 to 9.
    Variant() = default;
    /// `digits` is a range ("1-9") or its digits written out ("123456789"). Throws InputError.
    Variant(int length, std::string_view digits, bool repeats);

    int length() const { return length_; }
    /// Every digit allowed, in ascending order.
    const std::string& digits() const { return digits_; }
    bool repeats() const { return repeats_; }

    /// How many codes there are.
    int size() const;
    /// Codes are numbered from 0 in ascending order.
    Code code_at(int index) const;
    std::vector<Code> all_codes() const;

    bool contains(const Code& code) const { return flaw_in(code.view()).empty(); }
    /// Why these digits are not a valid code ("it repeats 3"); empty if they are one.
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

/// "1-4" or "1234" as "1234". Throws InputError.
std::string expand_digits(std::string_view range);

}  // namespace arbitro
