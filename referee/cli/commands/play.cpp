#include <cerrno>
#include <cstdio>
#include <fstream>

#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/cli/command.hpp"
#include "referee/cli/console.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/signals.hpp"
#include "referee/entries/bot.hpp"
#include "referee/seats/make_seat.hpp"
#include "referee/seats/typed.hpp"
#include "referee/tools/play/session.hpp"
#include "referee/tools/prepared_bots.hpp"

namespace arbitro {
namespace {

constexpr const char* default_play_opponent = "house:deep";

/// Overwrites an option's value in this process's own command line, which any other process can read in /proc.
/// The kernel lays the words end to end, each with its NUL, and program_invocation_name points at the first.
void conceal_option(std::string_view name) {
    const std::string option = "--" + std::string(name);
    std::ifstream words("/proc/self/cmdline");
    char* at = program_invocation_name;
    bool value_is_next = false;
    for (std::string word; std::getline(words, word, '\0'); at += word.size() + 1) {
        // Under a loader or an emulator, the kernel's list has words in front that are not this program's.
        while (word != at) {
            if (!std::getline(words, word, '\0')) return;
        }
        if (value_is_next) std::fill(at, at + word.size(), '*');
        if (word.starts_with(option + '=')) std::fill(at + option.size() + 1, at + word.size(), '*');
        value_is_next = word == option;
    }
}

play::Settings play_settings_from(const Arguments& arguments, const Console& console) {
    arguments.at_most_one_of({"secret", "manual"});
    const std::optional<std::string> language = arguments.get("lang");
    play::Settings settings{.language = language ? Language(*language) : console.traits().language,
                            .first = arguments.get("first") == "computer" ? play::computer : play::person,
                            .manual = arguments.has("manual"),
                            .remaining = arguments.has("remaining"),
                            .plain = arguments.has("plain")};
    apply_rule_options(arguments, settings.rules);
    if (!arguments.has("secret")) return settings;
    settings.secret = about_option("secret", [&, text = *arguments.get("secret")] {
        const Variant& variant = settings.rules.variant;
        const std::string flaw = why_not_a_code(text, variant, Language());
        if (!flaw.empty()) throw InputError(quote(text) + " is not " + variant.describe() + ": " + flaw);
        return *Code::parse(text);
    });
    return settings;
}

int run_play(const Arguments& arguments, const Context& context) {
    conceal_option("secret");
    const std::unique_ptr<Console> console = make_console(stdout, context.stop);
    play::Settings settings = play_settings_from(arguments, *console);
    const Side side = settings.first == play::computer ? starter : second;
    settings.bot_seed = Seeds(arguments.get("seed").value_or(random_seed())).for_bot("play", {}, side);

    catch_signals();
    const PreparedBots bots(
        {entry_for(arguments.operands.empty() ? default_play_opponent : arguments.operands[0], ".")}, {},
        build_settings(arguments), context);
    const Entry& entry = bots.entries.front();
    settings.opponent_name = entry.entrant.name;
    if (entry.entrant.build_fault) {
        std::fputs(build_output(entry).c_str(), stderr);
        throw InputError(quote(entry.entrant.name) + " cannot play: " + entry.entrant.build_fault->detail);
    }
    // A board would wipe out what the console tells its operator.
    settings.plain |= entry.program.kind == Program::Kind::console;

    Launcher launcher(bots.sandbox, context);
    const SeatSettings seat{launcher, entry.program, settings.rules, entry.entrant.name};
    if (play::play_session(
            settings, [&] { return make_seat(seat); }, *console)) {
        std::fputs(printable_lines(seat.log->text()).c_str(), stderr);
    }
    return exit_status::done;
}

const Registration play_registration([] {
    return Command{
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
});

}  // namespace
}  // namespace arbitro
