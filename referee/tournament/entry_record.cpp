#include "referee/tournament/entry_record.hpp"

#include "base/json_values.hpp"

namespace arbitro {
namespace {

using std::filesystem::perms;

std::string entry_note(EntrantId entrant) {
    return "entry " + std::to_string(entrant);
}

Path after_move(const Path& path, const Path& from, const Path& to) {
    return is_within(path, from / "entries") || is_within(path, from / "rulings") ? to / path.lexically_relative(from)
                                                                                  : path;
}

void follow_move(Program& program, const Path& from, const Path& to) {
    const auto follow = [&](Path& path) { path = after_move(path, from, to); };
    for (Path* path :
         {&program.executable, &program.directory, &program.tape.tape, &program.tape.backup, &program.tape.rom})
        follow(*path);
    for (Path& path : program.own) follow(path);
    for (std::string& word : program.command) {
        Path path = word;
        follow(path);
        word = path;
    }
}

/// A state is stored as its content, then any rights after a space: "1f0c… rx".
Json json_of_states(const FileStates& states) {
    Json json = Json::array();
    for (const auto& [file, state] : states) {
        const auto letter = [&, rights = state.rights](perms right, const char* text) {
            return (*rights & right) == right ? text : "";
        };
        json.push_back({json_of_bytes(file.native()),
                        state.rights
                            ? state.content + ' ' + letter(perms::owner_read, "r") + letter(perms::owner_exec, "x")
                            : state.content});
    }
    return json;
}

FileState state_from(const std::string& text) {
    const std::size_t space = text.find(' ');
    if (space == std::string::npos || text.find_first_not_of("rx", space + 1) != std::string::npos) return {text};
    const auto right = [&](char letter, perms meant) {
        return text.find(letter, space) != std::string::npos ? meant : perms::none;
    };
    return {text.substr(0, space), right('r', perms::owner_read) | right('x', perms::owner_exec)};
}

}  // namespace

HiddenPaths EntryRecord::private_paths() const {
    HiddenPaths paths(retired.begin(), retired.end());
    hide_entry(paths, program, sources);
    return paths;
}

std::optional<EntryRecord> read_entry_record(const Store& store, const Path& folder, EntrantId entrant) try {
    const std::optional<std::string> note = store.note(entry_note(entrant));
    if (!note) return std::nullopt;
    const Json json = parse_json(*note);
    const Path stored_folder = bytes_from(json.at("folder"));
    // A store of format 1 lacks some of the keys.
    const auto list = [&](const char* key) { return json.value(key, Json::array()); };
    const auto states = [&](const char* key) {
        FileStates all;
        for (const Json& one : list(key))
            all[after_move(bytes_from(one.at(0)), stored_folder, folder)] = state_from(one.at(1));
        return all;
    };
    EntryRecord record{.program = program_from(json.at("program")),
                       .sources = paths_from(json.at("sources")),
                       .hashes = states("hashes"),
                       .played = states("played"),
                       .unnamed = states("unnamed"),
                       .owns_directory = json.value("owns_directory", false),
                       .fingerprint = json.value("fingerprint", ""),
                       .build_log = bytes_from(json.value("build_log", Json(""))),
                       .build_fault = json.value("build_fault", ""),
                       .retired = paths_from(list("retired")),
                       .retired_fingerprints = words_from(list("retired_fingerprints")),
                       .overruled = states("overruled")};
    follow_move(record.program, stored_folder, folder);
    for (Path& source : record.sources) source = after_move(source, stored_folder, folder);
    return record;
} catch (const Json::exception& error) {
    store.fail_as_damaged(error.what());
}

void write_entry_record(Store& store, const Path& folder, EntrantId entrant, const EntryRecord& record) {
    store.put_note(entry_note(entrant), dump({{"program", json_of(record.program)},
                                              {"folder", json_of_bytes(folder.native())},
                                              {"sources", json_of_bytes(record.sources)},
                                              {"hashes", json_of_states(record.hashes)},
                                              {"played", json_of_states(record.played)},
                                              {"unnamed", json_of_states(record.unnamed)},
                                              {"owns_directory", record.owns_directory},
                                              {"fingerprint", record.fingerprint},
                                              {"build_log", json_of_bytes(record.build_log.native())},
                                              {"build_fault", record.build_fault},
                                              {"retired", json_of_bytes(record.retired)},
                                              {"retired_fingerprints", json_of_bytes(record.retired_fingerprints)},
                                              {"overruled", json_of_states(record.overruled)}}));
}

}  // namespace arbitro
