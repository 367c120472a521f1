#include <cerrno>
#include <cstdio>
#include <fstream>

#include "brackets/seeds.hpp"
#include "protocol/text.hpp"
#include "referee/author/play/levels.hpp"
#include "referee/author/play/questions.hpp"
#include "referee/author/play/series.hpp"
#include "referee/cli/command.hpp"
#include "referee/cli/console.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/cli/signals.hpp"
#include "referee/entries/bot.hpp"
#include "referee/entries/build/prepared_bots.hpp"
#include "referee/seats/make_seat.hpp"
#include "referee/seats/typed.hpp"

namespace arbitro {
namespace {

constexpr const char* top_level_bot = "house:deep";
constexpr int most_play_games = 1'000'000;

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

constexpr Phrase not_a_secret{"{} is not {}: {}", "{} no son {}: {}"};
constexpr Phrase bot_and_option{"a BOT and --{} cannot go together", "un BOT y --{} no pueden ir juntos"};
constexpr Phrase board_too_large{
    "play needs a smaller board: up to 6 places, with digits or the letters A to J",
    "play necesita un tablero más pequeño: hasta 6 posiciones, con cifras o las letras de la A a la J"};
constexpr Phrase bot_does_not_build{"{0} cannot play: {1}", "{0} no puede jugar, porque no compila{1:.0}"};

Rules play_rules_from(const Arguments& arguments) {
    arguments.at_most_one_of({"repeats", "no-repeats"});
    try {
        Rules rules;
        apply_rule_options(arguments, rules);
        return rules;
    } catch (const InputError&) {
        if (!arguments.language.is_spanish()) throw;
        throw InputError("así hay menos de dos códigos; pon más cifras en --digits, o menos en --length");
    }
}

play::Settings play_settings_from(const Arguments& arguments, const Console& console) {
    using enum play::SecretFrom;
    const Language& language = arguments.language;
    arguments.at_most_one_of({"secret", "manual", "solo"});
    for (const char* name : {"level", "first"}) arguments.at_most_one_of({name, "solo"});
    for (const char* name : {"level", "solo"}) {
        if (arguments.has(name) && !arguments.operands.empty()) throw InputError(language(bot_and_option, name));
    }
    play::Settings settings{.rules = play_rules_from(arguments),
                            .language = language,
                            .seed = arguments.get("seed").value_or(random_seed()),
                            .solo = arguments.has("solo"),
                            .first = arguments.get("first") == "computer" ? play::computer : play::person,
                            .secret_from = arguments.has("solo") || arguments.has("manual") ? nowhere : asking,
                            .remaining = arguments.has("remaining"),
                            .plain = arguments.has("plain"),
                            .most_games = arguments.get<int>("games")};
    if (!settings.rules.variant.is_small()) throw InputError(language(board_too_large));
    if (!settings.most_games && console.traits().keyboard) settings.most_games = most_play_games;
    if (arguments.operands.empty() && !settings.solo)
        settings.level = arguments.get<int>("level").value_or(play::top_level);

    const std::optional<std::string> secret = arguments.get("secret");
    if (secret) settings.secret_from = play::asks_for_chance(*secret) ? chance : option;
    if (!secret || settings.secret_from == chance) return settings;
    const Variant& variant = settings.rules.variant;
    if (const std::string flaw = why_not_a_code(*secret, variant, language); !flaw.empty())
        throw InputError("--secret: " + language(not_a_secret, quote(*secret), codes_of(variant, language), flaw));
    settings.secret = Code::parse(*secret);
    return settings;
}

/// The opponent that is a program, built and confined.
class PlayBot {
public:
    PlayBot(const Entry& entry, const Rules& rules, const Arguments& arguments, const Context& context)
        : bots_({entry}, {}, build_settings(arguments),
                {context.stop, arguments.language.is_spanish() ? deaf_ : context.observer}),
          launcher_(bots_.sandbox, context),
          seat_{launcher_, bots_.entries[0].program, rules, entry.entrant.name} {
        if (const std::optional<Fault>& fault = bots_.entries[0].entrant.build_fault) {
            std::fputs(build_output(bots_.entries[0]).c_str(), stderr);
            throw PhrasedError(bot_does_not_build, quote(entry.entrant.name), fault->detail);
        }
    }

    const SeatSettings& seat() const { return seat_; }

private:
    Observer deaf_;  ///< To notes in English.
    PreparedBots bots_;
    Launcher launcher_;
    SeatSettings seat_;
};

void play_games(play::Settings settings, const Arguments& arguments, Console& console, const Context& context) {
    const Entry entry = entry_for(arguments.operands.empty() ? top_level_bot : arguments.operands[0], ".");
    if (!arguments.has("level")) settings.opponent_name = entry.entrant.name;
    // A board would wipe out what the console tells its operator.
    settings.plain |= entry.program.kind == Program::Kind::console;
    std::optional<PlayBot> bot;
    const auto new_bot = [&] {
        if (!bot) bot.emplace(entry, settings.rules, arguments, context);
        return make_seat(bot->seat());
    };
    if (play::play_series(settings, new_bot, console) && bot)
        std::fputs(printable_lines(bot->seat().log->text()).c_str(), stderr);
}

int run_play(const Arguments& arguments, const Context& context) {
    conceal_option("secret");
    conceal_option("seed");  // A random secret comes from it.
    const std::unique_ptr<Console> console = make_console(stdout, context.stop);
    const play::Settings settings = play_settings_from(arguments, *console);
    catch_signals();
    try {
        play_games(settings, arguments, *console, context);
    } catch (const InputError& error) {
        if (!settings.language.is_spanish()) throw;
        if (const auto* phrased = dynamic_cast<const PhrasedError*>(&error)) throw InputError(phrased->in_spanish);
        throw InputError(std::string("ese bot no puede jugar. El detalle técnico, en inglés: ") + error.what());
    } catch (const MachineError& error) {
        if (!settings.language.is_spanish()) throw;
        throw MachineError(std::string("la máquina ha fallado. El detalle técnico, en inglés: ") + error.what());
    }
    return exit_status::done;
}

struct SpanishOption {
    std::string_view name;
    std::string_view value;  ///< Empty to keep the placeholder.
    std::string_view help;
    std::string_view wanted;  ///< What its reader takes.
};

constexpr std::string_view spanish_time = "un tiempo de 1ms a 366d, como 4m, 10s o 250ms";
constexpr auto spanish_options = std::to_array<SpanishOption>({
    {"level", "", "Del 1, al que gana un niño, al 5, que es house:deep (por defecto, 5)", "un nivel del 1 al 5"},
    {"solo", "", "Adivina un secreto, sin rival"},
    {"secret", "CÓDIGO", "Tu secreto, con el que se calculan tus respuestas; o azar"},
    {"manual", "", "Guárdate tu secreto, y da tú las respuestas"},
    {"remaining", "", "Muestra cuántos códigos encajan todavía, para cada bando"},
    {"first", "", "Quién empieza la primera partida: tú (me, por defecto) o el ordenador (computer)"},
    {"games", "", "Como mucho N partidas (por defecto, las que quieras; desde una tubería, una)",
     "un número entero del 1 al 1000000"},
    {"lang", "", "Inglés o español (por defecto, según el sistema)"},
    {"plain", "", "Escribe una línea por jugada, en vez del tablero"},
    {"length", "", "Las cifras de un código, de 3 a 6 (por defecto, 5)", "un número entero del 3 al 6"},
    {"digits", "RANGO", "Las cifras permitidas, como 0-9 (por defecto, 1-9)", "un rango de cifras, como 1-9 o 0-9"},
    {"repeats", "", "Un código puede repetir cifras"},
    {"no-repeats", "", "Las cifras de un código son todas distintas (por defecto)"},
    {"move-time", "TIEMPO", "El límite del bot para una jugada, como 4m, 10s o 250ms", spanish_time},
    {"start-time", "TIEMPO", "El límite del bot para arrancar", spanish_time},
    {"memory", "TAMAÑO", "La memoria que puede usar el bot (por defecto, 512MiB)",
     "un tamaño de 1MiB a 1024GiB, como 512MiB o 2GiB"},
    {"seed", "TEXTO", "Hace que las partidas se puedan repetir (por defecto, 128 bits al azar)",
     "un texto en UTF-8 de 1 a 4096 bytes"},
    {"sandbox", "", "Si no se puede aislar al bot, auto (por defecto) avisa y sigue, y on se detiene"},
});

Option in_spanish(Option option) {
    const auto spanish = std::ranges::find(spanish_options, option.name, &SpanishOption::name);
    if (spanish == spanish_options.end()) return option;
    option.help = spanish->help;
    if (!spanish->value.empty()) option.value = spanish->value;
    if (spanish->wanted.empty()) return option;
    option.read = [read = option.read, wanted = spanish->wanted](const std::string& text) {
        try {
            return read(text);
        } catch (const InputError&) {
            throw InputError(fmt::format("{} no es {}", quote(text), wanted));
        }
    };
    return option;
}

constexpr Phrase play_summary{"Play against the computer", "Juega contra el ordenador"};
constexpr Phrase play_description{
    "You and the computer each have a secret, and guess in turn. If the starter hits first, the other has one last "
    "guess to tie. The opponent is house:deep unless you choose a --level or name a BOT; it is never told your "
    "secret.\n"
    "Without --secret or --manual, you type your secret unseen at the start, or press Enter for a random one. During "
    "a game you can type hint, undo, help or quit. From a pipe, each line is one answer.",
    "El ordenador y tú tenéis cada uno un secreto, e intentáis acertarlo por turnos. Si acierta primero quien empezó, "
    "el otro tiene un último intento para empatar. El rival es house:deep, salvo que elijas un nivel (--level) o un "
    "BOT; nunca se le dice tu secreto.\n"
    "Sin --secret ni --manual, escribes tu secreto al empezar sin que se vea, o pulsas Intro para sacar uno al azar. "
    "Durante la partida puedes escribir pista, deshacer, ayuda o salir. Desde una tubería, cada línea contesta a una "
    "pregunta."};

Command play_command(Language language) {
    Options options = Options{{"level", "N", "From 1, which a child can beat, to 5, which is house:deep (default 5)",
                               whole_number(1, play::top_level)},
                              {"solo", "", "Find a secret, with no opponent"},
                              {"secret", "CODE", "Your secret, from which your clues are worked out; or random"},
                              {"manual", "", "Keep your secret to yourself, and give the clues"},
                              {"remaining", "", "Show how many codes still fit, for each side"},
                              {"first", "me|computer", "Who starts the first game (default: me)"},
                              {"games", "N", "At most N games (default: as many as you like; from a pipe, one)",
                               whole_number(1, most_play_games)},
                              {"lang", "en|es", "English or Spanish (default: by the locale)"},
                              {"plain", "", "Print one line for each move, instead of the board"}} +
                      variant_options() + limit_options() + seed_option() + sandbox_option();
    *std::ranges::find(options, "length", &Option::name) = {
        "length", "N", "Places in a code, from 3 to 6 (default 5)",
        whole_number(Variant::min_length, Variant::max_small_length)};
    if (language.is_spanish()) std::ranges::transform(options, options.begin(), in_spanish);
    return {.name = "play",
            .audience = Audience::players,
            .summary = language(play_summary),
            .operands = "[BOT]",
            .most_operands = 1,
            .description = language(play_description),
            .options = std::move(options),
            .examples = {"arbitro play --level 1 --length 3", "arbitro play --solo",
                         "arbitro play --manual --remaining --lang es",
                         "arbitro play --length 6 --digits 0-9 --repeats house:knuth"},
            .run = run_play,
            .language = language,
            .in_language = play_command};
}

const Registration play_registration([] { return play_command(Language()); });

}  // namespace
}  // namespace arbitro
