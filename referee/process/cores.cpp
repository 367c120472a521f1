#include "referee/process/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

#include "referee/process/control_group.hpp"

namespace arbitro {
namespace {

std::mutex shares_mutex;
std::array<int, CPU_SETSIZE> shares_of_core;

std::vector<int> allowed_cores() {
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return {0};
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &allowed)) cores.push_back(core);
    }
    std::rotate(cores.begin(), std::ranges::lower_bound(cores, ::sched_getcpu()), cores.end());
    return cores;
}

}  // namespace

std::vector<int> usable_cores() {
    std::vector<int> cores = allowed_cores();
    if (const std::optional<double> quota = cpu_quota())
        cores.resize(std::min(cores.size(), static_cast<std::size_t>(std::ceil(*quota))));
    return cores;
}

CoreShare::CoreShare() {
    const std::scoped_lock lock(shares_mutex);
    core_ = std::ranges::min(allowed_cores(), {}, [](int core) { return shares_of_core[core]; });
    ++shares_of_core[core_];
}

CoreShare::~CoreShare() {
    const std::scoped_lock lock(shares_mutex);
    --shares_of_core[core_];
}

void stay_on_core(int core) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    ::sched_setaffinity(0, sizeof one, &one);
}

}  // namespace arbitro
