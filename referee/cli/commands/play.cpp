#include <cstdio>

#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/cli/command.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/entries/build.hpp"
#include "referee/play/command_line.hpp"
#include "referee/play/session.hpp"
#include "referee/play/typed.hpp"
#include "referee/seats/interruption.hpp"
#include "referee/seats/seating.hpp"

namespace arbitro {
namespace {

constexpr const char* default_play_opponent = "house:deep";

play::Settings play_settings_from(const Arguments& arguments) {
    arguments.at_most_one_of({"secret", "manual"});
    const std::optional<std::string> language = arguments.text("lang");
    play::Settings settings{.language = language ? play::Language(*language) : play::Language::of_locale(),
                            .first = arguments.text("first") == "computer" ? play::computer : play::person,
                            .manual = arguments.has("manual"),
                            .remaining = arguments.has("remaining"),
                            .plain = arguments.has("plain")};
    apply_rule_options(arguments, settings.rules);
    settings.secret = arguments.parsed("secret", [&](const std::string& text) {
        const Variant& variant = settings.rules.variant;
        const std::string flaw = play::why_not_a_code(text, variant, play::Language());
        if (!flaw.empty()) throw InputError(quote(text) + " is not " + variant.describe() + ": " + flaw);
        return *Code::parse(text);
    });
    return settings;
}

int run_play(const Arguments& arguments) {
    play::conceal_option("secret");
    play::Settings settings = play_settings_from(arguments);
    const Side side = settings.first == play::computer ? starter : second;
    const std::uint64_t seed = Seeds(seed_from(arguments).value_or(random_seed())).for_bot("play", {}, side);

    catch_signals();
    const Sparring sparring(arguments,
                            {arguments.operands.empty() ? default_play_opponent : arguments.operands.front()});
    const Entry& entry = sparring.entries().front();
    settings.opponent_name = entry.entrant.name;
    if (entry.entrant.build_fault) {
        std::fputs(build_output(entry).c_str(), stderr);
        throw InputError(quote(entry.entrant.name) + " cannot play: " + entry.entrant.build_fault->detail);
    }
    // A board would wipe out what the console tells its operator.
    settings.plain |= entry.program.kind == Program::Kind::console;

    Launcher launcher(sparring.sandbox());
    const Seating seating{launcher, entry.program, settings.rules, entry.entrant.name};
    play::Opponent opponent([&] { return make_seat(seating); }, seed);
    play::Terminal terminal(stdout);
    if (play::play_session(settings, opponent, terminal)) {
        std::fputs(printable_lines(seating.log->text()).c_str(), stderr);
    }
    return exit_status::done;
}

Command play_command() {
    return {
        .name = "play",
        .audience = Audience::players,
        .summary = "Play a game against the computer",
        .operands = "[BOT]",
        .most_operands = 1,
        .description =
            "You and the computer each have a secret, and guess in turn. If the starter hits first, the other has one "
            "last guess to tie. The opponent is house:deep unless you name a BOT; it is never told your secret.\n"
            "Without --secret or --manual, you type your secret unseen at the start. At any question you can type "
            "hint, undo, help or quit. From a pipe, each line is one answer.",
        .options = Options{{"secret", "CODE", "Your secret, from which your clues are worked out"},
                           {"manual", "", "Keep your secret to yourself, and give the clues"},
                           {"remaining", "", "Show how many codes still fit, for each side"},
                           {"first", "me|computer", "Who starts (default: me)"},
                           {"lang", "en|es", "English or Spanish (default: by the locale)"},
                           {"plain", "", "Print one line for each move, instead of the board"}} +
                   variant_options() + limit_options() + seed_option() + sandbox_option(),
        .examples = {"arbitro play", "arbitro play --manual --remaining --lang es",
                     "arbitro play --length 6 --digits 0-9 --repeats house:knuth"},
        .run = run_play};
}

const Registration play_registration(play_command);

}  // namespace
}  // namespace arbitro
