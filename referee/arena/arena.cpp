#include "referee/arena/arena.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace arbitro::arena {
namespace {

Path existing_arena(const Path& given) {
    if (holds_arena(given)) return std::filesystem::canonical(given);
    throw InputError(
        fmt::format("there is no arena in {}: it has no {}. Check the name; \"arbitro host\" makes a new one",
                    shown(given), ArenaStore::file_name));
}

}  // namespace

bool holds_arena(const Path& folder) {
    std::error_code error;
    return std::filesystem::is_regular_file(folder / ArenaStore::file_name, error);
}

Arena::Arena(const Path& given)
    : folder(existing_arena(given)), store(folder), settings(read_settings(folder, Reading(store))) {}

const Path& founded(const Path& folder, Observer& observer) {
    if (holds_arena(folder)) return folder;
    make_folder(folder);
    write_default_settings(folder);
    const ArenaStore store(folder);
    sync_path(folder / Settings::file_name);
    sync_path(folder);
    sync_path(folder / "..");
    observer.note(fmt::format("made a new arena; its settings are in {}", shown(folder / Settings::file_name)));
    return folder;
}

}  // namespace arbitro::arena
