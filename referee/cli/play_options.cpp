#include "referee/cli/play_options.hpp"

#include <cstdlib>

#include "referee/entries/bot.hpp"
#include "referee/entries/build.hpp"
#include "referee/tournament/local_executor.hpp"
#include "referee/tournament/tournament_file.hpp"

namespace arbitro {
namespace {

std::vector<Entry> entries_for_bots(const std::vector<std::string>& bots) {
    std::vector<Entry> entries;
    entries.reserve(bots.size());
    for (const std::string& bot : bots) entries.push_back(entry_for(bot, std::filesystem::current_path()));
    return entries;
}

}  // namespace

Options variant_options() {
    return {{"length", "N", "Digits in a code, from 3 to 6 (default 5)"},
            {"digits", "RANGE", "The digits allowed, such as 0-9 (default 1-9)"},
            {"repeats", "", "A code may repeat a digit"},
            {"no-repeats", "", "A code's digits all differ (the default)"}};
}

Options limit_options() {
    return {{"move-time", "TIME", "The limit for a move, such as 4m, 10s or 250ms"},
            {"start-time", "TIME", "The limit for starting up, as far as the question"},
            {"memory", "SIZE", "The memory that a bot may use (default 512MiB)"}};
}

Options sandbox_option() {
    return {
        {"sandbox", "auto|on|off", "auto (the default) warns and goes on where the sandbox does not work; on stops"}};
}

Options seed_option() {
    return {{"seed", "TEXT", "Makes play repeatable (default: 128 random bits)"}};
}

Options jobs_option() {
    return {{"jobs", "N", "Matches to play at once (default: the number of cores)"}};
}

Options quiet_option() {
    return {{"quiet", "", "Show no progress"}};
}

void apply_rule_options(const Arguments& arguments, Rules& rules) {
    arguments.at_most_one_of({"repeats", "no-repeats"});
    const Variant& before = rules.variant;
    rules.variant = Variant(
        static_cast<int>(arguments.number("length", Variant::min_length, Code::max_length).value_or(before.length())),
        arguments.parsed("digits", expand_digits).value_or(before.digits()),
        arguments.has("repeats") || (before.repeats() && !arguments.has("no-repeats")));
    rules.move_time = arguments.parsed("move-time", parse_duration).value_or(rules.move_time);
    if (arguments.has("start-time")) rules.start_time = arguments.parsed("start-time", parse_duration);
    rules.memory_bytes = arguments.parsed("memory", parse_size).value_or(rules.memory_bytes);
}

SandboxMode sandbox_mode(const Arguments& arguments) {
    return sandbox_mode_named(arguments.text("sandbox").value_or("auto"));
}

int jobs_from(const Arguments& arguments) {
    return static_cast<int>(arguments.number("jobs", 1, 1024).value_or(std::ssize(usable_cores())));
}

std::optional<std::string> seed_from(const Arguments& arguments) {
    return arguments.parsed("seed", checked_seed);
}

TemporaryFolder::TemporaryFolder() {
    const char* parent = std::getenv("TMPDIR");
    std::string pattern = std::string(parent != nullptr && *parent == '/' ? parent : "/tmp") + "/arbitro-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) fail_system("make a temporary folder");
    path_ = std::filesystem::canonical(pattern);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

Sparring::Sparring(const Arguments& arguments, const std::vector<std::string>& bots)
    : Sparring(arguments, entries_for_bots(bots)) {}

Sparring::Sparring(const Arguments& arguments, std::vector<Entry> entries) : entries_(std::move(entries)) {
    std::vector<Path> hidden{folder_.path()};
    build_entries(entries_, folder_.path() / "entries", logs(), sandbox_mode(arguments), hidden, jobs_from(arguments));
    for (const Entry& entry : entries_) {
        for (const std::vector<Path>& paths : {private_paths(entry.program), entry.sources}) {
            hidden.insert(hidden.end(), paths.begin(), paths.end());
        }
    }
    sandbox_ = open_sandbox(sandbox_mode(arguments), hidden);
}

}  // namespace arbitro
