#include "referee/process/program.hpp"

#include <unistd.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "protocol/errors.hpp"
#include "referee/process/installation.hpp"

namespace arbitro {
namespace {

bool is_executable_file(const Path& path) {
    std::error_code error;
    return std::filesystem::is_regular_file(path, error) && ::access(path.c_str(), X_OK) == 0;
}

}  // namespace

Json json_of(const Program& program) {
    const Tape& tape = program.tape;
    return {{"kind", program.kind},
            {"executable", json_of_bytes(program.kind == Program::Kind::house ? "" : program.executable.native())},
            {"command", json_of_bytes(program.command)},
            {"directory", json_of_bytes(program.directory.native())},
            {"own", json_of_bytes(program.own)},
            {"granted", json_of_bytes(program.granted)},
            {"environment", json_of_bytes(program.environment)},
            {"terminal", program.terminal},
            {"tape", json_of_bytes(
                         std::vector<std::string>{tape.tape, tape.backup, tape.rom, tape.start_keys, tape.clue_style})},
            {"trusted", program.trusted}};
}

Program program_from(const Json& json) {
    const auto tape = [&](int field) { return bytes_from(json.at("tape").at(field)); };
    Program program{.kind = json.at("kind"),
                    .executable = bytes_from(json.at("executable")),
                    .command = words_from(json.at("command")),
                    .directory = bytes_from(json.at("directory")),
                    .own = paths_from(json.at("own")),
                    .granted = paths_from(json.at("granted")),
                    .environment = words_from(json.value("environment", Json::array())),
                    .terminal = json.at("terminal"),
                    .tape = {tape(0), tape(1), tape(2), tape(3), tape(4)},
                    .trusted = json.at("trusted")};
    if (program.kind == Program::Kind::house) {
        static const Path house_bots = companion("arbitro-bot");
        program.executable = house_bots;
    }
    return program;
}

std::vector<Path> path_folders() {
    return folders_listed_in("PATH", "/usr/local/bin:/usr/bin:/bin");
}

std::vector<Path> folders_listed_in(const char* variable, const char* otherwise) {
    const char* value = std::getenv(variable);
    std::istringstream list(value != nullptr ? value : otherwise);
    std::vector<Path> folders;
    for (std::string folder; std::getline(list, folder, ':');) {
        if (folder.starts_with('/')) folders.push_back((Path(folder) / "").lexically_normal().parent_path());
    }
    return folders;
}

Path find_on_path(const std::string& name) {
    for (const Path& folder : path_folders()) {
        if (is_executable_file(folder / name)) return folder / name;
    }
    return {};
}

}  // namespace arbitro
