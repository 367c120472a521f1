#include "referee/entries/bot_toml.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "protocol/text.hpp"
#include "referee/entries/entrant_keys.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/entries/languages/source_text.hpp"

namespace arbitro {
namespace {

constexpr std::size_t max_command_words = 2000;
constexpr std::size_t max_command_bytes = 128 << 10;

bool belongs_to_system(const Path& path) {
    const Path normal = path.lexically_normal();
    const std::vector<Path> tool_folders = path_folders();
    return std::ranges::find(tool_folders, normal.parent_path()) != tool_folders.end() ||
           std::ranges::any_of(std::array{"/usr", "/bin", "/lib", "/dev/null"},
                               [&](const char* folder) { return is_within(normal, folder); });
}

void refuse_way_out(const Path& folder, const Path& path) {
    if (!stays_inside(folder, path)) throw InputError(quote(path.native()) + " leads outside the bot's folder");
}

bool is_shell_syntax(const std::string& word, bool is_first) {
    if (word.find(' ') != std::string::npos) return false;  // It was in quotes.
    constexpr std::array<std::string_view, 7> signs{"&&", "||", "|", ">", "<", ";", "2>&1"};
    return std::ranges::count(signs, word) > 0 || word.starts_with("2>") ||
           (Path(word).stem() == "*" && is_source_name(word)) ||
           (is_first && (word == "cd" || (word.find('=') != std::string::npos && word.find('/') > word.find('='))));
}

// The sandbox is what keeps a bot in. This tells an honest author why, before the bot fails to find a file.
std::vector<std::string> confined_words(const TomlTable& table, std::string_view key, const Path& folder,
                                        const Path& directory) {
    std::vector<std::string> words = command_words(table, key);
    table.about(key, [&] {
        if (words.size() > max_command_words)
            throw InputError("is over the limit of " + std::to_string(max_command_words) + " words");
        std::size_t bytes = 0;
        for (const std::string& word : words) {
            bytes += word.size() + 1;
            if (bytes > max_command_bytes) throw InputError("is over the limit of " + size_text(max_command_bytes));
            if (word.find('\0') != std::string::npos) throw InputError("cannot hold a NUL");
            if (!table.is_array(key) ? is_shell_syntax(word, &word == words.data())
                                     : word == "&&" || word == "||" || word == "|" || word == ">") {
                throw InputError("no shell runs this; for " + word + R"(, write ["sh", "-c", "…"])");
            }
            const Path path = word.starts_with('-') ? word.substr(word.find('=') + 1) : word;
            if (!path.is_absolute() || !belongs_to_system(path)) {
                refuse_way_out(folder, (directory / path).lexically_normal());
            }
        }
    });
    return words;
}

}  // namespace

bool stays_inside(const Path& folder, const Path& relative) {
    if (relative.is_absolute() || *(relative.lexically_normal() / "x").begin() == "..") return false;
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(folder / relative, error);
    return error ? error == std::errc::filename_too_long : is_within(real, folder);
}

std::string without_folder(std::string message, const Path& folder) {
    if (!folder.has_relative_path()) return message;
    const std::string prefix = shown(folder / "");
    for (std::size_t at = 0; (at = message.find(prefix, at)) != std::string::npos;) message.erase(at, prefix.size());
    return message;
}

bool has_bot_toml(const Path& folder) {
    std::error_code error;
    return std::filesystem::exists(std::filesystem::symlink_status(folder / "bot.toml", error));
}

Entry entry_for_bot_toml(const Path& folder) {
    const Path file = folder / "bot.toml";
    if (std::error_code error; !stays_inside(folder, "bot.toml") || !std::filesystem::is_regular_file(file, error)) {
        throw InputError(shown(file) + " must be a plain file inside the bot's folder");
    }
    const TomlTable table =
        TomlTable::from_text(shown(file), clean_source(read_file(file, TomlTable::max_file_bytes), file));
    check_entrant_keys(table, Writer::author);
    Submission submission{.source = folder};
    const auto own_path = [&](std::string_view /*key*/, const std::string& text) {
        Path path = (submission.directory / text).lexically_normal();
        refuse_way_out(folder, path);
        return path;
    };
    submission.directory =
        table.about("directory", [&, text = table.text("directory")] { return own_path("", text.value_or(".")); });
    const Path& directory = submission.directory;
    Recipe& recipe = submission.recipe;
    recipe.build = confined_words(table, "build", folder, directory);
    recipe.command = confined_words(table, "command", folder, directory);
    if (recipe.command.empty()) table.fail("", R"(there is no "command", such as command = "python3 bot.py")");
    if (recipe.command[0].starts_with("house:") || recipe.command[0] == "console") {
        table.fail("command", "must run a program in the bot's folder");
    }
    if (std::error_code error; recipe.command.size() > 1 && !table.is_array("command")) {
        const Path whole = directory / table.text("command").value();  // A file's name, spaces and all.
        if (stays_inside(folder, whole) && std::filesystem::is_regular_file(folder / whole, error)) {
            recipe.command = {"./" + table.text("command").value()};
        }
    }
    Entry entry{.entrant = {.name = folder.filename()}, .sources = {folder}, .submission = submission};
    read_entrant_keys(table, own_path, entry);
    return entry;
}

}  // namespace arbitro
