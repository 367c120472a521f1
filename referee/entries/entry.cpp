#include "referee/entries/entry.hpp"

#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "results/json.hpp"
#include "results/unicode.hpp"

namespace arbitro {

std::string name_after(const Path& file) {
    return file.extension().native().find(' ') == std::string::npos ? file.stem() : file.filename();
}

std::string checked_name(std::string_view name) {
    name = trim(name);
    if (name.empty()) throw InputError("a name cannot be empty");
    if (name.size() > max_name_bytes) {
        throw InputError("the name " + quote(name, 40) + " is over the limit of " + std::to_string(max_name_bytes) +
                         " bytes");
    }
    if (printable(name) != name)
        throw InputError("the name " + quote(name) + " holds a control character, or is not UTF-8");
    return composed(std::string(name));
}

// Paths and words are bytes, and JSON holds only Unicode: each byte goes as the character of its number.
Json json_of_bytes(std::string_view bytes) {
    std::string text;
    for (const unsigned char byte : bytes) {
        if (byte >= 0x80) text += static_cast<char>(0xC0U | byte >> 6U);
        text += static_cast<char>(byte < 0x80 ? byte : 0x80U | (byte & 0x3FU));
    }
    return text;
}

std::string bytes_from(const Json& json) {
    const auto& text = json.get_ref<const std::string&>();
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<unsigned char>(text[at]);
        bytes += static_cast<char>(byte < 0x80 ? byte : byte << 6U | (static_cast<unsigned char>(text[++at]) & 0x3FU));
    }
    return bytes;
}

Json json_of(const Program& program) {
    const auto list = [](const auto& items) {
        Json json = Json::array();
        for (const std::string& item : std::vector<std::string>(items.begin(), items.end()))
            json.push_back(json_of_bytes(item));
        return json;
    };
    const Tape& tape = program.tape;
    return {
        {"kind", program.kind},
        {"executable", json_of_bytes(program.kind == Program::Kind::house ? "" : program.executable.native())},
        {"command", list(program.command)},
        {"directory", json_of_bytes(program.directory.native())},
        {"own", list(program.own)},
        {"granted", list(program.granted)},
        {"terminal", program.terminal},
        {"tape", list(std::vector<std::string>{tape.tape, tape.backup, tape.rom, tape.start_keys, tape.clue_style})},
        {"trusted", program.trusted}};
}

Program program_from(const Json& json) {
    Program program{.kind = json.at("kind"),
                    .executable = bytes_from(json.at("executable")),
                    .directory = bytes_from(json.at("directory")),
                    .terminal = json.at("terminal"),
                    .trusted = json.at("trusted")};
    for (const Json& word : json.at("command")) program.command.push_back(bytes_from(word));
    for (const Json& path : json.at("own")) program.own.emplace_back(bytes_from(path));
    for (const Json& path : json.at("granted")) program.granted.emplace_back(bytes_from(path));
    const auto tape = [&](int field) { return bytes_from(json.at("tape").at(field)); };
    program.tape = {tape(0), tape(1), tape(2), tape(3), tape(4)};
    if (program.kind == Program::Kind::house) {
        static const Path house_bots = companion("arbitro-bot");
        program.executable = house_bots;
    }
    return program;
}

}  // namespace arbitro
