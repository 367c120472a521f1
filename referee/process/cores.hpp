#pragma once

#include <vector>

namespace arbitro {

/// The cores that this process may run on, starting with the one that it is on: no more than its CPU quota can fill.
std::vector<int> usable_cores();
/// Keeps the calling thread, and every process that it starts from now on, to one core. Only one of a match's three
/// processes works at a time, and waking another core costs more than a whole move.
void stay_on_core(int core);

/// A place on whichever of the calling thread's cores has the fewest such places.
class CoreShare {
public:
    CoreShare();
    CoreShare(const CoreShare&) = delete;
    ~CoreShare();

    int core() const { return core_; }

private:
    int core_;
};

}  // namespace arbitro
