#include "referee/tournament/tournament_file.hpp"

#include <fmt/core.h>

#include "brackets/round_robin.hpp"
#include "protocol/text.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/intake/folder.hpp"
#include "referee/entries/intake/staging.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/tournament/calendar_table.hpp"
#include "referee/tournament/secret_list.hpp"

namespace arbitro {
namespace {

const std::vector<std::string_view> rule_keys{
    "length",      "digits",      "repeats",  "move_time", "start_time",         "game_time",
    "max_guesses", "max_replays", "on_fault", "memory",    "max_stalled_phases", "secrets"};
/// These say as much of the format as of the rules, so they may stand at the top of the file too.
const std::vector<std::string_view> format_keys{"games_per_pairing", "playoff_games", "rounds",
                                                "seeding",           "relabel",       "give_up_after",
                                                "exam_games",        "exam_limit",    "exam_time"};

std::vector<std::string_view> with_format_keys(std::vector<std::string_view> keys) {
    keys.insert(keys.end(), format_keys.begin(), format_keys.end());
    return keys;
}

void read_count(const TomlTable& table, std::string_view key, std::int64_t least, std::int64_t most, int& count) {
    count = static_cast<int>(table.number(key, least, most).value_or(count));
}

void read_format_keys(const TomlTable& table, Rules& rules, FormatOptions& options) {
    read_count(table, "games_per_pairing", 1, max_games_per_pairing, options.games_per_pairing);
    read_count(table, "playoff_games", 0, 1'000'000, options.playoff_games);
    read_count(table, "rounds", 1, max_rounds, options.rounds);
    read_count(table, "give_up_after", 0, max_whole_match, rules.give_up_after);
    read_count(table, "exam_games", 1, max_whole_match, options.exam_games);
    read_count(table, "exam_limit", 1, max_exam_limit, rules.exam_limit);
    if (table.has("exam_time")) rules.exam_time = table.parsed("exam_time", parse_duration);
    if (rules.is_exam()) rules.max_guesses = rules.exam_limit;
    options.seeded = table.parsed("seeding", is_listed_seeding).value_or(options.seeded);
    rules.relabel = table.flag("relabel").value_or(rules.relabel);
}

void add_entries(const TomlTable& table, const Path& folder, TournamentSpec& spec, const Context& context) {
    const std::vector<TomlTable> entrants = table.tables("entrant");
    if (entrants.size() > max_entrants)
        table.fail("entrant", "the limit is " + std::to_string(max_entrants) + " entrants");
    for (const TomlTable& entrant : entrants)
        put_under_task(spec.entries.emplace_back(entry_for_table(entrant, folder)), spec.recipes);
    for (const std::string& path : table.texts("entries")) {
        if (std::error_code error;
            !std::filesystem::is_directory(folder / path, error) && !is_entries_archive(folder / path))
            table.fail("entries", "there is no folder or archive " + shown(folder / path));
        add_entries_in(folder / path, spec, context);
    }
}

}  // namespace

void read_rules(const TomlTable& table, Rules& rules, FormatOptions& options) {
    table.allow_only(with_format_keys(rule_keys));
    int length = rules.variant.length();
    read_count(table, "length", Variant::min_length, Code::max_length, length);
    const std::string digits = table.parsed("digits", expand_digits).value_or(rules.variant.digits());
    const bool repeats = table.flag("repeats").value_or(rules.variant.repeats());
    change_board(rules, table.about("digits", [&] { return Variant(length, digits, repeats); }));
    rules.move_time = table.parsed("move_time", parse_duration).value_or(rules.move_time);
    if (table.has("start_time")) rules.start_time = table.parsed("start_time", parse_duration);
    if (table.has("game_time")) rules.game_time = table.parsed("game_time", parse_duration);
    rules.memory_bytes = table.parsed("memory", parse_size).value_or(rules.memory_bytes);
    rules.on_fault = table.parsed("on_fault", parse_on_fault).value_or(rules.on_fault);
    if (rules.is_exam() && table.has("max_guesses")) table.fail("max_guesses", "is called exam_limit in an exam");
    read_count(table, "max_guesses", 1, 10'000, rules.max_guesses);
    read_count(table, "max_replays", 0, 1000, rules.max_replays);
    read_count(table, "max_stalled_phases", 1, 1000, options.max_stalled_phases);
    read_format_keys(table, rules, options);
}

Marking read_marking(const TomlTable& table) {
    table.allow_only({"top", "fault_weight", "scale"});
    Marking marking{.scale = table.pairs("scale")};
    marking.top = table.real("top", 1, 1000).value_or(marking.top);
    marking.fault_weight = table.real("fault_weight", 0, 100).value_or(marking.fault_weight);
    for (const auto& [score, mark] : marking.scale) {
        if (!(score > 0 && score < 1000 && mark >= 0 && mark <= marking.top))
            table.fail("scale", fmt::format("each pair is a score and then its mark, from 0 to the top, which is {}",
                                            marking.top));
    }
    std::ranges::sort(marking.scale);
    const auto out_of_order = [](const auto& better, const auto& worse) {
        return better[0] == worse[0] || better[1] < worse[1];
    };
    if (marking.scale.size() == 1 || std::ranges::adjacent_find(marking.scale, out_of_order) != marking.scale.end())
        table.fail("scale", "needs two different scores or more, and no higher score may earn more than a lower");
    return marking;
}

std::string checked_seed(const std::string& seed) {
    if (seed.empty() || seed.size() > 4096) throw InputError("a seed is 1 to 4096 bytes of text");
    if (find_invalid_utf8(seed) != std::string::npos) throw InputError("a seed must be UTF-8 text");
    return seed;
}

bool is_listed_seeding(const std::string& seeding) {
    if (seeding != "listed" && seeding != "lot") throw InputError(quote(seeding) + " is not one of lot, listed");
    return seeding == "listed";
}

Setup read_setup(const TomlTable& table, std::optional<FormatKind> format) {
    for (const std::string_view key : rule_keys) {
        if (table.has(key)) table.fail(key, "belongs under [rules]");
    }
    table.allow_only(with_format_keys({"name", "format", "seed", "prizes", "rules", "calendar", "entrant", "entries",
                                       "languages", "pseudonyms", "marks", "task", "harness"}));

    Setup setup = default_setup(format.value_or(table.parsed("format", parse_format).value_or(FormatKind::contest)));
    setup.name = table.parsed("name", checked_name).value_or(setup.name);
    setup.pseudonyms = table.flag("pseudonyms").value_or(false);
    setup.seed = table.parsed("seed", checked_seed).value_or("");
    setup.prizes = table.texts("prizes");
    for (const std::string& prize : setup.prizes) {
        if (prize.size() > 1000) table.fail("prizes", "a prize is 1000 bytes at most");
    }
    read_format_keys(table, setup.rules, setup.options);
    if (const auto rules = table.table("rules")) {
        read_rules(*rules, setup.rules, setup.options);
        // One that is given stands, whatever the board.
        if (!rules->has("exam_limit")) read_count(table, "exam_limit", 1, max_exam_limit, setup.rules.exam_limit);
        if (setup.rules.is_exam()) setup.rules.max_guesses = setup.rules.exam_limit;
    }
    if (table.has("marks") && !setup.rules.is_exam()) table.fail("marks", "is for an exam");
    if (const auto marks = table.table("marks")) setup.marking = read_marking(*marks);
    return setup;
}

std::optional<Path> secrets_file_in(const TomlTable& table, const Path& folder) {
    const std::optional<TomlTable> rules = table.table("rules");
    if (!rules || !rules->has("secrets")) return std::nullopt;
    const Path file = std::filesystem::weakly_canonical(std::filesystem::absolute(folder / *rules->text("secrets")));
    for (const Path& given_out : {Path("handout"), Path(table.text("harness").value_or("handout"))}) {
        if (is_within(file, std::filesystem::weakly_canonical(std::filesystem::absolute(folder / given_out))))
            rules->fail("secrets", "it would not stay private in " + shown(given_out) + "; move it out");
    }
    return file;
}

void add_entries_in(const Path& given, TournamentSpec& spec, const Context& context) {
    std::ranges::move(entries_in(given, spec.recipes, context), std::back_inserter(spec.entries));
    spec.hidden.insert(std::filesystem::canonical(given));
}

TournamentSpec read_tournament_file(const Path& file, const Context& context, std::optional<FormatKind> format,
                                    const std::vector<Path>& more_entries) {
    const TomlTable table = TomlTable::read(file);
    const Path folder = std::filesystem::absolute(file).parent_path();
    TournamentSpec spec{.setup = read_setup(table, format),
                        .recipes = Recipes(table.table("languages"), read_task(table, folder)),
                        .hidden = {std::filesystem::absolute(file)}};
    if (const std::optional<Path> secrets = secrets_file_in(table, folder)) {
        read_secret_list(spec.setup.rules, *secrets);
        spec.hidden.insert(*secrets);
    }
    if (const auto calendar = table.table("calendar")) spec.calendar = read_calendar(*calendar);
    add_entries(table, folder, spec, context);
    for (const Path& given : more_entries) add_entries_in(given, spec, context);
    spec.recipes.grant(spec.entries, folder);
    return spec;
}

}  // namespace arbitro
