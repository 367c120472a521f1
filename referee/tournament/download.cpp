#include "referee/tournament/download.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "brackets/amendment.hpp"
#include "protocol/text.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/intake/platforms.hpp"
#include "referee/entries/intake/source_file.hpp"
#include "referee/entries/languages/table.hpp"
#include "referee/tournament/roster.hpp"

namespace arbitro {
namespace {

EntrantId identify(const Entrant& given, const Setup& setup, Observer& observer) {
    const auto same_id = std::ranges::find(setup.entrants, given.id, &Entrant::id);
    if (given.id && same_id != setup.entrants.end()) return static_cast<EntrantId>(same_id - setup.entrants.begin());
    const EntrantId namesake = setup.entrant_named(given.name);
    if (namesake == nobody || !given.id || !setup.entrants[namesake].id) return namesake;
    observer.note(fmt::format("{} is taken for a new student: its id is {}, and its namesake's {}", quote(given.name),
                              *given.id, *setup.entrants[namesake].id));
    return nobody;
}

/// Each file's hash, by its path from the folder that holds them all, less the documents that no source names.
std::map<Path, std::string> program_in(const FileStates& files, const std::vector<SourceFile>& sources) {
    std::map<Path, std::string> kept;
    Path top;
    for (const auto& [file, state] : files) {
        const bool is_document = is_one_of(extension_of(file), {"doc", "docx", "html", "jpeg", "jpg", "md", "odt",
                                                                "pdf", "png", "pptx", "rtf", "txt", "xlsx"}) &&
                                 file.filename() != "CMakeLists.txt";
        if (is_document && std::ranges::none_of(sources, [&, name = file.filename()](const SourceFile& source) {
                return source.has(name.native());
            }))
            continue;
        for (top = kept.empty() ? file : top; !is_within(file, top);) top = top.parent_path();
        kept[file] = state.content;
    }
    std::map<Path, std::string> relative;
    for (const auto& [file, hash] : kept) relative[file.lexically_relative(top)] = hash;
    return relative;
}

bool is_same_program(const FileStates& now, const FileStates& before) {
    std::vector<SourceFile> sources;
    for (const auto& [file, state] : now) {
        if (!language_of(file).name.empty() && sources.size() < max_project_sources) sources.emplace_back(Path(), file);
    }
    const auto program = program_in(now, sources);
    return !program.empty() && program == program_in(before, sources);
}

}  // namespace

DownloadChanges compare_download(const Ledger& ledger, std::vector<Entry> entries, Observer& observer) {
    const Setup& setup = ledger.bracket().setup();
    const Path folder = std::filesystem::canonical(ledger.folder());
    const Roster roster(ledger.store(), folder, setup.entrants.size());
    FileHasher hasher;
    DownloadChanges changes;
    std::set<std::string> names;
    for (const Entrant& entrant : setup.entrants) names.insert({entrant.name, entrant.private_name()});
    for (Entry& entry : entries) {
        const EntrantId id = identify(entry.entrant, setup, observer);
        if (id == nobody && entry.entrant.id) entry.entrant.name = name_apart(entry.entrant.name, names);
        Ruling ruling{.kind = RulingKind::add, .entrant = entry.entrant.name};
        if (id != nobody) {
            const Entrant& entrant = setup.entrants[id];
            const std::string fingerprint = hasher.fingerprint(entry, folder);
            const EntryRecord record = roster.record(id);
            const FileStates files = hasher.hashes_of(entry.sources, folder);
            const bool by_files = entry.submission && entry.arguments.empty();
            // An entry that did not build has no files on record, and is tried again.
            if ((by_files ? is_same_program(files, record.hashes) : fingerprint == entrant.fingerprint) &&
                !entrant.build_fault && !entry.entrant.build_fault) {
                ++changes.unchanged;
                continue;
            }
            if (const bool gone = has_withdrawn(setup, entrant.name);
                gone || (by_files && is_same_program(files, record.overruled)) ||
                (!fingerprint.empty() && std::ranges::count(record.retired_fingerprints, fingerprint) > 0)) {
                observer.note(fmt::format("skipped {}: {}", quote(entrant.private_name()),
                                          gone ? "it has withdrawn" : "a ruling has replaced these very files"));
                continue;
            }
            ruling = {.kind = RulingKind::replace, .entrant = entrant.name};
        }
        changes.requests.push_back({std::move(ruling), std::move(entry), true});
    }
    return changes;
}

}  // namespace arbitro
