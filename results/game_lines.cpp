#include "results/game_lines.hpp"

#include <algorithm>
#include <bitset>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"
#include "protocol/messages.hpp"
#include "protocol/text.hpp"
#include "results/json.hpp"

namespace arbitro {
namespace {

void print_integer(std::int64_t number, std::string& out) {
    std::array<char, 20> digits;
    out.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void print_milliseconds(std::int64_t microseconds, std::string& out) {
    print_integer(microseconds / 1000, out);
    out += '.';
    for (const int unit : {100, 10, 1}) out += static_cast<char>('0' + microseconds / unit % 10);
}

void print_plain_string(std::string_view text, std::string& out) {
    ((out += '"') += text) += '"';
}

template <typename Print>
void print_moves(std::string_view key, const GameRecord& game, std::string& out, Print print) {
    out += key;
    for (const Side side : both_sides) {
        out += side == starter ? "[[" : "],[";
        for (const Move& move : game.moves[side]) {
            if (&move != game.moves[side].data()) out += ',';
            print(move);
        }
    }
    out += "]]";
}

Side side_named(const GameLine& line, const std::string& name) {
    if (name != line.players[starter] && name != line.players[second])
        throw InputError(quote(name) + " is not a player");
    return name == line.players[starter] ? starter : second;
}

Outcome outcome_from(const GameLine& line, const std::string& result) {
    if (result == "forfeit") return Outcome::forfeit;
    if (result == "tie") return Outcome::tie;
    if (result != "win") throw InputError(quote(result) + " is not a result");
    if (!line.winner) throw InputError("it is a win with no winner");
    return side_named(line, *line.winner) == starter ? Outcome::starter_wins : Outcome::second_wins;
}

/// Takes a line's values as the parser meets them. A site may have a million games, so it builds no JSON tree either.
class GameLineReader final : public nlohmann::json_sax<Json> {
public:
    GameLine finish() {
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (!seen_[i] && i != printed && i != other_ms && i != redraw)
                throw InputError(quote(names[i]) + " is missing");
        }
        for (const Side side : both_sides) {
            const auto count = line_.game.moves[side].size();
            const auto differs = [&](const auto& read) { return read[side] != count; };
            if (std::any_of(moves_read_.begin(), moves_read_.end() - (seen_[printed] ? 0 : 1), differs)) {
                throw InputError("its guesses, clues and times differ in number");
            }
        }
        line_.game.outcome = outcome_from(line_, result_);
        for (const Json& fault : faults_) line_.game.faults[side_named(line_, fault.at("player"))] = fault_from(fault);
        return std::move(line_);
    }

    bool key(std::string& name) override {
        if (depth_ == 3) fault_key_ = name;
        if (depth_ != 1) return true;
        key_ = static_cast<Key>(std::ranges::find(names, name) - names.begin());
        if (key_ != unknown && seen_[key_]) refuse();
        seen_[key_] = true;
        return true;
    }

    bool string(std::string& text) override {
        if (at(match, 1)) return line_.match = valid(MatchId::parse(text), text, "a match"), true;
        if (at(players, 2)) return line_.players[next_side()] = text, true;
        if (at(secrets, 2)) return line_.game.secrets[next_side()] = valid(Code::parse(text), text, "a code"), true;
        if (at(guesses, 3)) return next_move().guess = valid(Code::parse(text), text, "a code"), true;
        if (at(printed, 3)) return next_move().printed = valid(Code::parse(text), text, "a code"), true;
        if (at(clues, 3)) return next_move().clue = valid(parse_clue(text), text, "a clue"), true;
        if (at(result, 1)) return result_ = text, true;
        if (at(winner, 1)) return line_.winner = text, true;
        if (at(faults, 3)) faults_.back()[fault_key_] = text;
        return other_value();
    }

    bool number_unsigned(std::uint64_t number) override {
        if ((!at(game, 1) && !at(replay, 1) && !at(redraw, 1)) || number > 2'000'000'000)
            return number_float(static_cast<double>(number), {});
        (key_ == game     ? line_.game.slot.game
         : key_ == replay ? line_.game.slot.replay
                          : line_.game.redraw) = static_cast<int>(number);
        return true;
    }

    bool number_float(double time, const std::string& /*text*/) override {
        if ((!at(ms, 3) && !at(other_ms, 1)) || time < 0 || time > 1e12) return other_value();
        (key_ == ms ? next_move().microseconds : line_.game.other_microseconds) = std::llround(time * 1000);
        return true;
    }

    bool null() override { return at(secrets, 2) ? (next_side(), true) : at(winner, 1) || other_value(); }
    bool number_integer(std::int64_t /*negative*/) override { return other_value(); }
    bool boolean(bool /*value*/) override { return other_value(); }
    bool binary(binary_t& /*value*/) override { return other_value(); }

    bool start_object(std::size_t /*size*/) override {
        if (at(faults, 2))
            faults_.push_back(Json::object());
        else if (depth_ > 0)
            other_value();
        return ++depth_, true;
    }

    bool start_array(std::size_t /*size*/) override {
        if (depth_ == 1 && key_ >= players)
            sides_read_ = 0;
        else if (depth_ == 2 && key_ >= guesses && key_ <= printed)
            next_side();
        else
            other_value();
        return ++depth_, true;
    }

    bool end_object() override { return --depth_, true; }
    bool end_array() override { return --depth_ != 1 || key_ >= faults || sides_read_ == 2 || refuse(); }

    bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& error) override {
        throw InputError(printable(error.what()));
    }

private:
    /// From `players` to `printed` they are pairs.
    enum Key {
        match,
        game,
        replay,
        result,
        winner,
        other_ms,
        redraw,
        players,
        secrets,
        guesses,
        clues,
        ms,
        printed,
        faults,
        unknown
    };
    static constexpr std::array<std::string_view, unknown> names{"match",    "game",   "replay",  "result",  "winner",
                                                                 "other_ms", "redraw", "players", "secrets", "guesses",
                                                                 "clues",    "ms",     "printed", "faults"};

    template <typename Value>
    static Value valid(const std::optional<Value>& value, std::string_view text, const char* what) {
        if (!value) throw InputError(quote(text) + " is not " + what);
        return *value;
    }

    bool at(Key key, int depth) const { return key_ == key && depth_ == depth; }
    /// Later versions may add keys, to the line and to a fault.
    bool other_value() const { return (depth_ > 0 && key_ == unknown) || (key_ == faults && depth_ >= 3) || refuse(); }
    [[noreturn]] bool refuse() const {
        throw InputError(depth_ == 0 ? "it is not an object" : quote(names[key_]) + " is not as a game has it");
    }

    int next_side() { return sides_read_ < 2 ? sides_read_++ : refuse(); }

    Move& next_move() {
        std::vector<Move>& moves = line_.game.moves[sides_read_ - 1];
        const std::size_t index = moves_read_[key_ - guesses][sides_read_ - 1]++;
        if (moves.empty()) moves.reserve(8);
        return index < moves.size() ? moves[index] : moves.emplace_back();
    }

    GameLine line_;
    std::string result_;
    std::vector<Json> faults_;
    std::string fault_key_;
    std::bitset<unknown + 1> seen_;
    Key key_ = unknown;
    int depth_ = 0;
    int sides_read_ = 0;
    std::array<std::array<std::size_t, 2>, 4>
        moves_read_{};  ///< Of each side's guesses, clues, times and printed guesses.
};

}  // namespace

GameLinePrinter::GameLinePrinter(MatchId match, const std::array<std::string, 2>& names, OnFault on_fault)
    : opening_(R"({"match":")" + match.text() + R"(","game":)"),
      names_{json_string(names[0]), json_string(names[1])},
      on_fault_(on_fault) {}

void GameLinePrinter::print(const GameRecord& game, std::string& out) const {
    const auto name = [&](Side side) -> const std::string& { return names_[game.slot.player(side)]; };
    print_integer(game.slot.game, out += opening_);
    print_integer(game.slot.replay, out += R"(,"replay":)");
    (((out += R"(,"players":[)") += name(starter)) += ',') += name(second);
    for (const Side side : both_sides) {
        out += side == starter ? R"(],"secrets":[)" : ",";
        if (game.secrets[side]) {
            print_plain_string(game.secrets[side]->view(), out);
        } else {
            out += "null";
        }
    }
    print_moves(R"(],"guesses":)", game, out, [&](const Move& move) { print_plain_string(move.guess.view(), out); });
    print_moves(R"(,"clues":)", game, out, [&](const Move& move) { print_plain_string(move.clue.text(), out); });
    print_moves(R"(,"ms":)", game, out, [&](const Move& move) { print_milliseconds(move.microseconds, out); });

    if (!game.moves[starter].empty() && game.moves[starter][0].printed) {
        print_moves(R"(,"printed":)", game, out,
                    [&](const Move& move) { print_plain_string(move.as_made().view(), out); });
    }
    if (game.other_microseconds > 0) print_milliseconds(game.other_microseconds, out += R"(,"other_ms":)");
    if (game.redraw > 0) print_integer(game.redraw, out += R"(,"redraw":)");
    out += R"(,"result":)";
    print_plain_string(game.outcome == Outcome::forfeit ? "forfeit"
                       : game.outcome == Outcome::tie   ? "tie"
                                                        : "win",
                       out);
    const std::optional<Side> winner = game.winner(on_fault_);
    (out += R"(,"winner":)") += winner ? std::string_view(name(*winner)) : "null";
    out += R"(,"faults":[)";
    for (const Side side : both_sides) {
        if (!game.faults[side]) continue;
        if (out.back() != '[') out += ',';
        out += R"({"player":)" + name(side) + ',' + dump(json_of(game.faults[side])).substr(1);
    }
    out += "]}\n";
}

GameLine parse_game_line(std::string_view text) try {
    GameLineReader reader;
    Json::sax_parse(text, &reader);
    return reader.finish();
} catch (const Json::exception& error) {
    throw InputError(printable(error.what()));
}

std::string superseded_line(std::string_view line, int ruling) {
    return R"({"ruling":)" + std::to_string(ruling) + ',' + std::string(line.substr(1)) + '\n';
}

std::vector<GameLine> parse_game_lines(std::string_view lines) {
    std::vector<GameLine> games;
    for (const std::string_view line : lines_of(lines)) games.push_back(parse_game_line(line));
    return games;
}

}  // namespace arbitro
