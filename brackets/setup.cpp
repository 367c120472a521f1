#include "brackets/setup.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

constexpr std::array formats{&contest_traits,  &knockout_traits, &league_traits,
                             &gauntlet_traits, &swiss_traits,    &exam_traits};
constexpr std::array<std::string_view, 2> on_fault_names{"disqualify", "forfeit_game"};
constexpr std::array<std::string_view, 4> ruling_names{"add", "replace", "withdraw", "rematch"};

std::size_t index_among(std::span<const std::string_view> names, std::string_view name) {
    std::string choices;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] == name) return i;
        (choices += i == 0 ? "" : ", ") += names[i];
    }
    throw InputError(quote(name) + " is not one of " + choices);
}

}  // namespace

std::vector<std::string_view> format_names() {
    std::vector<std::string_view> names(formats.size());
    std::ranges::transform(formats, names.begin(), &FormatTraits::name);
    return names;
}

std::string_view name_of(FormatKind format) {
    return formats[static_cast<std::size_t>(format)]->name;
}

FormatKind parse_format(std::string_view name) {
    return static_cast<FormatKind>(index_among(format_names(), name));
}

std::string_view name_of(OnFault on_fault) {
    return on_fault_names[static_cast<std::size_t>(on_fault)];
}

OnFault parse_on_fault(std::string_view name) {
    return static_cast<OnFault>(index_among(on_fault_names, name));
}

std::string_view name_of(RulingKind kind) {
    return ruling_names[static_cast<std::size_t>(kind)];
}

RulingKind parse_ruling_kind(std::string_view name) {
    return static_cast<RulingKind>(index_among(ruling_names, name));
}

const FormatTraits& Setup::traits() const {
    return *formats[static_cast<std::size_t>(format)];
}

EntrantId Setup::entrant_named(std::string_view wanted) const {
    const auto first = entrants.begin() + (examiner() == 0 && !entrants.empty() ? 1 : 0);
    auto found = std::ranges::find(first, entrants.end(), wanted, &Entrant::name);
    if (found == entrants.end()) found = std::ranges::find(first, entrants.end(), wanted, &Entrant::private_name);
    return found == entrants.end() ? nobody : static_cast<EntrantId>(found - entrants.begin());
}

Rules default_rules(FormatKind format) {
    if (format != FormatKind::exam) return {.relabel = format != FormatKind::contest};
    return {.move_time = std::chrono::seconds(30),
            .max_guesses = 15,
            .on_fault = OnFault::forfeit_game,
            .give_up_after = 5,
            .exam_limit = 15,
            .exam_time = std::chrono::minutes(5)};
}

// A large board has room for a plain method: a guess for each symbol, and then a few for each place.
void change_board(Rules& rules, const Variant& variant) {
    const auto limit_for = [](const Variant& board) {
        return board.is_small() ? 15 : (board.symbols() + 4 * board.length() + 4) / 5 * 5;
    };
    if (rules.exam_limit == limit_for(rules.variant)) rules.max_guesses = rules.exam_limit = limit_for(variant);
    rules.variant = variant;
}

Setup default_setup(FormatKind format) {
    return {.name = std::string(default_tournament_name),
            .format = format,
            .rules = default_rules(format),
            .options = {.exam_games = format == FormatKind::exam ? usual_exam_games : 0}};
}

std::string play_seed(const Setup& setup) {
    std::string seed = setup.seed;
    for (const Ruling& ruling : setup.rulings) seed += "\nruling " + ruling.salt;
    return seed;
}

std::string exam_seed(const Setup& setup, EntrantId entrant, MatchId match) {
    std::string seed = setup.seed;
    std::string latest = seed;
    for (const Ruling& ruling : setup.rulings) {
        seed += "\nruling " + ruling.salt;
        if (ruling.new_secrets &&
            (ruling.match ? ruling.match == match : ruling.entrant == setup.entrants[entrant].name))
            latest = seed;
    }
    return latest;
}

}  // namespace arbitro
