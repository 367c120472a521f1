#include "bots/spectrum/link/tape_link.hpp"

#include <algorithm>
#include <cctype>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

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

void require_typeable(std::string_view keys, const std::string& what) {
    const auto typeable = [](char c) {
        return c == ' ' || c == '\n' || std::isalnum(static_cast<unsigned char>(c)) != 0 ||
               spectrum_symbols.find(c) != std::string_view::npos;
    };
    if (std::ranges::all_of(keys, typeable)) return;
    throw InputError(what + "; the Spectrum's keys are A to Z, digits, space, \\n for ENTER and " +
                     std::string(spectrum_symbols));
}

void check_start_keys(std::string_view keys) {
    require_typeable(keys, "start_keys is " + quote(keys));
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
             std::to_string(move_time.count()), std::to_string(start_time.count()), clue_style.value(), start_keys, rom,
             tape, backup ? "backup" : "", backup.value_or(""), tape_extension, backup_extension}};
}

TapeSetup TapeSetup::from(const Packet& packet) {
    packet.expect("setup", 13);
    const auto& field = packet.fields;
    return {.variant = Variant(std::stoi(field[0]), field[1], !field[2].empty()),
            .move_time = Milliseconds(std::stoll(field[3])),
            .start_time = Milliseconds(std::stoll(field[4])),
            .clue_style = clue_style_named(field[5]),
            .start_keys = field[6],
            .rom = field[7],
            .tape = field[8],
            .backup = field[9].empty() ? std::nullopt : std::optional(field[10]),
            .tape_extension = field[11],
            .backup_extension = field[12]};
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

Packet TapeMove::packet(std::string word) const {
    std::string side;
    if (prompt.side) side = *prompt.side == starter ? "S" : "N";
    return {std::move(word), {side, field_of(prompt.clue), field_of(prompt.guess), std::to_string(limit.count())}};
}

TapeMove TapeMove::from(const Packet& packet) {
    packet.expect(packet.word, 4);
    const auto& field = packet.fields;
    TapeMove move{{.clue = parse_clue(field[1]), .guess = Code::parse(field[2])}, Duration(std::stoll(field[3]))};
    if (!field[0].empty()) move.prompt.side = field[0] == "S" ? starter : second;
    return move;
}

Packet StyleFinding::packet() const {
    return {"finding", {better ? better->value() : "", detail, std::string(fault ? name_of(*fault) : ""), transcript}};
}

StyleFinding StyleFinding::from(const Packet& packet) {
    packet.expect("finding", 4);
    const auto& field = packet.fields;
    return {field[0].empty() ? std::nullopt : std::optional(clue_style_named(field[0])), field[1],
            fault_kind_named(field[2]), field[3]};
}

}  // namespace arbitro
