#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace arbitro::keeper {

/// The only folders of a sandbox that outlast a program and that it can change.
class Scratch {
public:
    static constexpr std::array<const char*, 2> folders{"/tmp", "/dev/shm"};

    /// Opens them to all, and notes how they are. Throws std::system_error.
    explicit Scratch(std::int64_t bytes_each);

    /// They are exactly as at first.
    bool untouched() const { return state() == first_state_; }
    bool full() const { return holds_more_than_size(-1); }
    /// With empty files, which their size does not bound, or where bubblewrap is too old to give them one.
    bool overflowing() const { return holds_more_than_size(0); }

private:
    std::vector<std::int64_t> state() const;
    bool holds_more_than_size(std::int64_t margin) const;

    std::int64_t bytes_each_;
    std::vector<std::string> paths_;  ///< The folders, and the ways to whatever is mounted inside them.
    std::vector<std::int64_t> first_state_;
};

}  // namespace arbitro::keeper
