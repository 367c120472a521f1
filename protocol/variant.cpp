#include "protocol/variant.hpp"

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {

std::string expand_digits(std::string_view range) {
    std::string given(range);
    for (char& c : given) c = upper_case(c);
    for (const std::string_view all : {"0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}) {
        if (!given.empty() && all.find(given) != std::string_view::npos) return given;
        if (given.size() != 3 || given[1] != '-') continue;
        const std::size_t first = all.find(given[0]);
        const std::size_t last = all.find(given[2]);
        if (first <= last && last != std::string_view::npos) return std::string(all.substr(first, last - first + 1));
    }
    throw InputError(quote(range) +
                     " is not a range of digits, or of up to 26 letters; write one such as 1-9, 0-9 or A-L");
}

Variant::Variant(int length, std::string_view digits, bool repeats)
    : length_(length), digits_(expand_digits(digits)), repeats_(repeats) {
    if (length < min_length || length > Code::max_length) {
        throw InputError("a code's length is 3 to 12, not " + std::to_string(length));
    }
    if (size() < 2) {
        throw InputError("there are fewer than two codes of " + describe() + "; widen the range" +
                         (repeats ? "" : ", or allow repeats"));
    }
}

void Variant::require_small(std::string_view what) const {
    if (is_small()) return;
    throw InputError(std::string(what) + " needs a smaller board than " + describe() +
                     ": up to 6 places, with digits or the letters A to J");
}

std::int64_t Variant::size() const {
    std::int64_t count = 1;
    for (int place = 0; place < length_; ++place) count *= symbols() - (repeats_ ? 0 : place);
    return count;
}

Code Variant::code_at(std::int64_t index) const {
    std::string left = digits_;
    std::int64_t block = size();
    Code code;
    for (int place = 0; place < length_; ++place) {
        block /= std::ssize(left);
        const std::int64_t choice = index / block;
        index %= block;
        code.append(left[choice]);
        if (!repeats_) left.erase(choice, 1);
    }
    return code;
}

Code Variant::spelled(const Code& code) const {
    Code own;
    for (int place = 0; place < code.length(); ++place) own.append(digits_[code[place] - lowest()]);
    return own;
}

namespace {

void extend_code(const Variant& variant, const Code& prefix, unsigned used, std::vector<Code>& codes) {
    for (const char c : variant.digits()) {
        const int digit = Code::value_of(c);
        if (!variant.repeats() && (used >> digit & 1U) != 0) continue;
        Code code = prefix;
        code.append(c);
        if (code.length() == variant.length()) {
            codes.push_back(code);
        } else {
            extend_code(variant, code, used | 1U << digit, codes);
        }
    }
}

}  // namespace

std::vector<Code> Variant::all_codes() const {
    require_small("a list of every code");
    std::vector<Code> codes;
    codes.reserve(size());
    extend_code(*this, Code(), 0, codes);
    return codes;
}

std::string Variant::flaw_in(std::string_view text) const {
    if (text.size() != static_cast<std::size_t>(length_)) {
        return "it has " + std::to_string(text.size()) + (has_letters() ? " letter" : " digit") +
               (text.size() == 1 ? "" : "s");
    }
    unsigned seen = 0;
    for (const char& given : text) {
        const char c = upper_case(given);
        if (c < digits_.front() || c > digits_.back()) return "it holds " + printable({&given, 1});
        const unsigned bit = 1U << (c & 31);
        if (!repeats_ && (seen & bit) != 0) return std::string("it repeats ") + c;
        seen |= bit;
    }
    return {};
}

std::string Variant::describe() const {
    return std::to_string(length_) + (repeats_ ? " " : " different ") + (has_letters() ? "letters" : "digits") +
           " from " + digits_.front() + " to " + digits_.back();
}

}  // namespace arbitro
