#include "referee/web/feeds.hpp"

#include <sys/stat.h>

#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"
#include "results/game_lines.hpp"
#include "results/public_files.hpp"
#include "results/site/live_match.hpp"
#include "results/site/sign_of_play.hpp"

namespace arbitro {
namespace {

constexpr Milliseconds glance_interval{50};
constexpr int paces_after_a_verdict = 3;
constexpr std::size_t max_games_shown = 12;
constexpr std::size_t max_live_file_bytes = 16 << 20;

/// A read that stayed open would keep the referee from emptying the store's write-ahead log. Finished matches do not
/// change, so they can be read later without it.
std::shared_ptr<const Ledger> ledger_at_rest(const Path& folder) {
    auto ledger = std::make_shared<Ledger>(folder, Database::Mode::read);
    ledger->store().commit();
    return ledger;
}

/// It changes when the results do, since the referee replaces standings.json after each commit, and when a referee
/// comes or goes.
struct ResultsMark {
    bool playing;
    std::array<std::int64_t, 4> standings_file{};

    explicit ResultsMark(const Path& folder) : playing(has_sign_of_play(folder)) {
        struct stat status {};
        ::stat((folder / standings_file_name).c_str(), &status);
        standings_file = {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_mtim.tv_sec,
                          status.st_mtim.tv_nsec};
    }

    friend bool operator==(const ResultsMark&, const ResultsMark&) = default;
};

void show_all_results(LiveSite& site, const Path& folder, const ResultsMark& mark) {
    const std::shared_ptr<const Ledger> ledger = ledger_at_rest(folder);
    auto snapshot =
        std::make_shared<SiteSnapshot>(ledger, ledger->bracket(), mark.playing ? Showing::live : Showing::idle);
    site.show_results([&] { return snapshot; });
}

void follow_results(LiveSite& site, const Path& folder, ResultsMark shown_mark, const Context& context) {
    for (Milliseconds rest = glance_interval;;) {
        sleep_for(std::exchange(rest, glance_interval), context.stop);
        const ResultsMark mark(folder);
        if (mark == shown_mark) continue;
        const auto begun = std::chrono::steady_clock::now();
        try {
            show_all_results(site, folder, mark);
            shown_mark = mark;
        } catch (const std::runtime_error& error) {
            context.observer.note_once(error.what());
        }
        // However large the tournament, this takes a tenth of one core at most.
        rest += 9 * std::chrono::duration_cast<Milliseconds>(std::chrono::steady_clock::now() - begun);
    }
}

/// Only the keys that are known to be public. No games if the file is missing or unsound, or has outlived its referee.
std::string games_in_play(const Path& folder) try {
    if (!has_sign_of_play(folder)) return "[]";
    const Json live = parse_json(read_file(folder / "live.json", max_live_file_bytes));
    Json games = Json::array();
    for (const Json& game : live.at("games")) {
        if (games.size() == max_games_shown) break;
        Json& copy = games.emplace_back();
        for (const char* key :
             {"match", "game", "replay", "players", "guesses", "clues", "first_game", "score", "finished"})
            copy[key] = game.at(key);
    }
    return dump(games);
} catch (const std::exception&) {
    return "[]";
}

void pace_game(LiveSite& site, LiveMatch& match, const GameRecord& game, Milliseconds pace,
               const std::stop_token& stop) {
    const auto show = [&](int paces) {
        site.show_games("[" + dump(match.json()) + "]");
        sleep_for(paces * pace, stop);
    };
    GameRecord so_far{.slot = game.slot};
    for (std::size_t move = 0; move < game.moves[starter].size() + game.moves[second].size(); ++move) {
        match.moved(so_far);
        show(1);
        so_far.moves[move % 2].push_back(game.moves[move % 2].at(move / 2));
    }
    match.ended(game);
    show(paces_after_a_verdict);
}

void pace_match(LiveSite& site, const Ledger& ledger, MatchId id, Milliseconds pace, const std::stop_token& stop) {
    const Bracket& bracket = ledger.bracket();
    const Pairing& pairing = *bracket.find(id);
    if (pairing.involves(nobody)) return;
    LiveMatch match(bracket.setup().rules, id,
                    {bracket.name_of(pairing.players[0]), bracket.name_of(pairing.players[1])}, 1);
    for (const MatchPlan& range : ranges_of(pairing.plan)) {
        std::optional<UnitRecord> unit;
        site.with_results([&] { unit = ledger.store().get({id, range.first_game}); });
        if (!unit || !unit->result) return;
        for (const GameLine& line : parse_game_lines(unit->games)) pace_game(site, match, line.game, pace, stop);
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
    const ResultsMark mark(folder);
    show_all_results(site, folder, mark);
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
            sleep_for(paces_after_a_verdict * pace, stop);
        });
        site.show_games("[]");
    });
}

}  // namespace arbitro
