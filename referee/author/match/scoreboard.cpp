#include "referee/author/match/scoreboard.hpp"

#include "results/game_lines.hpp"

namespace arbitro::head_to_head {

void Scoreboard::add(const UnitRecord& record) {
    std::size_t& read = bytes_read_[record.id.first_game];
    if (record.games.size() <= read) return;
    for (const GameLine& line : parse_game_lines(std::string_view(record.games).substr(read))) {
        const GameRecord& game = line.game;
        const Side first_bot = game.slot.side_of(0);
        if (game.outcome == Outcome::forfeit) {
            early_forfeits_[game.slot.game] = {
                record.id, game.slot.game, {game.faults[first_bot], game.faults[other(first_bot)]}};
            continue;
        }
        const std::optional<Side> winner = game.winner(OnFault::disqualify);
        const Count count = !winner ? &Score::ties : winner == first_bot ? &Score::wins : &Score::losses;
        ++(played_.*count);
        early_[game.slot.game] = count;
    }
    read = record.games.size();
    advance();
}

void Scoreboard::advance() {
    while (verdict_ == Sprt::Verdict::undecided && !forfeit_) {
        const int due = static_cast<int>(in_order_.games()) + 1;
        if (early_forfeits_.contains(due)) forfeit_ = early_forfeits_[due];
        const auto game = early_.extract(due);
        if (!game) return;
        ++(in_order_.*game.mapped());
        if (game.mapped() == &Score::losses && first_losses_.size() < losses_kept) first_losses_.push_back(due);
        if (sprt_) verdict_ = sprt_->verdict(in_order_);
    }
}

}  // namespace arbitro::head_to_head
