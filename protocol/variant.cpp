#include "protocol/variant.hpp"

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {

std::string expand_digits(std::string_view range) {
    constexpr std::string_view all = "0123456789";
    if (!range.empty() && all.find(range) != std::string_view::npos) return std::string(range);
    if (range.size() == 3 && range[1] == '-' && is_digit(range[0]) && is_digit(range[2]) && range[0] <= range[2]) {
        return std::string(all.substr(range[0] - '0', range[2] - range[0] + 1));
    }
    throw InputError(quote(range) + " is not a range of digits; write one such as 1-9 or 0-9");
}

Variant::Variant(int length, std::string_view digits, bool repeats)
    : length_(length), digits_(expand_digits(digits)), repeats_(repeats) {
    if (length < min_length || length > Code::max_length) {
        throw InputError("a code's length is 3 to 6, not " + std::to_string(length));
    }
    if (size() < 2) throw InputError("there are fewer than two codes of " + describe());
}

int Variant::size() const {
    int count = 1;
    for (int place = 0; place < length_; ++place) count *= static_cast<int>(digits_.size()) - (repeats_ ? 0 : place);
    return count;
}

Code Variant::code_at(int index) const {
    std::string left = digits_;
    int block = size();
    Code code;
    for (int place = 0; place < length_; ++place) {
        block /= static_cast<int>(left.size());
        const int choice = index / block;
        index %= block;
        code.push_back(left[choice] - '0');
        if (!repeats_) left.erase(choice, 1);
    }
    return code;
}

namespace {

void extend_code(const Variant& variant, const Code& prefix, unsigned used, std::vector<Code>& codes) {
    for (const char c : variant.digits()) {
        const int digit = c - '0';
        if (!variant.repeats() && (used >> digit & 1U) != 0) continue;
        Code code = prefix;
        code.push_back(digit);
        if (code.length() == variant.length()) {
            codes.push_back(code);
        } else {
            extend_code(variant, code, used | 1U << digit, codes);
        }
    }
}

}  // namespace

std::vector<Code> Variant::all_codes() const {
    std::vector<Code> codes;
    codes.reserve(size());
    extend_code(*this, Code(), 0, codes);
    return codes;
}

std::string Variant::flaw_in(std::string_view text) const {
    if (text.size() != static_cast<std::size_t>(length_)) {
        return "it has " + std::to_string(text.size()) + (text.size() == 1 ? " digit" : " digits");
    }
    unsigned seen = 0;
    for (const char& c : text) {
        if (c < digits_.front() || c > digits_.back()) return "it holds " + printable({&c, 1});
        const unsigned bit = 1U << (c - '0');
        if (!repeats_ && (seen & bit) != 0) return std::string("it repeats ") + c;
        seen |= bit;
    }
    return {};
}

std::string Variant::describe() const {
    return std::to_string(length_) + (repeats_ ? " digits from " : " different digits from ") + digits_.front() +
           " to " + digits_.back();
}

}  // namespace arbitro
