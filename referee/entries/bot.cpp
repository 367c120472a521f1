#include "referee/entries/bot.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/language.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "bots/house/names.hpp"
#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/entrant_keys.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/intake/folder.hpp"
#include "referee/entries/intake/notebook.hpp"
#include "referee/entries/intake/staging.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/entries/languages/toolchain.hpp"
#include "referee/process/installation.hpp"
#include "referee/process/shebang.hpp"
#include "referee/seats/tape_seat.hpp"

namespace arbitro {
namespace {

namespace fs = std::filesystem;

constexpr Phrase no_such_file{"{} does not exist", "{} no existe"};
constexpr Phrase no_such_house_bot{"there is no house bot {0} (there are {1}){2}",
                                   "no hay ningún bot de la casa llamado {0} (los hay: {1}){2:.0}"};
constexpr Phrase no_command{"the command is empty", "la orden está vacía"};
constexpr Phrase no_such_program{"there is no program {}", "no existe el programa {}"};
constexpr Phrase no_such_program_here{"there is no program {}, in {} or on the PATH",
                                      "no existe el programa {}, ni en {} ni en el PATH"};
constexpr Phrase no_bot_toml{"the folder {} has no bot.toml", "la carpeta {} no tiene bot.toml"};

fs::file_type type_at(const Path& path) {
    std::error_code error;
    return fs::status(path, error).type();
}

/// Absolute, with the links among its folders followed. Its own name stays: a virtual environment's python is a link.
Path located(const Path& directory, const Path& path) {
    std::error_code error;
    const Path whole = fs::absolute(directory / path);
    const Path real = type_at(whole) == fs::file_type::directory
                          ? fs::canonical(whole, error)
                          : fs::canonical(whole.parent_path(), error) / whole.filename();
    return error ? whole.lexically_normal() : real;
}

Path existing(const Path& directory, const std::string& path) {
    Path found = located(directory, path);
    std::error_code error;
    if (!fs::exists(found, error)) throw PhrasedError(no_such_file, shown(found));
    return found;
}

/// A sound executable runs where it lies, with the files beside it, even if it is source too.
bool runs_as_it_is(const Path& file) {
    if (::access(file.c_str(), X_OK) != 0 || is_lone_function(file)) return false;
    const std::optional<Shebang> shebang = shebang_of(file);
    if (!shebang) return !is_source_name(file);
    return shebang->sound && (type_at(shebang->interpreter) == fs::file_type::regular || !usual_recipes().knows(file));
}

Entry house_entry(std::string_view name) {
    const std::vector<std::string_view> names(house_bot_names.begin(), house_bot_names.end());
    if (std::ranges::find(names, name) == names.end()) {
        throw PhrasedError(no_such_house_bot, quote(name), fmt::join(names, ", "), did_you_mean(name, names));
    }
    return {
        .entrant = {.name = std::string(name)},
        .program = {
            {.executable = companion("arbitro-bot"), .command = {"arbitro-bot", std::string(name)}, .trusted = true},
            Program::Kind::house}};
}

Entry tape_entry(const Path& tape) {
    return {.entrant = {.name = tape.stem()}, .program = {{}, Program::Kind::tape, {tape}}, .sources = {tape}};
}

void add_named_file(Entry& entry, const Path& path) {
    const fs::file_type type = type_at(path);
    if (type == fs::file_type::directory && path.has_relative_path()) entry.program.own.push_back(path);
    if (type != fs::file_type::regular) return;
    entry.program.own.push_back(path);
    entry.sources.push_back(path);
    std::error_code error;
    if (const Path real = fs::canonical(path, error); !error && real != path) entry.program.own.push_back(real);
}

Entry command_entry(std::vector<std::string> words, const Path& directory) {
    if (words.empty() || words[0].empty()) throw PhrasedError(no_command);
    Path executable = words[0].find('/') == std::string::npos ? find_on_path(words[0]) : Path();
    if (executable.empty()) executable = located(directory, words[0]);
    if (type_at(executable) != fs::file_type::regular) {
        throw PhrasedError(words[0].starts_with('/') ? no_such_program : no_such_program_here, quote(words[0]),
                           shown(directory));
    }

    Entry entry{.program = {{.executable = executable, .directory = directory}}};
    const bool interpreter = is_installed_tool(executable);
    if (!interpreter) add_named_file(entry, executable);
    if (interpreter && words.size() > 1 && words[1].find_first_of(" =") == std::string::npos &&
        !language_of(words[1]).name.empty()) {
        existing(directory, words[1]);
    }
    for (auto word = words.begin() + 1; word != words.end(); ++word) {
        const std::string value = word->starts_with('-') ? word->substr(word->find('=') + 1) : *word;
        const std::size_t files_before = entry.sources.size();
        if (!value.empty()) add_named_file(entry, located(directory, value));
        if (entry.sources.size() == files_before) entry.arguments.push_back(*word);
        // An absolute path through a linked folder must also be there as it is spelled.
        const Path spelled = Path(value).lexically_normal();
        if (spelled.is_absolute() && type_at(spelled) == fs::file_type::regular &&
            spelled != located(directory, value)) {
            entry.program.own.push_back(spelled);
        }
    }
    entry.entrant.name = name_after(entry.sources.empty() ? executable : entry.sources[0]);
    words[0] = executable;
    entry.program.command = std::move(words);
    return entry;
}

/// The entry at a path, if it plays from a copy: a folder with a bot.toml, source, or a program that cannot run as it
/// is.
std::optional<Entry> copied_entry(const Path& path) {
    if (type_at(path) == fs::file_type::directory && has_bot_toml(path)) return entry_for_bot_toml(path);
    if (type_at(path) != fs::file_type::regular) return std::nullopt;
    if (path.filename() == "bot.toml") return entry_for_bot_toml(path.parent_path());
    if (runs_as_it_is(path)) return std::nullopt;
    if (is_program(path) && !usual_recipes().knows(path)) return entry_for_program(path);
    return is_source_name(path) ? std::optional(usual_recipes().entry_for(path)) : std::nullopt;
}

Entry entry_for_words(std::vector<std::string> words, const Path& directory) {
    const bool is_path = !words.empty() && !words[0].empty() &&
                         (words[0].find('/') != std::string::npos || find_on_path(words[0]).empty());
    std::optional<Entry> entry = is_path ? copied_entry(located(directory, words[0])) : std::nullopt;
    if (!entry) return command_entry(std::move(words), directory);
    entry->arguments.assign(words.begin() + 1, words.end());
    if (entry->arguments.empty()) return std::move(*entry);
    std::vector<std::string>& command = entry->submission.value().recipe.command;
    if (is_tape(command[0])) throw InputError(quote(words[0]) + " is a tape, which takes no arguments");
    command.insert(command.end(), words.begin() + 1, words.end());
    const std::string name = printable(fmt::format("{} {}", entry->entrant.name, fmt::join(entry->arguments, " ")));
    if (name.size() <= max_name_bytes) entry->entrant.name = name;
    return std::move(*entry);
}

/// For a command whose directory nobody chose. Naming that, as "java -cp . Bot" does, is no grant of all in it.
void narrow_down(Program& program) {
    if (program.directory.empty()) return;
    program.narrow = true;
    std::erase_if(program.own, [&](const Path& named) { return is_within(program.directory, named); });
}

Entry unchecked_entry_for(std::string_view bot, const Path& directory) {
    if (bot.starts_with("house:")) return house_entry(bot.substr(6));
    if (bot == "console") return {.entrant = {.name = "console"}, .program = {{}, Program::Kind::console}};
    const Path path = located(directory, bot);
    if (type_at(path) == fs::file_type::directory && !bot.empty()) {
        if (has_bot_toml(path)) return entry_for_bot_toml(path);
        if (find_on_path(std::string(bot)).empty()) throw PhrasedError(no_bot_toml, shown(path));
    }
    if (type_at(path) != fs::file_type::regular) return entry_for_words(split_words(bot), directory);
    if (is_entries_archive(path) || is_notebook(path) || extension_of(path) == "jar")
        return entry_for_handed_in(path, path.filename(), usual_recipes());
    return is_tape(path) ? tape_entry(path) : entry_for_words({path}, directory);
}

/// Whether the text before a '=' looks like the start of a command line: "python3 bot.py -d", "./bot depth".
bool starts_command_line(std::string_view head) {
    const std::size_t space = head.find_first_of(" \t");
    if (space == std::string_view::npos) return false;
    const std::string_view rest = trim(head.substr(space));
    return head.find(" -") != std::string_view::npos || head.substr(0, space).find('/') != std::string_view::npos ||
           type_at(rest.substr(0, rest.find(' '))) == fs::file_type::regular;
}

}  // namespace

Entry entry_for(std::string_view bot, const Path& directory) {
    Entry entry = unchecked_entry_for(bot, located(directory, "."));
    narrow_down(entry.program);
    if (entry.program.kind == Program::Kind::tape) check_tape(entry.program.tape);
    entry.entrant.name = checked_name(printable(entry.entrant.name));
    return entry;
}

// A '=' may end the name, or be the bot's own. The likelier reading goes first, and the other if that is no BOT.
Entry entry_for_argument(std::string_view text, const Setup& setup) {
    const auto read = [&](std::size_t equals) {
        Entry entry = entry_for(text.substr(equals + 1), fs::current_path());
        if (equals != std::string_view::npos) entry.entrant.name = checked_name(text.substr(0, equals));
        entry.origin = {"--bot"};
        return entry;
    };
    const std::size_t first = text.find('=');
    if (first == std::string_view::npos) return read(first);
    for (std::size_t equals = text.rfind('='); equals > first; equals = text.rfind('=', equals - 1)) {
        if (setup.entrant_named(composed(std::string(text.substr(0, equals)))) != nobody) return read(equals);
    }
    const std::string head(text.substr(0, first));
    const bool bots_own = setup.entrant_named(composed(head)) == nobody &&
                          (fs::exists(fs::file_status(type_at(text))) || starts_command_line(head));
    try {
        return read(bots_own ? std::string_view::npos : first);
    } catch (const InputError& likelier) {
        try {
            return read(bots_own ? first : std::string_view::npos);
        } catch (const InputError&) {
            throw likelier;
        }
    }
}

Entry entry_for_table(const TomlTable& table, const Path& folder) {
    check_entrant_keys(table, Writer::organiser);
    if (!table.has("name")) table.fail("", R"(this entrant has no "name")");
    const std::string directory_text = table.text("directory").value_or(".");
    const Path directory = table.about("directory", [&] { return existing(folder, directory_text); });
    if (type_at(directory) != fs::file_type::directory) table.fail("directory", shown(directory) + " is not a folder");

    if (!table.has("command") && !(table.has("directory") && has_bot_toml(directory))) {
        table.fail("", R"(this entrant has no "command")");
    }
    const std::vector<std::string> words =
        table.has("command") ? table.texts("command") : std::vector<std::string>{"."};
    Entry entry = table.about("command", [&] {
        return words.size() == 1 && (!table.is_array("command") || words[0].find(' ') == std::string::npos)
                   ? unchecked_entry_for(words[0], directory)
                   : entry_for_words(words, directory);
    });
    if (!table.has("directory")) narrow_down(entry.program);
    entry.origin = {table.place("name"), true};
    entry.entrant.name = *table.parsed("name", checked_name);
    const auto find = [&](std::string_view key, const std::string& path) {
        return existing(key == "read" ? folder : directory, path);
    };
    read_entrant_keys(table, find, entry);
    if (entry.program.tape.backup.is_absolute()) entry.sources.push_back(entry.program.tape.backup);
    if (entry.program.kind == Program::Kind::tape) table.about("", [&] { check_tape(entry.program.tape); });
    return entry;
}

}  // namespace arbitro
