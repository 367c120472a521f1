#include "referee/tournament/roster.hpp"

#include "base/json_values.hpp"
#include "base/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "results/log_files.hpp"

namespace arbitro {
namespace {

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

void Roster::put(Store& store, const Path& given_folder, EntrantId entrant, const Entry& entry,
                 const FolderOwners& owners, FileHasher& hasher, bool downloaded) {
    const Path folder = std::filesystem::canonical(given_folder);
    const auto states_of = [&](const std::vector<Path>& files) {
        FileStates states;
        for (const Path& file : files) states[file] = hasher.state_of(file);
        return states;
    };
    std::vector<Path> played = files_of_copy(entry, folder);
    sync_copy(played, folder);
    if (std::error_code error; std::ranges::count(entry.sources, entry.program.executable) > 0)
        played.push_back(std::filesystem::weakly_canonical(entry.program.executable, error));
    EntryRecord record{.program = entry.program,
                       .sources = entry.sources,
                       .hashes = hasher.hashes_of(entry.sources, folder),
                       .played = states_of(played),
                       .unnamed = states_of(owners.unnamed_files_of(entry)),
                       .owns_directory = !owners.directory_of(entry).empty(),
                       .fingerprint = entry.entrant.fingerprint,
                       .build_log = entry.build_log.lexically_relative(folder),
                       .build_fault = entry.entrant.build_fault.value_or(Fault()).detail};
    if (const std::optional<EntryRecord> before = read_entry_record(store, folder, entrant)) {
        std::ranges::copy(before->private_paths(), std::back_inserter(record.retired));
        if (!downloaded) {
            record.retired_fingerprints = before->retired_fingerprints;
            record.retired_fingerprints.push_back(before->fingerprint);
            record.overruled = before->overruled.empty() ? before->hashes : before->overruled;
        }
    }
    write_entry_record(store, folder, entrant, record);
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
        const EntryRecord stored = record(entrant);
        Program& program = programs_.emplace_back(stored.program);
        // Not even a command that names them opens the tournament's file or its records.
        std::erase_if(program.own, [&](const Path& path) {
            return secret_.contains(path) ||
                   (is_within(path, folder_) && path.filename().native().starts_with(Store::file_name));
        });
        hide_entry(hidden_, program, stored.sources);
        for (const Path& path : stored.retired) {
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

EntryRecord Roster::record(EntrantId entrant) const {
    std::optional<EntryRecord> stored = read_entry_record(store_, folder_, entrant);
    if (!stored) store_.fail_as_damaged("an entrant's program is missing");
    return std::move(*stored);
}

HiddenPaths Roster::private_paths(EntrantId entrant) const {
    HiddenPaths paths = record(entrant).private_paths();
    std::erase_if(paths, [&](const Path& path) { return is_within(path, folder_) || secret_.contains(path); });
    return paths;
}

std::optional<FaultReport> first_fault_of(const Ledger& ledger, EntrantId entrant, std::optional<MatchId> match,
                                          int player) {
    const Entrant& listed = ledger.bracket().setup().entrants[entrant];
    if (!listed.build_fault) return match ? first_fault_in(ledger, *match, player) : std::nullopt;
    const Path folder = std::filesystem::canonical(ledger.folder());
    const EntryRecord record = read_entry_record(ledger.store(), folder, entrant).value_or(EntryRecord());
    FaultReport report =
        report_on_build(*listed.build_fault, without_folder(read_log(folder, record.build_log), folder));
    if (!record.build_fault.empty()) {
        report.detail = record.build_fault;
    } else if (listed.real_name && !report.log.empty()) {  // Format 2 left a withheld detail as the log's last remark.
        const std::string_view last = lines_of(report.log).back();
        report.detail = last.substr(std::min(last.size(), std::string_view("# arbitro: ").size()));
    }
    return report;
}

}  // namespace arbitro
