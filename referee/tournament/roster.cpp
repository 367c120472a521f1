#include "referee/tournament/roster.hpp"

#include <fcntl.h>
#include <sodium/crypto_generichash.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <set>

#include "brackets/seeds.hpp"

namespace arbitro {
namespace {

std::string hash_of_file(const Path& path) {
    const Fd fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!fd && is_shortage(errno)) fail_system("read " + shown(path));
    if (!fd) return "unreadable";
    std::array<unsigned char, 1 << 16> block;
    std::array<unsigned char, 32> digest{};
    crypto_generichash_state state;
    crypto_generichash_init(&state, nullptr, 0, digest.size());
    while (const ssize_t count = ::read(fd.get(), block.data(), block.size())) {
        if (count < 0) fail_system("read " + shown(path));
        crypto_generichash_update(&state, block.data(), count);
    }
    crypto_generichash_final(&state, digest.data(), digest.size());
    return to_hex(digest);
}

std::string entry_note(EntrantId entrant) {
    return "entry " + std::to_string(entrant);
}

/// Built copies lie in the tournament's folder, and go with it if it is moved.
void follow_move(Program& program, const Path& from, const Path& to) {
    const auto follow = [&](Path& path) {
        if (is_within(path, from / "entries") || is_within(path, from / "rulings"))
            path = to / path.lexically_relative(from);
    };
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

}  // namespace

std::map<Path, std::string> FileHasher::hashes_of(const std::vector<Path>& sources, const Path& skipped) {
    namespace fs = std::filesystem;
    std::map<Path, std::string> hashes;
    const auto add = [&](const Path& file) {
        const auto [known, is_new] = known_.try_emplace(file);
        if (is_new) known->second = hash_of_file(file);
        hashes[file] = known->second;
    };
    for (const Path& source : sources) {
        std::error_code error;
        if (fs::is_regular_file(source, error)) add(source);
        if (!fs::is_directory(source, error)) continue;
        for (fs::recursive_directory_iterator at(source, fs::directory_options::skip_permission_denied), end; at != end;
             ++at) {
            const Path name = at->path().filename();
            if (at->path() == skipped || name == ".git" || name == "__pycache__" || name == "__MACOSX")
                at.disable_recursion_pending();
            if (!at->is_symlink(error) && at->is_regular_file(error) && name != ".DS_Store") add(at->path());
        }
    }
    return hashes;
}

std::string Roster::fingerprint(const Entry& entry, const Path& folder, FileHasher& hasher) {
    std::multiset<std::string> hashes;
    for (const auto& [file, hash] : hasher.hashes_of(entry.sources, folder)) hashes.insert(hash);
    std::string all;
    for (const std::string& hash : hashes) all += hash;
    // An executable of the house's is a house bot by any name.
    const bool of_the_house = entry.program.executable.filename() == "arbitro-bot";
    return all.empty() || of_the_house ? "" : sha256(all);
}

void Roster::put(Store& store, const Path& folder, EntrantId entrant, const Entry& entry, FileHasher& hasher) {
    Json hashes = Json::array();
    for (const auto& [file, hash] : hasher.hashes_of(entry.sources, folder))
        hashes.push_back({json_of_bytes(file.native()), hash});
    store.put_note(entry_note(entrant), dump({{"program", json_of(entry.program)},
                                              {"folder", json_of_bytes(std::filesystem::canonical(folder).native())},
                                              {"sources", json_of_bytes(entry.sources)},
                                              {"hashes", std::move(hashes)}}));
}

void Roster::put_hidden(Store& store, const HiddenPaths& hidden) {
    store.put_note("hidden", dump(json_of_bytes(std::vector(hidden.begin(), hidden.end()))));
}

Roster::Roster(const Store& store, const Path& folder, std::size_t count) try
    : store_(store), folder_(std::filesystem::canonical(folder)) {
    std::set<Path> secret{folder_};
    for (const Path& path : paths_from(parse_json(store.note("hidden").value_or("[]")))) {
        hidden_.insert(path);
        if (!std::filesystem::is_directory(path)) secret.insert(std::filesystem::weakly_canonical(path));
    }
    hidden_.insert(folder_);
    for (EntrantId entrant = 0; entrant < static_cast<EntrantId>(count); ++entrant) {
        const Json json = parse_json(store.note(entry_note(entrant)).value_or(""));
        Program& program = programs_.emplace_back(program_from(json.at("program")));
        follow_move(program, bytes_from(json.at("folder")), folder_);
        // Not even a command that names them opens the tournament's file or its records.
        std::erase_if(program.own, [&](const Path& path) {
            return secret.contains(path) ||
                   (is_within(path, folder_) && path.filename().native().starts_with(Store::file_name));
        });
        hide_entry(hidden_, program, paths_from(json.at("sources")));
    }
} catch (const Json::exception& error) {
    store.fail_as_damaged(error.what());
}

std::vector<std::string> Roster::changes(const Setup& setup, const std::vector<EntrantId>& entrants) const {
    FileHasher hasher;
    std::vector<std::string> lines;
    for (const EntrantId entrant : entrants) {
        const auto report = [&](const Path& file, const char* what) {
            lines.push_back(setup.entrants[entrant].name + ": " + shown(file) + what);
        };
        const Json json = parse_json(store_.note(entry_note(entrant)).value());
        std::map<Path, std::string> now = hasher.hashes_of(paths_from(json.at("sources")), folder_);
        const std::size_t lines_before = lines.size();
        for (const Json& before : json.at("hashes")) {
            const Path file = bytes_from(before.at(0));
            const auto found = now.extract(file);
            if (!found || found.mapped() != before.at(1).get<std::string>())
                report(file, found ? " has changed" : " is gone");
        }
        for (const auto& [file, hash] : now) report(file, " is new");
        for (const Path& needed : {programs_[entrant].executable, programs_[entrant].directory}) {
            if (lines.size() == lines_before && !needed.empty() && !std::filesystem::exists(needed))
                report(needed, " is gone");
        }
    }
    return lines;
}

}  // namespace arbitro
