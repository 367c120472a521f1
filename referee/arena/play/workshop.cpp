#include "referee/arena/play/workshop.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "referee/arena/refusal.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/build/build.hpp"
#include "referee/entries/build/copy.hpp"

namespace arbitro::arena {
namespace {

namespace fs = std::filesystem;

void clear_away(const Path& folder) {
    std::error_code error;
    fs::remove_all(folder, error);
    if (!error) return;
    try {
        unlock_copy(folder);           // A build that was cut short may have left what its owner cannot enter.
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next start tries again.
    }
    fs::remove_all(folder, error);
}

std::int64_t bytes_under(const Path& folder) {
    std::int64_t bytes = 0;
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(folder)) {
        if (!item.is_symlink() && item.is_regular_file()) bytes += static_cast<std::int64_t>(item.file_size());
    }
    return bytes;
}

}  // namespace

Built::~Built() {
    clear_away(folder);
}

void build_version(Arena& arena, const Version& version, Built& made, const Context& context) {
    std::vector<Entry> entries{entry_of(arena, version, made.folder / "sent", context.stop)};
    std::optional<Fault>& fault = entries[0].entrant.build_fault;
    try {
        build_entries(entries, made.folder, {arena.folder}, {.sandbox = SandboxMode::on}, context);
        require_board_for(entries[0].program, arena.settings.rules.variant);
    } catch (const InputError& error) {  // This machine lacks a tool, or the board is too large.
        fault = Fault{FaultKind::build, without_folder(error.what(), made.folder)};
    }
    made.log = without_folder(build_output(entries[0]), made.folder / "entries" / entries[0].entrant.name);
    clear_away(made.folder / "sent");
    const std::int64_t allowance = arena.settings.limits.disk_bytes;
    if (!fault && bytes_under(made.folder / "entries") > allowance)
        fault = Fault{FaultKind::build, "once built, its files come to over " + size_text(allowance)};
    made.entry = std::move(entries[0]);
}

Workshop::Workshop(Arena& arena) : arena_(arena), folder_(arena.folder / folder_name) {
    clear_away(folder_);
    make_folder(folder_);
    fs::permissions(folder_, fs::perms::owner_all);
}

std::shared_ptr<const Built> Workshop::built(const Version& version, const Context& context) {
    if (const std::scoped_lock lock(mutex_); kept_.contains(version.id)) return kept_.at(version.id);
    const auto made = std::make_shared<Built>(folder_ / fmt::format("{}-{}", version.id, ++builds_));
    if (version.file.empty()) {
        made->entry = entry_for(member_numbered(Reading(arena_.store), version.member).value().name, folder_);
        return made;
    }
    build_version(arena_, version, *made, context);
    const std::optional<Fault>& fault = made->entry.entrant.build_fault;
    if (fault && version.state == Version::State::accepted)
        throw NoLongerBuilds("a version that passed can no longer be built: " + fault->detail);
    const std::scoped_lock lock(mutex_);
    if (!fault) kept_.emplace(version.id, made);
    return made;
}

void Workshop::keep_only(const std::set<Id>& versions) {
    std::vector<std::shared_ptr<const Built>> going;  // Removed once the lock is free.
    const std::scoped_lock lock(mutex_);
    std::erase_if(kept_, [&](const auto& one) {
        if (!versions.contains(one.first)) going.push_back(one.second);
        return !versions.contains(one.first);
    });
}

}  // namespace arbitro::arena
