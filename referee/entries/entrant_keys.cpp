#include "referee/entries/entrant_keys.hpp"

#include <algorithm>

#include "protocol/text.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/source_text.hpp"

namespace arbitro {
namespace {

/// A key that a table has, on its way into an entry.
struct Given {
    const TomlTable& table;
    std::string_view key;
    const std::function<Path(std::string_view, const std::string&)>& find;
    Entrant& entrant;
    Program& program;

    std::string text() const { return *table.text(key); }
    bool flag() const { return *table.flag(key); }
    Path path(const std::string& given) const {
        return table.about(key, [&] { return find(key, given); });
    }
    /// A blank one counts as left out.
    template <typename Name>
    void name_into(Name& name) const {
        if (!trim(text()).empty()) name = *table.parsed(key, checked_name);
    }
};

struct EntrantKey {
    std::string_view name;
    void (*read)(const Given&) = nullptr;
    std::optional<Writer> only_by;
    bool for_tapes = false;
};

constexpr auto entrant_keys = std::to_array<EntrantKey>({
    {"name", [](const Given& it) { it.name_into(it.entrant.name); }},
    {"author", [](const Given& it) { it.name_into(it.entrant.author); }},
    {"command"},
    {"build", nullptr, Writer::author},
    {"directory"},
    {"terminal", [](const Given& it) { it.program.terminal = it.flag(); }},
    {"exhibition", [](const Given& it) { it.entrant.exhibition = it.flag(); }},
    {"read",
     [](const Given& it) {
         for (const std::string& path : it.table.texts(it.key)) it.program.granted.push_back(it.path(path));
     },
     Writer::organiser},
    {"environment", [](const Given& it) { it.program.environment = variables_in(it.table); }, Writer::organiser},
    {"backup", [](const Given& it) { it.program.tape.backup = it.path(it.text()); }, {}, true},
    {"rom", [](const Given& it) { it.program.tape.rom = it.path(it.text()); }, {}, true},
    {"start_keys", [](const Given& it) { it.program.tape.start_keys = it.text(); }, {}, true},
    {"clue_style", [](const Given& it) { it.program.tape.clue_style = it.text(); }, {}, true},
});

}  // namespace

void check_entrant_keys(const TomlTable& table, Writer writer) {
    std::vector<std::string_view> allowed;
    std::vector<std::string_view> withheld{"rules", "move_time", "start_time", "build_time", "memory", "sandbox"};
    for (const EntrantKey& key : entrant_keys)
        (key.only_by.value_or(writer) == writer ? allowed : withheld).push_back(key.name);
    for (const std::string_view key : withheld) {
        if (writer == Writer::author && table.has(key))
            table.fail(key, "is for the organiser to set, and not for a bot.toml");
    }
    table.allow_only(allowed);
}

void read_entrant_keys(const TomlTable& table, const std::function<Path(std::string_view, const std::string&)>& find,
                       Entry& entry) {
    const bool tape =
        entry.submission ? is_tape(entry.submission->recipe.command[0]) : entry.program.kind == Program::Kind::tape;
    for (const EntrantKey& key : entrant_keys) {
        if (key.read == nullptr || !table.has(key.name)) continue;
        if (key.for_tapes && !tape) table.fail(key.name, "is for a tape only");
        key.read({table, key.name, find, entry.entrant, entry.program});
    }
}

std::vector<std::string> variables_in(const TomlTable& table) {
    const std::optional<TomlTable> given = table.table("environment");
    if (!given) return {};
    std::vector<std::string> variables;
    for (const std::string& name : given->keys()) {
        const auto in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
        if (name.empty() || !std::ranges::all_of(name, in_name)) given->fail(name, "is not the name of a variable");
        if (name.starts_with("ARBITRO_")) given->fail(name, "is for arbitro to set");
        variables.push_back(name + '=' + given->text(name).value());
        if (variables.back().find('\0') != std::string::npos) given->fail(name, "cannot hold a NUL");
    }
    return variables;
}

}  // namespace arbitro
