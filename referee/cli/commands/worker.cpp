#include <cstdlib>

#include "referee/cli/command.hpp"
#include "referee/cli/signals.hpp"
#include "referee/tournament/slurm/worker.hpp"

namespace arbitro {
namespace {

int worker_command(const Arguments& arguments, const Context& context) {
    const char* cores = std::getenv("SLURM_CPUS_PER_TASK");
    const int task = boost::any_cast<int>(whole_number(0, 1'000'000)(arguments.operands[1]));
    const int jobs = boost::any_cast<int>(whole_number(1, 4096)(cores != nullptr ? cores : "1"));
    catch_signals();
    slurm::work_on(slurm::ArrayFolder(arguments.operands[0]), task, jobs, context);
    return exit_status::done;
}

const Registration worker_registration([] {
    return Command{.name = "worker",
                   .audience = Audience::internal,
                   .summary = "Play one task of a Slurm job array",
                   .operands = "FOLDER TASK",
                   .least_operands = 2,
                   .most_operands = 2,
                   .description = "The referee has Slurm run this under --executor slurm.",
                   .run = worker_command};
});

}  // namespace
}  // namespace arbitro
