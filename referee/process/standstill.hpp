#pragma once

#include <vector>

#include "referee/process/keeper/process_tree.hpp"

namespace arbitro {

/// Processes that are stopped until they are released, or for as long as this lasts.
class Standstill {
public:
    Standstill() = default;
    Standstill(const Standstill&) = delete;
    ~Standstill() { release(); }

    /// Returns whether there were any that it had not stopped before.
    bool stop(const std::vector<ProcessInfo>& processes);
    void release();

private:
    std::vector<pid_t> stopped_;
};

}  // namespace arbitro
