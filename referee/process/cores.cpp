#include "referee/process/cores.hpp"

#include <sched.h>

#include <algorithm>

namespace arbitro {

std::vector<int> usable_cores() {
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return {0};
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &allowed)) cores.push_back(core);
    }
    std::rotate(cores.begin(), std::ranges::lower_bound(cores, ::sched_getcpu()), cores.end());
    return cores;
}

void stay_on_core(int core) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    ::sched_setaffinity(0, sizeof one, &one);
}

}  // namespace arbitro
