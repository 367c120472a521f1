#include "referee/process/sandbox/landlock.hpp"

#include <algorithm>

#include "referee/process/installation.hpp"
#include "referee/process/keeper/landlock.hpp"

namespace arbitro {
namespace {

constexpr std::string_view temporary_prefix = "arbitro-";

int working_landlock() {
    if (const int version = keeper::landlock_version()) return version;
    throw SandboxRefused(errno == EOPNOTSUPP ? "the kernel's Landlock is switched off"
                                             : "the kernel lacks the Landlock of Linux 5.19");
}

}  // namespace

Landlock::Landlock(const HiddenPaths& hidden, const Runtimes& runtimes)
    : Confinement(hidden, runtimes, working_landlock()),
      temporary_(TemporaryFolder().path().parent_path()),
      redirector_(companion("arbitro-redirect.so")) {}

// A rule covers all that is below its path. So a folder with something hidden in it can only be listed, and the rest of
// it has rules of its own.
void Landlock::allow(const Path& path, std::vector<keeper::Step>& steps) const {
    const HiddenPaths& hidden = sights_.hidden();
    const auto next = hidden.upper_bound(path);
    if (!is_within(temporary_, path) && (next == hidden.end() || !is_within(*next, path)))
        return steps.push_back({keeper::Step::read, path});
    if (path != "/") steps.push_back({keeper::Step::list, path});
    for (const Path& child : children_of(path)) {
        const bool is_scratch = path == temporary_ && child.filename().native().starts_with(temporary_prefix);
        std::error_code error;
        if (!hidden.contains(child) && !is_scratch && !(path == "/" && is_the_systems(child)) &&
            !std::filesystem::is_symlink(child, error))
            allow(child, steps);
    }
}

std::unique_ptr<KeeperLink> Landlock::prepare(const Invocation& program, const std::stop_token& stop) const {
    Sight sight = sights_.of(program);
    keeper::Brief brief = brief_for(program, sight);
    // The keeper removes it, even if the referee is killed. This is for a keeper that is.
    auto root = std::make_unique<TemporaryFolder>();
    brief.root = root->path();
    if (const auto user = static_cast<uid_t>(brief.user);
        user != 0 && ::chown(brief.root.c_str(), user, user) != 0 && errno != EPERM)
        fail_system("prepare the sandbox");
    for (const Path& path : sight.visible) allow(real_path(path), brief.steps);
    for (const char* facts : {"/proc/cpuinfo", "/proc/meminfo"}) brief.steps.push_back({keeper::Step::read, facts});
    // The loader splits its list at these signs.
    if (!program.trusted && brief.root.find_first_of(" :") == std::string::npos) {
        brief.steps.push_back({keeper::Step::redirector, redirector_});
        sight.environment.insert(sight.environment.end(), {"ARBITRO_SCRATCH=" + brief.root,
                                                           "LD_PRELOAD=" + brief.root + keeper::redirector_link});
    }
    std::unique_ptr<KeeperLink> keeper = start_keeper({shim_}, brief, {}, std::move(sight.environment), stop);
    keeper->root = std::move(root);
    return keeper;
}

}  // namespace arbitro
