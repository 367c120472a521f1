#include "referee/tournament/changes.hpp"

#include <fmt/core.h>

#include "referee/entries/languages/table.hpp"
#include "referee/tournament/creation.hpp"

namespace arbitro {
namespace {

using Changes = std::map<Path, std::string_view>;

/// With no sandbox, a bot `writes` to its own data if it likes.
Changes changes_since(const EntryRecord& record, const Path& folder, const HiddenPaths& hidden, bool writes,
                      FileHasher& hasher) {
    const Program& program = record.program;
    Changes changes;
    const auto compare = [&](const Path& file, const FileState& before, const FileState& now) {
        if (now == before) return;
        changes.emplace(file, now.content.empty()             ? "is gone"
                              : now.content == before.content ? "has other permissions"
                                                              : "has changed");
    };
    FileStates hashes = hasher.hashes_of(record.sources, folder);
    for (const auto& [file, before] : record.hashes) {
        const auto now = hashes.extract(file);
        compare(file, before, now ? now.mapped() : FileState());
    }
    for (const auto& [file, hash] : hashes) changes.emplace(file, "is new");

    const auto compare_state = [&](const Path& file, const FileState& before) {
        const bool is_data =
            !is_module(file) && before.rights == std::filesystem::perms::owner_read && file != program.tape.tape;
        if (!(writes && is_data)) compare(file, before, hasher.state_of(file));
    };
    for (const auto& [file, before] : record.played) compare_state(file, before);
    // A file that a late entry names is no longer this one's.
    for (const auto& [file, before] : record.unnamed) {
        if (!hidden.contains(file)) compare_state(file, before);
    }
    if (record.owns_directory && !record.unnamed.empty()) {
        for (const Path& file : files_to_watch_in(program.directory)) {
            if (is_module(file) && !record.unnamed.contains(file) && !hidden.contains(file))
                changes.emplace(file, "is new");
        }
    }

    for (const Path& needed : {program.executable, program.directory}) {
        if (changes.empty() && !needed.empty() && !std::filesystem::exists(needed)) changes.emplace(needed, "is gone");
    }
    return changes;
}

}  // namespace

std::vector<std::string> changed_files(const Ledger& ledger, const Roster& roster,
                                       const std::vector<EntrantId>& entrants) {
    constexpr std::size_t most_listed = 10;
    const Path folder = std::filesystem::canonical(ledger.folder());
    const bool writes = sandbox_mode_in(ledger.store()) == SandboxMode::off;
    FileHasher hasher;
    std::vector<std::string> lines;
    for (const EntrantId entrant : entrants) {
        const std::string& name = ledger.bracket().name_of(entrant);
        std::size_t listed = 0;
        for (const auto& [file, change] :
             changes_since(roster.record(entrant), folder, roster.hidden(), writes, hasher)) {
            if (++listed <= most_listed) lines.push_back(fmt::format("{}: {} {}", name, shown(file), change));
        }
        if (listed > most_listed) lines.push_back(fmt::format("{}: and {} more", name, listed - most_listed));
    }
    return lines;
}

}  // namespace arbitro
