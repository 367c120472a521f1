#include "referee/entries/intake/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/unicode.hpp"
#include "protocol/text.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/build/copy.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/intake/archive.hpp"
#include "referee/entries/intake/layouts.hpp"
#include "referee/entries/intake/notebook.hpp"
#include "referee/entries/intake/project.hpp"
#include "referee/entries/intake/staging.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/entries/languages/source_text.hpp"

namespace arbitro {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t max_download_bytes = std::int64_t{4} << 30;
constexpr std::int64_t max_download_files = 200'000;
constexpr std::size_t most_downloads = 10;
/// A shorter file is no archive, not even a damaged one.
constexpr std::uintmax_t archive_signature_bytes = 4;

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

bool is_moodles(const Path& path) {
    return path.filename().native().find("_assignsubmission_") != std::string::npos;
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

/// Reads one folder of entries. What cannot be copied from where it lies is staged in a temporary folder.
class EntryFinder {
public:
    EntryFinder(const Path& given, const Recipes& recipes, const Context& context)
        : given_(given), recipes_(recipes), context_(context), packed_(is_entries_archive(given)) {}

    std::vector<Entry> find() {
        std::vector<Path> paths = packed_ ? unpack_download() : list(given_);
        if (std::vector<Path> inner = download_among(paths, 3); !inner.empty()) {
            paths = std::move(inner);
        } else if (!paths.empty() && is_one_project(paths[0].parent_path(), recipes_)) {
            const std::string name =
                printable(packed_ ? name_of_archive(given_) : fs::canonical(given_).filename().string());
            add(staged({.name = name, .files = {{paths[0].parent_path()}}}).entry, name, given_);
            context_.observer.note("the files of " + shown(given_) + " are taken for one program");
            entries_.at(0).entry.origin = {shown(given_)};
            return {std::move(entries_[0].entry)};
        }
        // A student's name may start with a full stop.
        std::erase_if(paths, [&](const Path& path) {
            const bool litter = is_litter(path) && (path.filename().native().starts_with("._") || !is_moodles(path));
            if (litter) skip(path, "hidden or temporary");
            return litter;
        });
        for (const Student& student : take_students(paths)) {
            const Path path = student.files.empty() ? Path(student.id) : student.files[0].path;
            Entry entry = staged(student).entry_of(student);
            if (!student.id.empty()) entry.entrant.id = student.id;
            entry.entrant.late = student.late;
            add(std::move(entry), student.name, path);
        }
        // A project or an archive gives way to an entry that says how it is run: it is often the same one, packed.
        std::erase_if(paths, [&](const Path& path) { return take_plain_entry(path); });
        for (const Path& path : paths) take_project(path);
        if (entries_.empty()) throw InputError(shown(given_) + " holds no entry, and has no bot.toml");
        std::ranges::stable_sort(entries_, {}, &Found::path);
        std::vector<Entry> entries(entries_.size());
        std::ranges::transform(entries_, entries.begin(), [](Found& found) { return std::move(found.entry); });
        return entries;
    }

private:
    struct Found {
        Path path;
        Entry entry;
    };

    const Path& temporary() {
        if (!temporary_) temporary_ = std::make_shared<const TemporaryFolder>();
        return temporary_->path();
    }

    std::vector<Path> list(const Path& place) const {
        std::error_code error;
        const Path folder = fs::canonical(place, error);
        std::vector<Path> paths = error ? std::vector<Path>() : listing_of(folder, error);
        if (error) throw InputError("cannot read " + shown(given_) + ": " + error.message());
        if (has_bot_toml(folder) && !packed_) {
            throw InputError(shown(given_) + " has a bot.toml, so it is one bot, and not a folder of entries");
        }
        return paths;
    }

    std::vector<Path> unpack_download() {
        Path folder = temporary() / "download";
        try {
            Unpacking unpacking(max_download_bytes, max_download_files, context_.stop);
            for (const std::string& remark : unpacking.unpack(fs::absolute(given_), folder))
                context_.observer.note(remark);
        } catch (const BuildFailure& failure) {
            throw InputError("the archive " + shown(given_) + ' ' + failure.what());
        }
        if (has_bot_toml(folder)) {  // It is one bot, which goes by the archive's name.
            const Path named =
                temporary() / "bot" / (name_of_archive(given_).starts_with('.') ? "bot" : name_of_archive(given_));
            make_folder(named.parent_path());
            fs::rename(folder, named);
            return {named};
        }
        // Packing a folder puts its name before all else.
        for (;;) {
            std::vector<Path> paths = list(folder);
            std::vector<Path> inside = paths;
            std::erase_if(inside, is_litter);
            const bool wrapped = inside.size() == 1 && fs::is_directory(inside[0]) && !has_bot_toml(inside[0]);
            if (!wrapped || !labels_of(inside).empty()) return paths;
            folder = inside[0];
        }
    }

    /// What a platform has laid out: these paths, or those in a few folders or one archive with only documents beside
    /// them, as when a download is packed again with its worksheet. Empty if there is no such thing.
    std::vector<Path> download_among(const std::vector<Path>& paths, int depth) {
        std::vector<Path> kept = paths;
        std::erase_if(kept, [](const Path& path) { return is_litter(path) && !is_moodles(path); });
        if (!labels_of(kept).empty()) return paths;
        std::erase_if(kept, [&](const Path& path) {
            std::error_code error;
            if (fs::is_directory(path, error)) return path.filename() == "Working files";  // Of Teams: not handed in.
            return !fs::is_regular_file(path, error) ||
                   (!has_archive_name(path) && !recipes_.knows(path) && !is_tape(path) && !is_program(path));
        });
        std::vector<Path> all;
        for (Path path : kept) {
            std::error_code error;
            if (depth == 0 || kept.size() > most_downloads) return {};
            if (kept.size() == 1 && is_entries_archive(path)) {
                const Path archive = std::exchange(path, temporary() / ("inner" + std::to_string(depth)));
                try {
                    Unpacking(max_download_bytes, max_download_files, context_.stop).unpack(archive, path);
                } catch (const BuildFailure&) {
                    return {};
                }
            }
            const std::vector<Path> inner =
                has_bot_toml(path) ? std::vector<Path>() : download_among(listing_of(path, error), depth - 1);
            if (inner.empty()) return {};
            all.insert(all.end(), inner.begin(), inner.end());
        }
        return all;
    }

    Staged staged(const Student& student) {
        Staged made = stage_entry(student, temporary() / std::to_string(++stages_), recipes_, context_.stop);
        made.entry.unpacked = temporary_;
        return made;
    }

    void skip(const Path& path, std::string_view reason) {
        context_.observer.note(fmt::format("skipped {}: {}", shown(path.filename()), reason));
    }

    void add(Entry entry, const std::string& name, const Path& path) {
        if (trim(name).empty() || name.size() > max_name_bytes) return skip(path, "its name is blank or too long");
        entry.entrant.name = checked_name(name);
        entry.origin = {shown(given_ / path.filename())};
        if (packed_) entry.unpacked = temporary_;
        put_under_task(entry, recipes_);
        if (const auto [first, is_new] = taken_.emplace(entry.entrant.name, path); !is_new) {
            throw InputError(fmt::format("{} and {} would both be named {}; rename or remove one",
                                         shown(given_ / first->second.filename()), entry.origin.place, quote(name)));
        }
        entries_.push_back({path.filename(), std::move(entry)});
    }

    /// A folder with a bot.toml, or a lone file. False for any other folder, and for an archive.
    bool take_plain_entry(const Path& path) {
        std::error_code error;
        if (fs::is_directory(path, error)) {
            const std::optional<Path> folder = bot_folder_at(fs::canonical(path));
            if (folder) add(submitted_folder(*folder), printable(path.filename().native()), path);
            return folder.has_value();
        }
        const std::string name = printable(name_after(path));
        if (!fs::is_regular_file(path, error)) {
            skip(path, "not a plain file");
        } else if (is_tape(path) && packed_) {  // It cannot play from where it lies.
            add(staged({.name = name, .files = {{path, path.filename()}}}).entry, name, path);
        } else if (is_tape(path)) {
            add(entry_for(path.native(), path.parent_path()), name, path);
        } else if (recipes_.knows(path)) {
            add(recipes_.entry_for(path), name, path);
        } else if (is_program(path)) {
            add(entry_for_program(path), name, path);
        } else if (is_notebook(path) || extension_of(path) == "jar" ||
                   (has_archive_name(path) && fs::file_size(path, error) >= archive_signature_bytes)) {
            return false;
        } else if (const std::string tool = recipes_.missing_tool_for(path); !tool.empty()) {
            skip(path, quote(tool) + " is not installed here");
        } else {
            skip(path, "not a program, a tape, an archive or source in a known language");
        }
        return true;
    }

    void take_project(const Path& path) {
        std::error_code error;
        const bool is_folder = fs::is_directory(path, error);
        const std::string name = printable(is_folder ? path.filename().string() : name_of_archive(path));
        if (taken_.contains(composed(std::string(trim(name))))) return skip(path, "another entry has its name");
        if (fs::exists(path / "standings.json", error)) return skip(path, "a tournament's results");
        if (is_folder && !may_hold_program(path, recipes_)) return skip(path, "it holds no program, and no bot.toml");
        Staged made = staged({.name = name, .files = {{path, is_folder ? Path() : path.filename()}}});
        if (!made.missing_tool.empty()) return skip(path, quote(made.missing_tool) + " is not installed here");
        if (!made.holds_program) return skip(path, "it holds no program, and no bot.toml");
        add(std::move(made.entry), name, path);
    }

    const Path& given_;
    const Recipes& recipes_;
    const Context& context_;
    bool packed_;
    std::shared_ptr<const TemporaryFolder> temporary_;
    int stages_ = 0;
    std::vector<Found> entries_;
    std::map<std::string, Path> taken_;
};

}  // namespace

bool is_entries_archive(const Path& path) {
    std::error_code error;
    return has_archive_name(path) && fs::is_regular_file(path, error) && !is_program(path);
}

std::vector<Entry> entries_in(const Path& given, const Recipes& recipes, const Context& context) {
    return EntryFinder(given, recipes, context).find();
}

}  // namespace arbitro
