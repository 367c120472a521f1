#include "bots/solver/players.hpp"

#include <map>

#include "bots/house/names.hpp"
#include "bots/solver/large/searcher.hpp"
#include "bots/solver/race_book.hpp"
#include "bots/solver/strategy.hpp"
#include "bots/solver/symmetry.hpp"

namespace arbitro::solver {
namespace {

/// Guesses a random code among those that fit every clue so far.
class ConsistentBot : public sdk::Bot {
public:
    explicit ConsistentBot(const Space& space) : space_(space), left_(space) {}

    Code choose_guess(const sdk::Position& position, Random& random) override {
        if (position.mine.empty()) {
            left_ = Fitting(space_);
        } else {
            left_.add(position.mine.back());
        }
        return left_[random.below(left_.or_throw().size())];
    }

private:
    const Space& space_;
    Fitting left_;
};

/// Plays one fixed strategy behind a relabelling that is new in each game. The strategy never sees the relabelling,
/// so what it chose in one game serves in all the later ones.
class StrategyBot : public sdk::Bot {
public:
    StrategyBot(const Space& space, Strategy strategy) : space_(space), strategy_(std::move(strategy)) {}

    void begin_game(Random& random) override { relabelling_ = Relabelling::draw(space_.variant(), random); }

    Code choose_guess(const sdk::Position& position, Random& /*random*/) override {
        history_.clear();
        Known* known = &opening_;
        for (const Turn& turn : position.mine) {
            history_.push_back({known->guess, turn.clue});
            known = &known->after[turn.clue];
        }
        if (known->guess.length() == 0) {
            known->guess = strategy_(Fitting(space_, history_).or_throw().words(), history_).code();
        }
        return space_.variant().spelled(relabelling_(known->guess));
    }

private:
    struct Known {
        Code guess;
        std::map<Clue, Known> after;
    };

    const Space& space_;
    Strategy strategy_;
    Relabelling relabelling_;
    Known opening_;
    std::vector<Turn> history_;
};

/// Keeps count of the opponent's codes left, and plays behind a relabelling as StrategyBot does.
class RacerBot : public sdk::Bot {
public:
    explicit RacerBot(const Space& space) : space_(space), racer_(space) {}

    void begin_game(Random& random) override {
        relabelling_ = Relabelling::draw(space_.variant(), random);
        history_.clear();
        known_ = &opening_;
    }

    Code choose_guess(const sdk::Position& position, Random& /*random*/) override {
        if (!position.mine.empty()) {
            const Clue clue = position.mine.back().clue;
            history_.push_back({known_->move.guesses[choice_], clue});
            known_ = &known_->after[{choice_, clue}];
        }
        RaceMove& move = known_->move;
        if (move.guesses.empty()) move = racer_.move(Fitting(space_, history_).or_throw().words(), history_);
        choice_ = move.guesses.size() == 1 ? 0 : move.choice[situation_of(position.side, opponents_stage(position))];
        return space_.variant().spelled(relabelling_(move.guesses[choice_]));
    }

private:
    struct Known {
        RaceMove move;
        std::map<std::pair<int, Clue>, Known> after;
    };

    int opponents_stage(const sdk::Position& position) const {
        return stage_of(position.last_chance() ? 0 : Fitting(space_, position.theirs).size());
    }

    const Space& space_;
    Racer racer_;
    Relabelling relabelling_;
    Known opening_;
    Known* known_ = &opening_;
    int choice_ = 0;
    std::vector<Turn> history_;
};

/// One of those, with a space of its own.
class BotWithSpace : public sdk::Bot {
public:
    BotWithSpace(const Variant& variant, std::string_view name) : space_(variant), bot_(house_bot(space_, name)) {}

    void begin_game(Random& random) override { bot_->begin_game(random); }
    Code choose_guess(const sdk::Position& position, Random& random) override {
        return bot_->choose_guess(position, random);
    }

private:
    Space space_;
    std::unique_ptr<sdk::Bot> bot_;
};

}  // namespace

std::unique_ptr<sdk::Bot> house_bot(const Variant& variant, std::string_view name) {
    if (variant.is_small()) return std::make_unique<BotWithSpace>(variant, name);
    if (!plays_every_board(name)) variant.require_small("house:" + std::string(name));
    return std::make_unique<Searcher>(variant, name == "deep");
}

std::unique_ptr<sdk::Bot> bot_for(const Space& space, Strategy strategy) {
    return std::make_unique<StrategyBot>(space, std::move(strategy));
}

std::unique_ptr<sdk::Bot> house_bot(const Space& space, std::string_view name) {
    if (name == "consistent") return std::make_unique<ConsistentBot>(space);
    if (name == "racer") return std::make_unique<RacerBot>(space);
    return bot_for(space, strategy_named(space, name));
}

}  // namespace arbitro::solver
