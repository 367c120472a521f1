#include "referee/tournament/roster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "brackets/seeds.hpp"
#include "referee/tournament/creation.hpp"

namespace arbitro {
namespace {

std::string entry_note(EntrantId entrant) {
    return "entry " + std::to_string(entrant);
}

/// Built copies lie in the tournament's folder, and go with it if it is moved.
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

Json json_of_states(const FileStates& states) {
    Json json = Json::array();
    for (const auto& [file, state] : states) json.push_back({json_of_bytes(file.native()), state});
    return json;
}

/// The keys that an older arbitro did not write are empty lists.
Json list_in(const Json& entry, const char* key) {
    return entry.value(key, Json::array());
}

/// All that has been private to an entrant.
HiddenPaths private_paths_in(const Json& entry) {
    const std::vector<Path> retired = paths_from(list_in(entry, "retired"));
    HiddenPaths paths(retired.begin(), retired.end());
    hide_entry(paths, program_from(entry.at("program")), paths_from(entry.at("sources")));
    return paths;
}

/// With the names that lead to them from the tournament's folder.
void sync_copy(const std::vector<Path>& files, const Path& folder) {
    for (const Path& file : files) {
        const std::filesystem::file_status status = std::filesystem::symlink_status(file);
        if (is_regular_file(status) || is_directory(status)) sync_path(file);
    }
    if (files.empty()) return;
    for (Path step = files[0]; step != folder;) sync_path(step = step.parent_path());
}

}  // namespace

std::string Roster::fingerprint(const Entry& entry, const Path& folder, FileHasher& hasher) {
    std::multiset<std::string> hashes;
    for (const auto& [file, hash] : hasher.hashes_of(entry.sources, folder)) hashes.insert(hash);
    std::string all;
    for (const std::string& hash : hashes) all += hash;
    for (const std::string& word : entry.arguments) {
        if (!all.empty()) (all += '\0') += word;
    }
    // An executable of the house's is a house bot by any name.
    const bool of_the_house = entry.program.executable.filename() == "arbitro-bot";
    return all.empty() || of_the_house ? "" : sha256(all);
}

void Roster::put(Store& store, const Path& given_folder, EntrantId entrant, const Entry& entry,
                 const FolderOwners& owners, FileHasher& hasher) {
    const Path folder = std::filesystem::canonical(given_folder);
    const auto states_of = [&](const std::vector<Path>& files) {
        FileStates states;
        for (const Path& file : files) states[file] = hasher.state_of(file);
        return json_of_states(states);
    };
    std::vector<Path> played = files_of_copy(entry, folder);
    sync_copy(played, folder);
    if (std::error_code error; std::ranges::count(entry.sources, entry.program.executable) > 0)
        played.push_back(std::filesystem::weakly_canonical(entry.program.executable, error));
    const std::vector<Path>& sources = entry.sources;
    Json json{{"program", json_of(entry.program)},
              {"folder", json_of_bytes(folder.native())},
              {"sources", json_of_bytes(sources)},
              {"hashes", json_of_states(hasher.hashes_of(sources, folder))},
              {"build_log",
               json_of_bytes(entry.build_log.empty() ? "" : entry.build_log.lexically_relative(folder).native())},
              {"played", states_of(played)},
              {"unnamed", states_of(owners.unnamed_files_of(entry))},
              {"owns_directory", !owners.directory_of(entry).empty()},
              {"fingerprint", fingerprint(entry, folder, hasher)}};
    if (const std::optional<std::string> note = store.note(entry_note(entrant))) {
        const Json before = parse_json(*note);
        const HiddenPaths retired = private_paths_in(before);
        json["retired"] = json_of_bytes(std::vector(retired.begin(), retired.end()));
        json["retired_fingerprints"] = list_in(before, "retired_fingerprints");
        json["retired_fingerprints"].push_back(before.value("fingerprint", ""));
    }
    store.put_note(entry_note(entrant), dump(json));
}

Path Roster::build_log(const Store& store, EntrantId entrant) {
    return bytes_from(parse_json(store.note(entry_note(entrant)).value_or("{}")).value("build_log", json_of_bytes("")));
}

void Roster::add_hidden(Store& store, HiddenPaths hidden) {
    for (const Path& path : paths_from(parse_json(store.note("hidden").value_or("[]")))) hidden.insert(path);
    store.put_note("hidden", dump(json_of_bytes(std::vector(hidden.begin(), hidden.end()))));
}

Roster::Roster(const Store& store, const Path& folder, std::size_t count) try
    : store_(store), folder_(std::filesystem::canonical(folder)), secret_{folder_} {
    for (const Path& path : paths_from(parse_json(store.note("hidden").value_or("[]")))) {
        hidden_.insert(path);
        if (!std::filesystem::is_directory(path)) secret_.insert(std::filesystem::weakly_canonical(path));
    }
    hidden_.insert(folder_);
    for (EntrantId entrant = 0; entrant < static_cast<EntrantId>(count); ++entrant) {
        const Json json = parse_json(store.note(entry_note(entrant)).value_or(""));
        Program& program = programs_.emplace_back(program_from(json.at("program")));
        follow_move(program, bytes_from(json.at("folder")), folder_);
        // Not even a command that names them opens the tournament's file or its records.
        std::erase_if(program.own, [&](const Path& path) {
            return secret_.contains(path) ||
                   (is_within(path, folder_) && path.filename().native().starts_with(Store::file_name));
        });
        hide_entry(hidden_, program, paths_from(json.at("sources")));
        for (const Path& path : paths_from(list_in(json, "retired"))) {
            if (is_within(path, folder_) || secret_.contains(path)) continue;
            hidden_.insert(path);
            // A new program may import the old one.
            if (std::error_code error;
                is_within(path.parent_path(), program.directory) && std::filesystem::exists(path, error))
                program.granted.push_back(path);
        }
    }
} catch (const Json::exception& error) {
    store.fail_as_damaged(error.what());
}

void Roster::add_changes(EntrantId entrant, FileHasher& hasher, std::map<Path, std::string_view>& changes) const {
    const Json json = parse_json(store_.note(entry_note(entrant)).value());
    const Program& program = programs_[entrant];
    const auto moved = [&](const Path& path) { return after_move(path, bytes_from(json.at("folder")), folder_); };
    const auto compare = [&](const Path& file, const std::string& before, const std::string& now) {
        if (now == before) return;
        const bool same_bytes = now.size() > 64 && now.compare(0, 64, before, 0, 64) == 0;
        changes.emplace(file, now.empty() ? "is gone" : same_bytes ? "has other permissions" : "has changed");
    };

    std::vector<Path> sources = paths_from(json.at("sources"));
    std::ranges::transform(sources, sources.begin(), moved);
    FileStates hashes = hasher.hashes_of(sources, folder_);
    for (const Json& before : json.at("hashes")) {
        const Path file = moved(bytes_from(before.at(0)));
        const auto now = hashes.extract(file);
        compare(file, before.at(1), now ? now.mapped() : "");
    }
    for (const auto& [file, hash] : hashes) changes.emplace(file, "is new");

    // With no sandbox a bot may write to its own data.
    const bool writes = sandbox_mode_in(store_) == SandboxMode::off;
    const auto compare_state = [&](const Path& file, const std::string& before) {
        const bool is_data = !is_module(file) && before.ends_with(" r") && file != program.tape.tape;
        if (!(writes && is_data)) compare(file, before, hasher.state_of(file));
    };
    for (const Json& before : list_in(json, "played")) compare_state(moved(bytes_from(before.at(0))), before.at(1));

    // A file that a late entry names is no longer this one's.
    std::set<Path> known;
    for (const Json& before : list_in(json, "unnamed")) {
        const Path& file = *known.insert(bytes_from(before.at(0))).first;
        if (!hidden_.contains(file)) compare_state(file, before.at(1));
    }
    if (json.value("owns_directory", false) && !known.empty()) {
        for (const Path& file : files_to_watch_in(program.directory)) {
            if (is_module(file) && !known.contains(file) && !hidden_.contains(file)) changes.emplace(file, "is new");
        }
    }

    for (const Path& needed : {program.executable, program.directory}) {
        if (changes.empty() && !needed.empty() && !std::filesystem::exists(needed)) changes.emplace(needed, "is gone");
    }
}

std::vector<std::string> Roster::changes(const Setup& setup, const std::vector<EntrantId>& entrants) const {
    constexpr std::size_t most_listed = 10;
    FileHasher hasher;
    std::vector<std::string> lines;
    for (const EntrantId entrant : entrants) {
        std::map<Path, std::string_view> changes;
        add_changes(entrant, hasher, changes);
        const std::string& name = setup.entrants[entrant].name;
        std::size_t listed = 0;
        for (const auto& [file, change] : changes) {
            if (++listed <= most_listed) lines.push_back(fmt::format("{}: {} {}", name, shown(file), change));
        }
        if (listed > most_listed) lines.push_back(fmt::format("{}: and {} more", name, listed - most_listed));
    }
    return lines;
}

bool Roster::has_had(EntrantId entrant, const std::string& fingerprint) const {
    const Json retired = list_in(parse_json(store_.note(entry_note(entrant)).value()), "retired_fingerprints");
    return !fingerprint.empty() && std::ranges::count(retired, Json(fingerprint)) > 0;
}

HiddenPaths Roster::private_paths(EntrantId entrant) const {
    HiddenPaths paths = private_paths_in(parse_json(store_.note(entry_note(entrant)).value()));
    std::erase_if(paths, [&](const Path& path) { return is_within(path, folder_) || secret_.contains(path); });
    return paths;
}

}  // namespace arbitro
