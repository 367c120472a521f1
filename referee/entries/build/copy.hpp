#pragma once

#include <cstdint>
#include <set>
#include <stdexcept>
#include <string>

#include "referee/entries/entry.hpp"

namespace arbitro {

inline constexpr std::int64_t max_entry_bytes = 256 << 20;
inline constexpr int max_entry_files = 20'000;
inline constexpr int max_entry_depth = 64;

/// An entry cannot play, by its own doing. The message becomes its build fault, so it holds no absolute path.
struct BuildFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Fills an empty folder with a submission, as its tools need it: see clean_source(). Whatever is in `left_out`, and
/// whatever is not a file, a folder or a link, stays behind. Throws BuildFailure.
void copy_submission(const Submission& submission, const Path& copy, const std::set<Path>& left_out);

/// Throws BuildFailure if a folder is over the limits. Its files may come and go meanwhile.
void check_size(const Path& copy);

/// After a build: makes all in a folder readable and removable, and removes what is not a file, a folder or a link.
void unlock_copy(const Path& copy);

/// Throws MachineError unless the disk of a folder, and the user's quota there, can take this many more bytes.
void require_room(const Path& folder, std::int64_t bytes);

/// Returns a line for the log about each link that it removes.
std::string remove_links_out_of(const Path& copy);

}  // namespace arbitro
