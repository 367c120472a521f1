#include "referee/web/feeds.hpp"

#include <sys/stat.h>

#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"
#include "results/game_lines.hpp"
#include "results/public_files.hpp"

namespace arbitro {
namespace {

constexpr Milliseconds glance_interval{50};
constexpr std::size_t max_games_shown = 12;
constexpr std::size_t max_live_file_bytes = 16 << 20;

/// A read that stayed open would keep the referee from emptying the store's write-ahead log. Finished matches do not
/// change, so they can be read later without it.
std::shared_ptr<const Ledger> ledger_at_rest(const Path& folder) {
    auto ledger = std::make_shared<Ledger>(folder, Database::Mode::read);
    ledger->store().commit();
    return ledger;
}

void show_all_results(LiveSite& site, const std::shared_ptr<const Ledger>& ledger) {
    auto snapshot = std::make_shared<SiteSnapshot>(ledger, ledger->bracket(), Showing::live);
    site.show_results([&] { return snapshot; });
}

/// The referee replaces standings.json after each commit, so this changes when the results do.
std::array<std::int64_t, 4> results_mark(const Path& folder) {
    struct stat status {};
    ::stat((folder / standings_file_name).c_str(), &status);
    return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

void follow_results(LiveSite& site, const Path& folder, std::array<std::int64_t, 4> shown_mark,
                    const Context& context) {
    for (Milliseconds rest = glance_interval;;) {
        sleep_for(std::exchange(rest, glance_interval), context.stop);
        const auto mark = results_mark(folder);
        if (mark == shown_mark) continue;
        const auto begun = std::chrono::steady_clock::now();
        try {
            show_all_results(site, ledger_at_rest(folder));
            shown_mark = mark;
        } catch (const std::runtime_error& error) {
            context.observer.note_once(error.what());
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

void pace_game(LiveSite& site, const GameLine& line, const Variant& variant, Milliseconds pace,
               const std::stop_token& stop) {
    LiveGame game{line.match, line.players, line.game.slot};
    if (game.slot.player(starter) != 0) std::swap(game.players[0], game.players[1]);
    const auto show = [&] {
        site.show_games("[" + dump(game.json(variant)) + "]");
        sleep_for(pace, stop);
    };
    show();
    for (std::size_t round = 0; round < line.game.moves[starter].size(); ++round) {
        for (const Side side : both_sides) {
            if (round >= line.game.moves[side].size()) continue;
            game.moves[side].push_back(line.game.moves[side][round]);
            show();
        }
    }
    sleep_for(2 * pace, stop);
}

void pace_match(LiveSite& site, const Ledger& ledger, MatchId id, Milliseconds pace, const std::stop_token& stop) {
    for (const MatchPlan& range : ranges_of(ledger.bracket().find(id)->plan)) {
        std::optional<UnitRecord> unit;
        site.with_results([&] { unit = ledger.store().get({id, range.first_game}); });
        if (!unit || !unit->result) return;
        for (const GameLine& line : parse_game_lines(unit->games)) {
            pace_game(site, line, ledger.bracket().setup().rules.variant, pace, stop);
        }
        if (unit->result->ended_by_fault()) return;
    }
}

/// The tournament as far as a paced show has reached. Snapshots share it, so that it outlives the show's thread.
struct PacedState {
    std::shared_ptr<const Ledger> ledger;
    Bracket reached;
};

std::shared_ptr<SiteSnapshot> snapshot_of(const std::shared_ptr<PacedState>& paced) {
    const std::shared_ptr<const Ledger> ledger(paced, paced->ledger.get());
    return paced->reached.finished() ? std::make_shared<SiteSnapshot>(ledger, ledger->bracket(), Showing::live)
                                     : std::make_shared<SiteSnapshot>(ledger, paced->reached, Showing::held_back);
}

}  // namespace

void show_live(LiveSite& site, const Path& folder, ThreadPool& pool, Observer& observer) {
    const auto mark = results_mark(folder);
    show_all_results(site, ledger_at_rest(folder));
    site.show_games(games_in_play(folder));
    const Context context{pool.token(), observer};
    pool.start([&site, folder, mark, context] { follow_results(site, folder, mark, context); });
    pool.start([&site, folder, context] {
        for (;; sleep_for(glance_interval, context.stop)) site.show_games(games_in_play(folder));
    });
}

void show_paced(LiveSite& site, const Path& folder, Milliseconds pace, ThreadPool& pool) {
    const std::shared_ptr<const Ledger> ledger = ledger_at_rest(folder);
    if (!ledger->bracket().finished()) {
        throw InputError("--pace shows a finished tournament, and " + shown(folder) +
                         " is not; leave it out to watch live");
    }
    const auto paced = std::make_shared<PacedState>(PacedState{ledger, Bracket(ledger->bracket().setup())});
    site.show_results([&] { return snapshot_of(paced); });
    pool.start([&site, paced, ledger, pace, stop = pool.token()] {
        MatchId next{1, 1};
        ledger->each_finished(next, [&](MatchId id, const Pairing& pairing) {
            if (pairing.walkover) return;
            pace_match(site, *ledger, id, pace, stop);
            site.show_results([&] {
                paced->reached.record(id, *pairing.result);
                return snapshot_of(paced);
            });
        });
        site.show_games("[]");
    });
}

}  // namespace arbitro
