#pragma once

#include <map>
#include <set>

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

/// Builds versions in a folder that holds nothing which cannot be made again. For any thread.
class Workshop {
public:
    static constexpr std::string_view folder_name = "arena.work";

    /// Clears away what an earlier run left. The caller holds the arena's lock.
    explicit Workshop(Arena& arena);

    /// One that has passed before and now has a build fault is a MachineError.
    std::shared_ptr<const Built> built(const Version& version, const Context& context);
    /// The others go once nobody is playing them.
    void keep_only(const std::set<Id>& versions);

private:
    void build(const Version& version, Built& made, const Context& context);

    Arena& arena_;
    Path folder_;
    std::atomic<std::int64_t> builds_ = 0;
    std::mutex mutex_;
    std::map<Id, std::shared_ptr<const Built>> kept_;
};

}  // namespace arbitro::arena
