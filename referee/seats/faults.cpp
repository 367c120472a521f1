#include "referee/seats/faults.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/messages.hpp"
#include "protocol/text.hpp"

namespace arbitro::faults {
namespace {

std::string_view word_for(Due due) {
    constexpr std::array<std::string_view, 4> words{"secret", "question", "clue", "guess"};
    return words[static_cast<std::size_t>(due)];
}

std::string_view shape_of(Due due) {
    constexpr std::array<std::string_view, 4> shapes{"SECUENCIA GENERADA: and its code", question_line, "such as 1H 2M",
                                                     "a bare code"};
    return shapes[static_cast<std::size_t>(due)];
}

std::string_view likely_slip(Due due, std::string_view line) {
    if (due == Due::clue && parse_digits(line)) return "the clue for the other's guess comes before the next guess";
    if (due == Due::guess && parse_clue(line)) return "a clue is owed only for a guess that the bot has read";
    if (due == Due::secret && match_question(line)) return "the secret comes before the question";
    if (due == Due::secret && line.starts_with("protocol"))
        return R"(the only such lines are "protocol 1 persistent" and "protocol 1 guesser", first of all)";
    if (due == Due::secret && (parse_digits(line) || find_secret_label(line) == 0))
        return "check the spelling of that line";
    if (parse_secret(line)) return "a bot shows one secret a game, and starts another only after \"game\"";
    return "a banner, a prompt or debugging text belongs on standard error, or on a line that starts with #";
}

}  // namespace

Fault timeout(const Timeout& timeout, std::string_view cause) {
    const auto& [due, limit, unfinished, silent] = timeout;
    std::string detail = fmt::format("no {} within {}", word_for(due), duration_text(limit));
    if (!trim(unfinished).empty()) {
        detail += fmt::format("; the line {} is unfinished: end it with a newline, and flush", quote(unfinished));
    } else if (cause.empty()) {
        cause = silent ? "it printed nothing at all: does it flush its output?"
                       : "it is too slow, does not flush its output, or waits for a line that it has already been sent";
    }
    return {FaultKind::timeout, cause.empty() ? detail : detail + "; " + std::string(cause), trim(unfinished).empty()};
}

Fault gone(FaultKind kind, Due due, std::string_view what) {
    return {kind, fmt::format("{} while its {} was due", what, word_for(due)), true};
}

Fault unreadable(Due due, std::string_view line) {
    return {FaultKind::protocol, gone(FaultKind::protocol, due, "showed " + quote(line)).detail};
}

Fault of_function(FaultKind kind, std::string_view function, Due due, std::string_view what) {
    return {kind, fmt::format("{}{} {}{}", of_a_function, function,
                              due == Due::guess ? "" : "was never called: as its file was loaded, that ", what)};
}

Fault told_by_driver(std::string_view function, Due due, std::string_view line, const Variant& variant) {
    const std::string said = printable(line.substr(0, 320));
    if (line.starts_with("raised ")) return of_function(FaultKind::crash, function, due, said);
    if (!line.starts_with("returned "))
        return of_function(FaultKind::protocol, function, due, "wrote " + quote(line) + " past its driver");
    return of_function(
        FaultKind::illegal_guess, function, due,
        fmt::format("{}, and not a code such as \"{}\"", said, variant.code_at(variant.size() / 3).view()));
}

Fault unexpected_line(Due due, std::string_view line) {
    constexpr std::array<std::string_view, 4> nothings{"None", "undefined", "null", "nil"};
    if (due == Due::guess && std::ranges::count(nothings, trim(line)) > 0) {
        return {FaultKind::protocol, fmt::format("{}for a guess seems to lack a return, since the program printed {}",
                                                 of_a_function, quote(line))};
    }
    return {FaultKind::protocol, fmt::format("printed {} where its {} ({}) was due; {}", quote(line), word_for(due),
                                             shape_of(due), likely_slip(due, line))};
}

Fault illegal_code(Due due, std::string_view digits, const Variant& variant) {
    return {due == Due::secret ? FaultKind::illegal_secret : FaultKind::illegal_guess,
            fmt::format("its {} {} is not {}: {}", word_for(due), quote(digits, 24), variant.describe(),
                        variant.flaw_in(digits))};
}

Fault wrong_clue(const Code& guess, Clue given, Clue truth) {
    std::string detail =
        fmt::format("gave {} for {}, where the true clue is {}", given.text(), guess.view(), truth.text());
    if (given == Clue{.heridos = truth.muertos, .muertos = truth.heridos}) {
        detail += "; H and M are swapped: M counts digits in the right place";
    } else if (given == Clue{.heridos = truth.heridos + truth.muertos, .muertos = truth.muertos}) {
        detail += "; a digit that counts as M does not also count as H";
    }
    return {FaultKind::wrong_clue, detail, true};
}

}  // namespace arbitro::faults
