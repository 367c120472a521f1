#include "referee/entries/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <variant>

#include "protocol/text.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/languages.hpp"
#include "referee/entries/source_text.hpp"

namespace arbitro {
namespace {

namespace fs = std::filesystem;

/// What desktops, archivers and editors leave about.
bool is_litter(const Path& path) {
    const std::string name = path.filename();
    return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" || name == "__pycache__";
}

std::vector<Path> listing_of(const Path& folder, std::error_code& error) {
    std::vector<Path> paths;
    for (fs::directory_iterator item(folder, error), end; !error && item != end; item.increment(error)) {
        paths.push_back(item->path());
        if (paths.size() > 2 * max_entrants) throw InputError(shown(folder) + " holds too many files");
    }
    if (is_shortage(error.value())) fail_system("list " + shown(folder), error.value());
    std::ranges::sort(paths);
    return paths;
}

/// The folder itself, or the only thing in it: unpacking an archive often puts one folder inside another.
std::optional<Path> bot_folder_at(const Path& folder) {
    if (has_bot_toml(folder)) return folder;
    std::error_code error;
    std::vector<Path> inside = listing_of(folder, error);
    std::erase_if(inside, is_litter);
    if (inside.size() == 1 && !fs::is_symlink(inside[0], error) && has_bot_toml(inside[0])) return inside[0];
    return std::nullopt;
}

/// A bot.toml that is wrong is its entrant's fault, and stops nobody else.
Entry submitted_folder(const Path& folder) {
    try {
        return entry_for_bot_toml(folder);
    } catch (const InputError& error) {
        return {.entrant = {.build_fault = Fault{FaultKind::build, without_folder(error.what(), folder)}},
                .sources = {folder},
                .submission = Submission{.source = folder}};
    }
}

Entry submitted_program(const Path& file) {
    const std::string name = extension_of(file).empty() ? "bot" : "bot" + file.extension().string();
    return {.sources = {file}, .submission = Submission{file, name, {.command = {"./" + name}}}};
}

/// The entry at a path, or why there is none.
std::variant<Entry, std::string> examine_submission(const Path& path, const Languages& languages) {
    std::error_code error;
    if (is_litter(path)) return "hidden or temporary";
    if (fs::is_directory(path, error)) {
        const std::optional<Path> folder = bot_folder_at(fs::canonical(path));
        if (!folder) return "a folder with no bot.toml";
        return submitted_folder(*folder);
    }
    if (!fs::is_regular_file(path, error)) return "not a plain file";
    if (is_tape(path)) return entry_for(path.native(), path.parent_path());
    if (languages.knows(path)) return languages.entry_for(path);
    if (is_program(path)) return submitted_program(path);
    const std::string extension = extension_of(path);
    if (extension == "zip" || extension == "gz" || extension == "rar" || extension == "7z")
        return "an archive: unpack it";
    return "not a program, a tape or source in a known language";
}

}  // namespace

std::vector<Entry> entries_in(const Path& given_folder, const std::optional<TomlTable>& language_table,
                              Observer& observer) {
    const Languages languages(language_table);
    std::error_code error;
    const Path folder = fs::canonical(given_folder, error);
    const std::vector<Path> paths = error ? std::vector<Path>() : listing_of(folder, error);
    if (error) throw InputError("cannot read " + shown(given_folder) + ": " + error.message());
    if (has_bot_toml(folder)) {
        throw InputError(shown(given_folder) + " has a bot.toml, so it is one bot, and not a folder of entries");
    }

    std::vector<Entry> entries;
    std::map<std::string, Path> taken;
    for (const Path& path : paths) {
        auto found = examine_submission(path, languages);
        const std::string name = printable(fs::is_directory(path, error) ? path.filename().native() : name_after(path));
        if (trim(name).empty() || name.size() > max_name_bytes) found = "its name is blank or too long";
        if (const std::string* reason = std::get_if<std::string>(&found)) {
            observer.note(fmt::format("skipped {}: {}", shown(path.filename()), *reason));
            continue;
        }
        Entry& entry = entries.emplace_back(std::move(std::get<Entry>(found)));
        entry.entrant.name = checked_name(name);
        entry.origin = shown(given_folder / path.filename());
        if (const auto [first, is_new] = taken.emplace(entry.entrant.name, path); !is_new) {
            throw InputError(fmt::format("{} and {} would both be named {}; rename or remove one",
                                         shown(given_folder / first->second.filename()), entry.origin, quote(name)));
        }
    }
    if (entries.empty()) throw InputError(shown(given_folder) + " holds no entry, and has no bot.toml");
    return entries;
}

}  // namespace arbitro
