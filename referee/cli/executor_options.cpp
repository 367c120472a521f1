#include "referee/cli/executor_options.hpp"

#include "base/words.hpp"
#include "protocol/text.hpp"
#include "referee/tournament/slurm/cluster.hpp"

namespace arbitro {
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
    for (const std::string& word : words) slurm::check_sbatch_word(word);
    return words;
}

}  // namespace

Options executor_options() {
    return {{"executor", "local|slurm", "Play here, or as Slurm job arrays (default: as before, or else local)"},
            {"slurm-partition", "NAME", "The partition for the tasks"},
            {"slurm-account", "NAME", "The account to charge"},
            {"slurm-time", "TIME", "Each task's time limit, such as 2h or 2:00:00", time_for_sbatch},
            {"sbatch", "OPTIONS", "Further options for sbatch, as in --sbatch=--mem=2G", words_for_sbatch,
             Option::Use::repeatable}};
}

ExecutorChoice executor_choice(const Arguments& arguments) {
    ExecutorChoice choice{.local = arguments.get("executor") == "local", .jobs = arguments.get<int>("jobs")};
    std::vector<std::string> words;
    for (const std::string name : {"partition", "account", "time"}) {
        if (const auto value = arguments.get("slurm-" + name)) words.push_back("--" + name + '=' + *value);
    }
    for (const auto& more : arguments.all<std::vector<std::string>>("sbatch"))
        words.insert(words.end(), more.begin(), more.end());
    if (choice.local && !words.empty()) throw InputError("--executor local takes no options for Slurm");
    if (arguments.get("executor") != "slurm" && words.empty()) return choice;
    slurm::require_commands();
    choice.on_slurm = {std::move(words), choice.jobs};
    return choice;
}

}  // namespace arbitro
