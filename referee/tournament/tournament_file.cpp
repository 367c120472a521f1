#include "referee/tournament/tournament_file.hpp"

#include "protocol/text.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/folder.hpp"
#include "referee/tournament/calendar_table.hpp"

namespace arbitro {
namespace {

const std::vector<std::string_view> rule_keys{
    "length",      "digits",   "repeats", "move_time",          "start_time",        "max_guesses",
    "max_replays", "on_fault", "memory",  "max_stalled_phases", "games_per_pairing", "playoff_games"};

void read_count(const TomlTable& table, std::string_view key, std::int64_t least, std::int64_t most, int& count) {
    count = static_cast<int>(table.number(key, least, most).value_or(count));
}

/// These two say as much of the format as of the rules, so they may stand at the top of the file too.
void read_match_lengths(const TomlTable& table, Rules& rules) {
    read_count(table, "games_per_pairing", 1, max_games_per_pairing, rules.games_per_pairing);
    read_count(table, "playoff_games", 0, 1'000'000, rules.playoff_games);
}

void read_rules(const TomlTable& table, Rules& rules) {
    table.allow_only(rule_keys);
    int length = rules.variant.length();
    read_count(table, "length", Variant::min_length, Code::max_length, length);
    const std::string digits = table.parsed("digits", expand_digits).value_or(rules.variant.digits());
    const bool repeats = table.flag("repeats").value_or(false);
    rules.variant = table.about("digits", [&] { return Variant(length, digits, repeats); });
    rules.move_time = table.parsed("move_time", parse_duration).value_or(rules.move_time);
    rules.start_time = table.parsed("start_time", parse_duration);
    rules.memory_bytes = table.parsed("memory", parse_size).value_or(rules.memory_bytes);
    rules.on_fault = table.parsed("on_fault", parse_on_fault).value_or(rules.on_fault);
    read_count(table, "max_guesses", 1, 10'000, rules.max_guesses);
    read_count(table, "max_replays", 0, 1000, rules.max_replays);
    read_count(table, "max_stalled_phases", 1, 1000, rules.max_stalled_phases);
    read_match_lengths(table, rules);
}

void add_entries(const TomlTable& table, const Path& folder, TournamentSpec& spec, Observer& observer) {
    const std::vector<TomlTable> entrants = table.tables("entrant");
    if (entrants.size() > max_entrants)
        table.fail("entrant", "the limit is " + std::to_string(max_entrants) + " entrants");
    for (const TomlTable& entrant : entrants) spec.entries.push_back(entry_for_table(entrant, folder));
    for (const std::string& path : table.texts("entries")) {
        std::error_code error;
        const Path entries = std::filesystem::canonical(folder / path, error);
        if (!std::filesystem::is_directory(entries, error))
            table.fail("entries", "there is no folder " + shown(folder / path));
        for (Entry& entry : entries_in(entries, table.table("languages"), observer))
            spec.entries.push_back(std::move(entry));
        spec.hidden.insert(entries);
    }
}

}  // namespace

std::string checked_seed(const std::string& seed) {
    if (seed.empty() || seed.size() > 4096) throw InputError("a seed is 1 to 4096 bytes of text");
    if (find_invalid_utf8(seed) != std::string::npos) throw InputError("a seed must be UTF-8 text");
    return seed;
}

TournamentSpec read_tournament_file(const Path& file, Observer& observer) {
    const TomlTable table = TomlTable::read(file);
    for (const std::string_view key : rule_keys) {
        if (table.has(key) && key != "games_per_pairing" && key != "playoff_games")
            table.fail(key, "belongs under [rules]");
    }
    table.allow_only({"name", "format", "seed", "prizes", "rules", "calendar", "entrant", "entries", "languages",
                      "games_per_pairing", "playoff_games"});

    TournamentSpec spec{.hidden = {std::filesystem::absolute(file)}};
    Setup& setup = spec.setup;
    setup.name = table.parsed("name", checked_name).value_or(setup.name);
    setup.format = table.parsed("format", parse_format).value_or(setup.format);
    setup.seed = table.parsed("seed", checked_seed).value_or("");
    setup.prizes = table.texts("prizes");
    for (const std::string& prize : setup.prizes) {
        if (prize.size() > 1000) table.fail("prizes", "a prize is 1000 bytes at most");
    }
    read_match_lengths(table, setup.rules);
    if (const auto rules = table.table("rules")) read_rules(*rules, setup.rules);
    if (const auto calendar = table.table("calendar")) spec.calendar = read_calendar(*calendar);
    add_entries(table, std::filesystem::absolute(file).parent_path(), spec, observer);
    return spec;
}

}  // namespace arbitro
