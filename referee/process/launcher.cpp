#include "referee/process/launcher.hpp"

#include <poll.h>

namespace arbitro {
namespace {

constexpr Milliseconds until_it_comes{-1};
/// Beyond this many, a program that lingers after its game loses the rest of its grace.
constexpr std::size_t most_lingering = 8;

}  // namespace

Launcher::~Launcher() {
    if (context_.stop.stop_requested()) return;
    try {
        for (const Retired& retired : retired_) retired.keeper->report(Milliseconds(2000));
        collect_retired();
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a lost keeper has nothing left to wait for
    }
}

void Launcher::collect_retired() {
    for (auto retired = retired_.begin(); retired != retired_.end();) {
        const std::optional<keeper::Report> report = retired->keeper->report(Milliseconds(0));
        if (!report) {
            ++retired;
            continue;
        }
        std::unique_ptr<KeeperLink> keeper = std::move(retired->keeper);
        retired = retired_.erase(retired);
        if (report->left_traces == 0) idle_keepers().put(std::move(keeper));
    }
}

std::unique_ptr<KeeperLink> Launcher::take_keeper(const Invocation& program) {
    if (!program.trusted) sandbox_->require_for_strangers();
    if (retired_.size() >= most_lingering) {
        retired_.front().keeper->end(Milliseconds(0));
        retired_.front().keeper->report(until_it_comes);
    }
    collect_retired();
    const std::string purpose = sandbox_->purpose_of(program);
    std::unique_ptr<KeeperLink> keeper = idle_keepers().take(purpose);
    if (!keeper) keeper = sandbox_->prepare(program, context_.stop);
    keeper->purpose = purpose;
    keeper->stop = context_.stop;
    return keeper;
}

void Launcher::retire(std::unique_ptr<KeeperLink> keeper, std::array<Fd, 2> streams) {
    retired_.push_back({std::move(keeper), std::move(streams)});
}

}  // namespace arbitro
