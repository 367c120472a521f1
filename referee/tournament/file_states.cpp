#include "referee/tournament/file_states.hpp"

#include <fcntl.h>
#include <sodium/crypto_generichash.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "brackets/seeds.hpp"
#include "referee/entries/build/copy.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/entries/languages/table.hpp"

namespace arbitro {
namespace {

namespace fs = std::filesystem;

std::string hash_of_file(const Path& path) {
    // A tape is not copied, so nothing else has measured it. The emulator will refuse this one unread.
    if (std::error_code error; is_tape(path) && fs::file_size(path, error) > max_entry_bytes && !error)
        return "too large";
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

/// Visits all that is below a folder until `visit` says false, but not what tools keep there for themselves.
template <typename Visit>
void walk_below(const Path& folder, const Path& skipped, Visit visit) {
    std::error_code error;
    for (fs::recursive_directory_iterator at(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && at != end; at.increment(error)) {
        const Path name = at->path().filename();
        if (std::error_code ignored; at->is_directory(ignored) && (at->path() == skipped || name == ".git" ||
                                                                   name == "__pycache__" || name == "__MACOSX")) {
            at.disable_recursion_pending();
        } else if (name != ".DS_Store" && !visit(*at)) {
            return;
        }
    }
    if (is_shortage(error.value())) fail_system("list " + shown(folder), error.value());
}

bool is_plain_file(const fs::directory_entry& item) {
    std::error_code error;
    return !item.is_symlink(error) && item.is_regular_file(error);
}

}  // namespace

const std::string& FileHasher::hash_of(const Path& file) {
    const auto [known, is_new] = known_.try_emplace(file);
    if (is_new) known->second = hash_of_file(file);
    return known->second;
}

FileStates FileHasher::hashes_of(const std::vector<Path>& sources, const Path& skipped) {
    FileStates hashes;
    for (const Path& source : sources) {
        if (std::error_code error; fs::is_regular_file(source, error)) hashes[source] = {hash_of(source)};
        walk_below(source, skipped, [&](const fs::directory_entry& item) {
            if (is_plain_file(item)) hashes[item.path()] = {hash_of(item.path())};
            return true;
        });
    }
    return hashes;
}

// The rights of group and others go by the umask of whoever copies a folder, and no bot needs them.
FileState FileHasher::state_of(const Path& path) {
    std::error_code error;
    const fs::file_status status = fs::symlink_status(path, error);
    if (is_shortage(error.value())) fail_system("read " + shown(path), error.value());
    if (fs::is_symlink(status)) return {"link " + sha256(fs::read_symlink(path).native())};
    if (!fs::is_regular_file(status)) return {fs::is_directory(status) ? "folder" : ""};
    return {hash_of(path), status.permissions() & (fs::perms::owner_read | fs::perms::owner_exec)};
}

std::string FileHasher::fingerprint(const Entry& entry, const Path& skipped) {
    std::multiset<std::string> hashes;
    for (const auto& [file, hash] : hashes_of(entry.sources, skipped)) hashes.insert(hash.content);
    std::string all;
    for (const std::string& hash : hashes) all += hash;
    for (const std::string& word : entry.arguments) {
        if (!all.empty()) (all += '\0') += word;
    }
    // An executable of the house's is a house bot by any name.
    const bool of_the_house = entry.program.executable.filename() == "arbitro-bot";
    return all.empty() || of_the_house ? "" : sha256(all);
}

std::vector<Path> files_of_copy(const Entry& entry, const Path& tournament_folder) {
    std::vector<Path> files;
    if (!entry.submission || entry.entrant.build_fault) return files;
    std::vector<Path> roots = entry.program.own;
    roots.insert(roots.end(), {entry.program.tape.tape, entry.program.tape.backup, entry.program.tape.rom});
    for (const Path& root : roots) {
        if (!is_within(root, tournament_folder)) continue;
        files.push_back(root);
        walk_below(root, {}, [&](const fs::directory_entry& item) {
            files.push_back(item.path());
            return true;
        });
    }
    return files;
}

std::vector<Path> files_to_watch_in(const Path& folder) {
    std::vector<Path> files;
    std::uintmax_t bytes = 0;
    int seen = 0;
    const auto within_limits = [&] { return seen <= max_entry_files && bytes <= max_entry_bytes; };
    walk_below(folder, {}, [&](const fs::directory_entry& item) {
        ++seen;
        const std::string path = '/' + item.path().lexically_relative(folder).native();
        if (is_plain_file(item) && path.find("/.") == std::string::npos && !path.ends_with('~') &&
            !path.ends_with(".log")) {
            files.push_back(item.path());
            std::error_code error;
            bytes += item.file_size(error);
        }
        return within_limits();
    });
    if (!within_limits()) files.clear();
    return files;
}

FolderOwners::FolderOwners(const std::vector<Entry>& entries, std::set<Path> others) : claimed_(std::move(others)) {
    for (const Entry& entry : entries) {
        claimed_.insert(entry.sources.begin(), entry.sources.end());
        ++tenants_[entry.program.directory];
    }
}

bool FolderOwners::has_to_itself(const Entry& entry, const Path& folder) const {
    for (auto path = claimed_.lower_bound(folder); path != claimed_.end() && is_within(*path, folder); ++path) {
        if (std::ranges::count(entry.sources, *path) == 0) return false;
    }
    return true;
}

Path FolderOwners::directory_of(const Entry& entry) const {
    constexpr int most_versions = 16;  // Of one program, entered with different arguments.
    const Path& directory = entry.program.directory;
    const bool given = !entry.submission && !directory.empty() && !entry.program.narrow;
    return given && tenants_.at(directory) <= most_versions && has_to_itself(entry, directory) ? directory : Path();
}

std::vector<Path> FolderOwners::unnamed_files_of(const Entry& entry) const {
    if (const Path directory = directory_of(entry); !directory.empty()) return files_to_watch_in(directory);
    std::vector<Path> modules;
    if (entry.submission) return modules;
    for (const Path& named : entry.program.own) {
        std::error_code error;
        const Path folder = fs::is_directory(named, error) ? named : named.parent_path();
        if (folder == entry.program.directory || !is_within(folder, entry.program.directory) ||
            !has_to_itself(entry, folder))
            continue;
        std::ranges::copy_if(files_to_watch_in(folder), std::back_inserter(modules), is_module);
    }
    return modules;
}

}  // namespace arbitro
