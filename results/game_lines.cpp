#include "results/game_lines.hpp"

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

const Json& pair_at(const Json& json, const char* key) {
    const Json& pair = json.at(key);
    if (!pair.is_array() || pair.size() != 2) throw InputError(quote(key) + " is not a pair");
    return pair;
}

Code code_from(const Json& json) {
    const auto& text = json.get_ref<const std::string&>();
    if (const std::optional<Code> code = Code::parse(text)) return *code;
    throw InputError(quote(text) + " is not a code");
}

int count_at(const Json& json, const char* key) {
    const Json& count = json.at(key);
    if (!count.is_number_unsigned() || count > 2'000'000'000) throw InputError(quote(key) + " is not a count");
    return count;
}

std::vector<Move> moves_from(const Json& guesses, const Json& clues, const Json& times) {
    if (!guesses.is_array() || clues.size() != guesses.size() || times.size() != guesses.size()) {
        throw InputError("its guesses, clues and times differ in number");
    }
    std::vector<Move> moves;
    moves.reserve(guesses.size());
    for (std::size_t i = 0; i < guesses.size(); ++i) {
        const auto& text = clues.at(i).get_ref<const std::string&>();
        const std::optional<Clue> clue = parse_clue(text);
        if (!clue) throw InputError(quote(text) + " is not a clue");
        const double ms = times.at(i);
        if (ms < 0 || ms > 1e12) throw InputError("a move's time is out of range");
        moves.push_back({code_from(guesses[i]), *clue, std::llround(ms * 1000)});
    }
    return moves;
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
    const Json json = parse_json(text);
    const std::string id = json.at("match");
    const std::optional<MatchId> match = MatchId::parse(id);
    if (!match) throw InputError(quote(id) + " is not a match");

    GameLine line{.match = *match, .game = {.slot = {count_at(json, "game"), count_at(json, "replay")}}};
    for (const Side side : both_sides) {
        line.players[side] = pair_at(json, "players")[side];
        if (const Json& secret = pair_at(json, "secrets")[side]; !secret.is_null()) {
            line.game.secrets[side] = code_from(secret);
        }
        line.game.moves[side] =
            moves_from(pair_at(json, "guesses")[side], pair_at(json, "clues")[side], pair_at(json, "ms")[side]);
    }
    if (!json.at("winner").is_null()) line.winner = json.at("winner").get<std::string>();
    line.game.outcome = outcome_from(line, json.at("result"));
    for (const Json& fault : json.at("faults"))
        line.game.faults[side_named(line, fault.at("player"))] = fault_from(fault);
    return line;
} catch (const Json::exception& error) {
    throw InputError(printable(error.what()));
}

std::vector<GameLine> parse_game_lines(std::string_view lines) {
    std::vector<GameLine> games;
    while (!lines.empty()) {
        const std::size_t end = std::min(lines.find('\n'), lines.size() - 1);
        games.push_back(parse_game_line(lines.substr(0, end + 1)));
        lines.remove_prefix(end + 1);
    }
    return games;
}

}  // namespace arbitro
