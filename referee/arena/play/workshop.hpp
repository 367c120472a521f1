#pragma once

#include <map>
#include <set>

#include "protocol/errors.hpp"
#include "referee/arena/versions.hpp"

namespace arbitro::arena {

/// A version that is ready to play, unless it has a build fault. Its folder goes with it.
struct Built {
    explicit Built(Path place) : folder(std::move(place)) {}
    Built(const Built&) = delete;
    ~Built();

    Path folder;
    Entry entry;
    std::string log;
};

/// Builds a version in the folder of `made`.
void build_version(Arena& arena, const Version& version, Built& made, const Context& context);

/// It has passed before, so the fault is taken for the machine's.
struct NoLongerBuilds : MachineError {
    using MachineError::MachineError;
};

/// Builds versions in a folder that holds nothing which cannot be made again. For any thread.
class Workshop {
public:
    static constexpr std::string_view folder_name = "arena.work";

    /// Clears away what an earlier run left. The caller holds the arena's lock.
    explicit Workshop(Arena& arena);

    /// Throws NoLongerBuilds.
    std::shared_ptr<const Built> built(const Version& version, const Context& context);
    /// The others go once nobody is playing them.
    void keep_only(const std::set<Id>& versions);

private:
    Arena& arena_;
    Path folder_;
    std::atomic<std::int64_t> builds_ = 0;
    std::mutex mutex_;
    std::map<Id, std::shared_ptr<const Built>> kept_;
};

}  // namespace arbitro::arena
