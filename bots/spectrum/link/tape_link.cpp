#include "bots/spectrum/link/tape_link.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

/// In the order of ClueStyle.
constexpr std::array<std::string_view, 6> clue_style_names{"full", "short", "h-then-m", "m-then-h", "hm", "mh"};
constexpr std::size_t max_start_keys = 100;
constexpr std::string_view packet_digits = "0123456789abcdef";

[[noreturn]] void refuse_packet() {
    throw MachineError("arbitro and arbitro-zx do not understand each other; install both from one build");
}

int packet_nibble(char digit) {
    if (is_digit(digit)) return digit - '0';
    if (digit < 'a' || digit > 'f') refuse_packet();
    return digit - 'a' + 10;
}

template <typename Message>
std::string field_of(const std::optional<Message>& message) {
    return message ? message->text() : std::string();
}

}  // namespace

ClueStyle clue_style_named(std::string_view name) {
    if (name.empty()) return ClueStyle::full;
    std::string known;
    for (std::size_t i = 0; i < clue_style_names.size(); ++i) {
        if (name == clue_style_names[i]) return static_cast<ClueStyle>(i);
        known += (i > 0 ? ", " : "") + quote(clue_style_names[i]);
    }
    throw InputError("clue_style is " + quote(name) + "; it must be one of " + known);
}

std::vector<std::string> clue_entries(Clue clue, ClueStyle style) {
    const std::string heridos = std::to_string(clue.heridos);
    const std::string muertos = std::to_string(clue.muertos);
    switch (style) {
        case ClueStyle::h_then_m:
            return {heridos, muertos};
        case ClueStyle::m_then_h:
            return {muertos, heridos};
        case ClueStyle::hm:
            return {heridos + muertos};
        case ClueStyle::mh:
            return {muertos + heridos};
        case ClueStyle::brief:
            if (clue == Clue{}) return {"0"};
            if (clue.muertos == 0) return {heridos + "H"};
            if (clue.heridos == 0) return {muertos + "M"};
            break;
        case ClueStyle::full:
            break;
    }
    return {clue.text()};
}

void check_start_keys(std::string_view keys) {
    const auto typeable = [](char c) {
        return c == ' ' || c == '\n' || std::isalnum(static_cast<unsigned char>(c)) != 0 ||
               spectrum_symbols.find(c) != std::string_view::npos;
    };
    if (!std::ranges::all_of(keys, typeable)) {
        throw InputError("start_keys is " + quote(keys) +
                         "; the Spectrum's keys are A to Z, digits, space, \\n for ENTER and " +
                         std::string(spectrum_symbols));
    }
    if (keys.size() > max_start_keys) {
        throw InputError("start_keys has more than " + std::to_string(max_start_keys) + " keys");
    }
}

std::string Packet::line() const {
    std::string out = word;
    for (const std::string& field : fields) {
        out += ' ';
        for (const unsigned char byte : field) (out += packet_digits[byte / 16]) += packet_digits[byte % 16];
    }
    return out += '\n';
}

Packet Packet::parse(std::string_view line) {
    std::size_t at = std::min(line.find(' '), line.size());
    Packet packet{.word = std::string(line.substr(0, at))};
    while (at < line.size()) {
        std::string& field = packet.fields.emplace_back();
        for (++at; at < line.size() && line[at] != ' '; at += 2) {
            if (at + 1 == line.size()) refuse_packet();
            field += static_cast<char>(packet_nibble(line[at]) * 16 + packet_nibble(line[at + 1]));
        }
    }
    return packet;
}

void Packet::expect(std::string_view expected_word, std::size_t field_count) const {
    if (word != expected_word || fields.size() != field_count) refuse_packet();
}

Packet TapeSetup::packet() const {
    return {"setup",
            {std::to_string(variant.length()), variant.digits(), variant.repeats() ? "repeats" : "",
             std::to_string(move_time.count()), std::to_string(start_time.count()),
             std::string(clue_style_names[static_cast<std::size_t>(clue_style)]), start_keys, rom, tape,
             backup ? "backup" : "", backup.value_or("")}};
}

TapeSetup TapeSetup::from(const Packet& packet) {
    packet.expect("setup", 11);
    const auto& field = packet.fields;
    return {.variant = Variant(std::stoi(field[0]), field[1], !field[2].empty()),
            .move_time = Milliseconds(std::stoll(field[3])),
            .start_time = Milliseconds(std::stoll(field[4])),
            .clue_style = clue_style_named(field[5]),
            .start_keys = field[6],
            .rom = field[7],
            .tape = field[8],
            .backup = field[9].empty() ? std::nullopt : std::optional(field[10])};
}

Packet TapeReport::packet() const {
    return {"report",
            {field_of(clue), field_of(code), std::string(fault ? name_of(fault->kind) : ""), fault ? fault->detail : "",
             resigned ? "resigned" : "", std::to_string(time.count()), transcript, notice}};
}

TapeReport TapeReport::from(const Packet& packet) {
    packet.expect("report", 8);
    const auto& field = packet.fields;
    TapeReport report{.clue = parse_clue(field[0]),
                      .code = Code::parse(field[1]),
                      .resigned = !field[4].empty(),
                      .time = Duration(std::stoll(field[5])),
                      .transcript = field[6],
                      .notice = field[7]};
    if (const auto kind = fault_kind_named(field[2])) report.fault = Fault{*kind, field[3]};
    if (!report.code && !report.fault) refuse_packet();
    return report;
}

Packet prompt_packet(std::string word, const Prompt& prompt) {
    std::string side;
    if (prompt.side) side = *prompt.side == starter ? "S" : "N";
    return {std::move(word), {side, field_of(prompt.clue), field_of(prompt.guess)}};
}

Prompt prompt_from(const Packet& packet) {
    packet.expect(packet.word, 3);
    const auto& field = packet.fields;
    Prompt prompt{.clue = parse_clue(field[1]), .guess = Code::parse(field[2])};
    if (!field[0].empty()) prompt.side = field[0] == "S" ? starter : second;
    return prompt;
}

}  // namespace arbitro
