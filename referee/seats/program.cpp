#include "referee/seats/program.hpp"

#include <nlohmann/json.hpp>

#include "bots/house/names.hpp"
#include "protocol/errors.hpp"
#include "referee/process/installation.hpp"

namespace arbitro {

Json json_of(const Program& program) {
    const Tape& tape = program.tape;
    return {{"kind", program.kind},
            {"executable", json_of_bytes(program.kind == Program::Kind::house ? "" : program.executable.native())},
            {"command", json_of_bytes(program.command)},
            {"directory", json_of_bytes(program.directory.native())},
            {"narrow", program.narrow},
            {"own", json_of_bytes(program.own)},
            {"granted", json_of_bytes(program.granted)},
            {"environment", json_of_bytes(program.environment)},
            {"terminal", program.terminal},
            {"tape", json_of_bytes(
                         std::vector<std::string>{tape.tape, tape.backup, tape.rom, tape.start_keys, tape.clue_style})},
            {"trusted", program.trusted},
            {"function", program.function}};
}

Program program_from(const Json& json) {
    const auto tape = [&](int field) { return bytes_from(json.at("tape").at(field)); };
    Program program{{.executable = bytes_from(json.at("executable")),
                     .command = words_from(json.at("command")),
                     .directory = bytes_from(json.at("directory")),
                     .narrow = json.value("narrow", false),
                     .own = paths_from(json.at("own")),
                     .granted = paths_from(json.at("granted")),
                     .environment = words_from(json.value("environment", Json::array())),
                     .terminal = json.at("terminal"),
                     .trusted = json.at("trusted")},
                    json.at("kind"),
                    {tape(0), tape(1), tape(2), tape(3), tape(4)},
                    json.value("function", "")};
    if (program.kind == Program::Kind::house) {
        static const Path house_bots = companion("arbitro-bot");
        program.executable = house_bots;
    }
    return program;
}

void require_board_for(const Program& program, const Variant& variant) {
    if (program.kind == Program::Kind::house && !plays_every_board(program.command.back()))
        variant.require_small("house:" + program.command.back());
    if (program.kind == Program::Kind::tape && (!variant.is_small() || variant.has_letters()))
        throw InputError("a tape needs a smaller board than " + variant.describe() + ": up to 6 digits");
}

void hide_entry(HiddenPaths& hidden, const Program& program, const std::vector<Path>& sources) {
    for (const std::vector<Path>& paths : {home_of(program), {program.tape.tape, program.tape.backup}, sources})
        hidden.insert(paths.begin(), paths.end());
    hidden.erase(Path());
}

}  // namespace arbitro
