// A libFuzzer target for all that reads a bot's output. .ci/fuzz builds and runs it.

#include <cstdio>
#include <cstdlib>

#include "protocol/messages.hpp"
#include "protocol/random.hpp"
#include "protocol/text.hpp"
#include "tests/protocol/reading.hpp"

namespace arbitro {
namespace {

void insist(bool holds, const char* claim) {
    if (holds) return;
    std::fprintf(stderr, "it is not true that %s\n", claim);
    std::abort();
}

void parse_in_every_way(std::string_view line) {
    static const Variant variant;
    if (const auto clue = parse_clue(line)) {
        insist(clue->heridos >= 0 && clue->muertos >= 0, "counts do not overflow");
        insist(parse_clue(clue->text()) == clue, "a clue reads back as it is printed");
    }
    for (const auto& digits : {parse_digits(line), parse_secret(line)}) {
        if (!digits) continue;
        insist(!digits->empty() && std::ranges::all_of(*digits, is_digit), "digits are digits");
        if (variant.flaw_in(*digits).empty()) insist(Code::parse(*digits).has_value(), "valid digits make a code");
    }
    if (const auto size = match_question(line)) insist(line.at(*size - 1) == ')', "the question ends at (S/N)");
    if (parse_secret(line)) insist(find_secret_label(line) != std::string_view::npos, "a secret's label is found");
    if (is_persistent_line(line)) insist(!parse_secret(line) && !parse_clue(line), "a line has one meaning");

    const std::string shown = quote(line);
    insist(find_invalid_utf8(shown) == std::string_view::npos && printable(shown) == shown, "a quotation is safe");
}

}  // namespace
}  // namespace arbitro

// The first byte decides what is asked for and how the rest is split.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace arbitro;
    if (size == 0) return 0;
    const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
    Random random(data[0]);
    std::vector<LineReader::Want> wants(5);
    for (auto& want : wants) want = static_cast<LineReader::Want>(random.below(3));

    const Reading whole = read_at_once(bytes, wants);
    const int largest = 1 + static_cast<int>(size) / 16;
    insist(read_in_pieces(bytes, wants, [&] { return 1 + random.below(largest); }) == whole,
           "the split of the bytes changes nothing");
    for (const std::string& line : whole.lines) {
        insist(!line.empty() && line.size() <= LineReader::max_line, "a line is within its limit");
        parse_in_every_way(line);
    }
    parse_in_every_way(bytes);
    return 0;
}
