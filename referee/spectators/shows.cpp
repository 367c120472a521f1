#include "referee/spectators/shows.hpp"

#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <climits>
#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/seats/interruption.hpp"
#include "results/game_lines.hpp"
#include "results/public_files.hpp"

namespace arbitro {
namespace {

constexpr Milliseconds glance_interval{50};
constexpr std::size_t max_games_shown = 12;
constexpr std::size_t max_live_file_bytes = 16 << 20;

/// Throws Interrupted when a stop is requested.
void rest_for(Milliseconds time) {
    pollfd stop{.fd = stop_fd(), .events = POLLIN};
    ::poll(&stop, 1, static_cast<int>(std::min<std::int64_t>(time.count(), INT_MAX)));
    throw_if_stopped();
}

template <typename Work>
std::jthread crew_member(Work work) {
    return std::jthread([work = std::move(work)]() mutable {
        try {
            work();
        } catch (const Interrupted&) {
            return;
        } catch (const std::exception& error) {
            print_note(std::string("the show has stopped: ") + error.what());
        }
    });
}

/// A read that stayed open would keep the referee from emptying the store's write-ahead log. Finished matches do not
/// change, so they can be read later without it.
std::shared_ptr<const Ledger> ledger_at_rest(const Path& folder) {
    auto ledger = std::make_shared<Ledger>(folder, Database::Mode::read);
    ledger->store().commit();
    return ledger;
}

void show_all_results(Stage& stage, const std::shared_ptr<const Ledger>& ledger) {
    auto edition = std::make_shared<Edition>(ledger, ledger->bracket(), Showing::live);
    stage.show_results([&] { return edition; });
}

/// The referee replaces standings.json after each commit, so this changes when the results do.
std::array<std::int64_t, 4> results_mark(const Path& folder) {
    struct stat status {};
    ::stat((folder / standings_file_name).c_str(), &status);
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

void follow_results(Stage& stage, const Path& folder, std::array<std::int64_t, 4> shown_mark) {
    std::string last_complaint;
    for (Milliseconds rest = glance_interval;;) {
        rest_for(std::exchange(rest, glance_interval));
        const auto mark = results_mark(folder);
        if (mark == shown_mark) continue;
        const auto begun = std::chrono::steady_clock::now();
        try {
            show_all_results(stage, ledger_at_rest(folder));
            shown_mark = mark;
        } catch (const std::runtime_error& error) {
            if (std::exchange(last_complaint, error.what()) != error.what()) print_note(last_complaint);
        }
        // However large the tournament, this takes a tenth of one core at most.
        rest += 9 * std::chrono::duration_cast<Milliseconds>(std::chrono::steady_clock::now() - begun);
    }
}

/// Only the keys that are known to be public. No games if the file is missing or unsound.
std::string games_in_play(const Path& folder) try {
    const Json live = parse_json(read_file(folder / "live.json", max_live_file_bytes));
    Json games = Json::array();
    for (const Json& game : live.at("games")) {
        if (games.size() == max_games_shown) break;
        Json& copy = games.emplace_back();
        for (const char* key : {"match", "game", "replay", "players", "guesses", "clues"}) copy[key] = game.at(key);
    }
    return dump(games);
} catch (const std::exception&) {
    return "[]";
}

void pace_game(Stage& stage, const GameLine& line, const Variant& variant, Milliseconds pace) {
    const Json empty_pair = Json::array({Json::array(), Json::array()});
    Json game{{"match", line.match.text()}, {"game", line.game.slot.game}, {"replay", line.game.slot.replay},
              {"players", line.players},    {"guesses", empty_pair},       {"clues", empty_pair}};
    const auto show = [&] {
        stage.show_games("[" + dump(game) + "]");
        rest_for(pace);
    };
    show();
    for (std::size_t round = 0; round < line.game.moves[starter].size(); ++round) {
        for (const Side side : both_sides) {
            if (round >= line.game.moves[side].size()) continue;
            const Move& move = line.game.moves[side][round];
            game["guesses"][side].push_back(variant.is_hit(move.clue) ? Json() : Json(move.guess.text()));
            game["clues"][side].push_back(move.clue.text());
            show();
        }
    }
    rest_for(2 * pace);
}

void pace_match(Stage& stage, const Ledger& ledger, MatchId id, Milliseconds pace) {
    for (const MatchPlan& range : ranges_of(ledger.bracket().find(id)->plan)) {
        std::optional<UnitRecord> unit;
        stage.with_results([&] { unit = ledger.store().get({id, range.first_game}); });
        if (!unit || !unit->result) return;
        for (const GameLine& line : parse_game_lines(unit->games)) {
            pace_game(stage, line, ledger.bracket().setup().rules.variant, pace);
        }
        if (unit->result->ended_by_fault()) return;
    }
}

/// The tournament as far as a paced show has reached. Editions share it, so that it outlives the show's thread.
struct Retelling {
    std::shared_ptr<const Ledger> ledger;
    Bracket reached;
};

std::shared_ptr<Edition> edition_of(const std::shared_ptr<Retelling>& retelling) {
    const std::shared_ptr<const Ledger> ledger(retelling, retelling->ledger.get());
    return retelling->reached.finished() ? std::make_shared<Edition>(ledger, ledger->bracket(), Showing::live)
                                         : std::make_shared<Edition>(ledger, retelling->reached, Showing::held_back);
}

}  // namespace

Crew show_live(Stage& stage, const Path& folder) {
    const auto mark = results_mark(folder);
    show_all_results(stage, ledger_at_rest(folder));
    stage.show_games(games_in_play(folder));
    Crew crew;
    crew.push_back(crew_member([&stage, folder, mark] { follow_results(stage, folder, mark); }));
    crew.push_back(crew_member([&stage, folder] {
        for (;; rest_for(glance_interval)) stage.show_games(games_in_play(folder));
    }));
    return crew;
}

Crew show_paced(Stage& stage, const Path& folder, Milliseconds pace) {
    const std::shared_ptr<const Ledger> ledger = ledger_at_rest(folder);
    if (!ledger->bracket().finished()) {
        throw InputError("--pace shows a finished tournament, and " + shown(folder) +
                         " is not; leave it out to watch live");
    }
    const auto retelling = std::make_shared<Retelling>(Retelling{ledger, Bracket(ledger->bracket().setup())});
    stage.show_results([&] { return edition_of(retelling); });
    Crew crew;
    crew.push_back(crew_member([&stage, retelling, ledger, pace] {
        MatchId next{1, 1};
        ledger->each_finished(next, [&](MatchId id, const Pairing& pairing) {
            if (pairing.walkover) return;
            pace_match(stage, *ledger, id, pace);
            stage.show_results([&] {
                retelling->reached.record(id, *pairing.result);
                return edition_of(retelling);
            });
        });
        stage.show_games("[]");
    }));
    return crew;
}

}  // namespace arbitro
