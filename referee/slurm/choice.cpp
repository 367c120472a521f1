#include "referee/slurm/choice.hpp"

#include "protocol/text.hpp"
#include "referee/cli/play_options.hpp"
#include "referee/entries/bot.hpp"
#include "referee/slurm/cluster.hpp"
#include "referee/slurm/executor.hpp"
#include "referee/tournament/local_executor.hpp"

namespace arbitro::slurm {
namespace {

/// arbitro's "2h" becomes minutes. Slurm's own "120" or "2:00:00" passes as it is.
std::string time_for_sbatch(const std::string& time) {
    if (time.empty() || !is_digit(time.front()) || is_digit(time.back())) return time;
    return std::to_string(std::chrono::ceil<std::chrono::minutes>(parse_duration(time)).count());
}

std::vector<std::string> words_for_sbatch(const std::string& line) {
    std::vector<std::string> words = split_words(line);
    if (words.empty() || !words[0].starts_with('-'))
        throw InputError(quote(line) + " is not an option of sbatch's; write it as in --sbatch=--qos=low");
    for (const std::string& word : words) check_sbatch_word(word);
    return words;
}

std::vector<std::string> sbatch_words_in(const Arguments& arguments) {
    std::vector<std::string> words;
    if (const auto partition = arguments.text("slurm-partition")) words.push_back("--partition=" + *partition);
    if (const auto account = arguments.text("slurm-account")) words.push_back("--account=" + *account);
    if (const auto time = arguments.parsed("slurm-time", time_for_sbatch)) words.push_back("--time=" + *time);
    for (const std::string& line : arguments.all("sbatch")) {
        const auto more = Arguments{.given = {{"sbatch", {line}}}}.parsed("sbatch", words_for_sbatch);
        words.insert(words.end(), more->begin(), more->end());
    }
    return words;
}

}  // namespace

Options ExecutorChoice::options() {
    return {{"executor", "local|slurm", "Play here, or as Slurm job arrays (default: as before, or else local)"},
            {"slurm-partition", "NAME", "The partition for the tasks"},
            {"slurm-account", "NAME", "The account to charge"},
            {"slurm-time", "TIME", "Each task's time limit, such as 2h or 2:00:00"},
            {"sbatch", "OPTIONS", "Further options for sbatch, as in --sbatch=--mem=2G", true}};
}

ExecutorChoice::ExecutorChoice(const Arguments& arguments)
    : local_(arguments.text("executor") == "local"), jobs_(jobs_from(arguments)) {
    if (arguments.has("jobs")) tasks_ = jobs_;
    std::vector<std::string> words = sbatch_words_in(arguments);
    if (local_ && !words.empty()) throw InputError("--executor local takes no options for Slurm");
    if (arguments.text("executor") != "slurm" && words.empty()) return;
    require_commands();
    asked_for_ = Settings{std::move(words), tasks_};
}

std::optional<Settings> ExecutorChoice::settings_for(const Path& folder) const {
    if (local_) return std::nullopt;
    std::optional<Settings> settings = Spool(folder).settings();
    if (!settings) return asked_for_;
    if (asked_for_ && !asked_for_->sbatch.empty()) settings->sbatch = asked_for_->sbatch;
    if (tasks_) settings->tasks = tasks_;
    return settings;
}

std::unique_ptr<Executor> ExecutorChoice::make_executor(const Venue& venue) const {
    if (const std::optional<Settings> settings = settings_for(venue.folder))
        return slurm::make_executor(venue, *settings);
    std::unique_ptr<Executor> local = make_local_executor(venue, jobs_);
    return Spool(venue.folder).in_use() ? after_recall(venue, std::move(local)) : std::move(local);
}

}  // namespace arbitro::slurm
