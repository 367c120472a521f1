#include "referee/tournament/slurm/cluster.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "referee/process/child.hpp"
#include "referee/seats/program.hpp"

namespace arbitro::slurm {
namespace {

Path slurm_command(const std::string& name) {
    Path path = find_on_path(name);
    if (!path.empty()) return path;
    throw MachineError(fmt::format(
        "Slurm's {} is not on the PATH; run this on a cluster's login node, or play here with --executor local", name));
}

std::string own_jobs() {
    return "--user=" + std::to_string(::getuid());
}

/// The whole number that a text starts with.
int leading_number(std::string_view text, int otherwise) {
    std::from_chars(text.data(), text.data() + text.size(), otherwise);
    return otherwise;
}

/// From "MaxArraySize = 1001" or "…,max_array_tasks=50".
int setting_in(std::string_view configuration, std::string_view key, int otherwise) {
    const std::size_t value = configuration.find('=', configuration.find(key));
    return value == std::string_view::npos ? otherwise
                                           : leading_number(trim(configuration.substr(value + 1)), otherwise);
}

}  // namespace

bool TaskReport::ended() const {
    static constexpr std::array ends{"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
                                     "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
    return state.empty() || std::ranges::find(ends, state) != ends.end();
}

void require_commands() {
    for (const char* name : {"sbatch", "squeue", "scancel", "scontrol", "sinfo"}) slurm_command(name);
}

void check_sbatch_word(const std::string& word) {
    const std::string option = word.starts_with("--") ? word.substr(0, word.find('=')) : word.substr(0, 2);
    for (const std::string_view own :
         {"--array", "-a", "--job-name", "-J", "--output", "-o", "--error", "-e", "--requeue", "--wait", "-W", "--wrap",
          "--test-only", "--clusters", "--cluster", "-M"}) {
        // sbatch takes any beginning of a long option.
        if (option == own || (option.size() > 2 && own.starts_with(option)))
            throw InputError(option + " cannot be passed on: arbitro must name and follow its own jobs");
    }
}

std::string Cluster::run(std::vector<std::string> words, Patience patience) const {
    const bool brief = patience == Patience::brief;
    words[0] = slurm_command(words[0]);
    // A user's standing settings for one of these commands would put jobs where the others do not look, or hide them.
    auto environment = environment_without({"SBATCH_WAIT=", "SBATCH_ARRAY_INX=", "SBATCH_ERROR=", "SBATCH_CLUSTERS=",
                                            "SLURM_CLUSTERS=", "SQUEUE_", "SCANCEL_", "SCONTROL_", "SINFO_"});
    if (!name_.empty()) environment.push_back("SLURM_CLUSTERS=" + name_);
    // sbatch itself retries a busy controller for two minutes.
    return output_of(words, environment, std::chrono::seconds(brief ? 30 : 300), brief ? std::stop_token() : stop_);
}

Cluster::Limits Cluster::limits() const {
    Limits limits;
    const std::string configuration = run({"scontrol", "show", "config"});
    limits.array_tasks = setting_in(configuration, "MaxArraySize", limits.array_tasks);
    limits.array_tasks = std::min(limits.array_tasks, setting_in(configuration, "max_array_tasks", limits.array_tasks));
    // Allocated, idle, other and in all: "12/4/0/16".
    const std::string cores = run({"sinfo", "--noheader", "--format=%C"});
    limits.cores = std::max(1, leading_number(std::string_view(cores).substr(cores.rfind('/') + 1), 1));
    return limits;
}

void Cluster::submit(const std::string& name, int tasks, const std::vector<std::string>& options,
                     const std::vector<std::string>& script) const {
    std::vector<std::string> words{"sbatch", "--chdir=/"};
    words.insert(words.end(), options.begin(), options.end());
    // The referee alone submits a task again, so that it can count the attempts.
    words.insert(words.end(), {"--job-name=" + name, "--no-requeue", "--output=/dev/null"});
    if (tasks > 0) words.push_back(fmt::format("--array=0-{}", tasks - 1));
    words.insert(words.end(), script.begin(), script.end());
    run(std::move(words));
}

Queue Cluster::queue(const std::vector<std::string>& names, Patience patience) const {
    std::string wanted = "--name=";
    for (const std::string& name : names) wanted += name + ',';
    wanted.pop_back();
    std::istringstream lines(run(
        {"squeue", "--noheader", "--all", "--array", "--states=all", own_jobs(), wanted, "--format=%j|%K|%i|%T|%N|%r"},
        patience));
    Queue queue;
    for (std::string line; std::getline(lines, line);) {
        std::istringstream fields(line);
        std::string name;
        std::string index;
        TaskReport report;
        for (std::string* field : {&name, &index, &report.job, &report.state, &report.node, &report.reason})
            std::getline(fields, *field, '|');
        queue[{name, leading_number(index, 0)}] = std::move(report);
    }
    return queue;
}

void Cluster::cancel(const std::string& name) const {
    run({"scancel", "--quiet", own_jobs(), "--name=" + name}, Patience::brief);
}

}  // namespace arbitro::slurm
