#include "referee/tournament/executor_choice.hpp"

#include "referee/process/cores.hpp"
#include "referee/tournament/local_executor.hpp"
#include "referee/tournament/slurm/executor.hpp"

namespace arbitro {

std::unique_ptr<Executor> ExecutorChoice::operator()(const PlaySettings& play, const Context& context) const {
    const slurm::Spool spool(play.folder);
    if (!local && (on_slurm || spool.in_use())) {
        slurm::Settings settings = spool.settings().value_or(slurm::Settings{});
        if (on_slurm && !on_slurm->sbatch.empty()) settings.sbatch = on_slurm->sbatch;
        if (jobs) settings.tasks = jobs;
        return slurm::make_executor(play, settings, context);
    }
    std::unique_ptr<Executor> here = make_local_executor(play, jobs.value_or(std::ssize(usable_cores())), context);
    return spool.in_use() ? slurm::after_recall(play, std::move(here), context) : std::move(here);
}

}  // namespace arbitro
