#include "referee/process/control_group.hpp"

#include <algorithm>
#include <fstream>

#include "base/files.hpp"

namespace arbitro {
namespace {

/// The folders of the referee's group and of those around it, innermost first, in both versions of the interface.
/// In a container only the outer ones may exist.
std::vector<Path> group_folders(const std::string& controller) {
    std::vector<Path> folders;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string number, controllers, group;
         std::getline(std::getline(std::getline(groups, number, ':'), controllers, ':'), group);) {
        if (!controllers.empty() && (',' + controllers + ',').find(',' + controller + ',') == std::string::npos)
            continue;
        const Path top = controllers.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/" + controller;
        for (Path path = Path(group).relative_path(); !path.empty(); path = path.parent_path())
            folders.push_back(top / path);
        folders.push_back(top);
    }
    return folders;
}

}  // namespace

std::optional<double> cpu_quota() {
    std::optional<double> least;
    for (const Path& folder : group_folders("cpu")) {
        double time = 0;
        double period = 0;
        if (!(std::ifstream(folder / "cpu.max") >> time >> period)) {
            std::ifstream(folder / "cpu.cfs_quota_us") >> time;
            std::ifstream(folder / "cpu.cfs_period_us") >> period;
        }
        if (time > 0 && period > 0) least = std::min(least.value_or(time / period), time / period);
    }
    return least;
}

std::optional<std::int64_t> out_of_memory_kills_in_group() {
    for (const Path& folder : group_folders("memory")) {
        for (const char* name : {"memory.events", "memory.oom_control"}) {
            std::ifstream file(folder / name);
            std::int64_t count = 0;
            for (std::string event; file >> event >> count;) {
                if (event == "oom_kill") return count;
            }
        }
    }
    return std::nullopt;
}

}  // namespace arbitro
