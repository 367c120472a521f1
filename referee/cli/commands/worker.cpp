#include "referee/slurm/worker.hpp"

#include <cstdlib>

#include "referee/cli/command.hpp"
#include "referee/seats/interruption.hpp"

namespace arbitro {
namespace {

int worker_command(const Arguments& arguments) {
    const char* cores = std::getenv("SLURM_CPUS_PER_TASK");
    const Arguments numbers{
        .given = {{"task", {arguments.operands[1]}}, {"cpus-per-task", {cores != nullptr ? cores : "1"}}}};
    catch_signals();
    slurm::work_on(slurm::ArrayFolder(arguments.operands[0]), static_cast<int>(*numbers.number("task", 0, 1'000'000)),
                   static_cast<int>(*numbers.number("cpus-per-task", 1, 4096)));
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
