#pragma once

#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

namespace arbitro::keeper {

/// Below a sandbox's root, the folders that its programs can change. The last has their own files, each at its full
/// path.
inline constexpr const char* temporary_folder = "/tmp";
inline constexpr const char* shared_memory_folder = "/dev/shm";
inline constexpr const char* own_folder = "/run/own";
/// Below the root of a sandbox on Landlock: a link to the library that leads programs to those folders.
inline constexpr const char* redirector_link = "/run/redirect.so";

/// Stands in a filter for the keeper's pid.
inline constexpr std::uint32_t keepers_pid = 0x7FFFFFF1;

struct Step {
    /// Landlock's rules, and then how a path is given its place in `own_folder`.
    enum Kind : char { read = 'r', list = 'l', redirector = 'p', folder = 'd', copy = 'c', link = 's' } kind = read;
    std::string path;

    bool lays_out() const { return kind == folder || kind == copy || kind == link; }
};

/// All that a keeper is told of its sandbox.
struct Brief {
    std::int64_t user = 0;           ///< To become, or 0.
    std::int64_t scratch_bytes = 0;  ///< For each folder.
    int landlock = 0;                ///< The version of its interface, or 0 under bubblewrap.
    std::string root;                ///< A folder to make, and to remove at the end. Empty under bubblewrap.
    std::string writable;            ///< A build's folder.
    std::string filter;              ///< For seccomp, as BPF.
    std::vector<Step> steps;

    std::string packed() const {
        std::ostringstream out;
        out << user << ' ' << scratch_bytes << ' ' << landlock << std::quoted(root) << std::quoted(writable)
            << std::quoted(filter);
        for (const Step& step : steps) out << static_cast<char>(step.kind) << std::quoted(step.path);
        return out.str();
    }

    static Brief unpacked(const std::string& bytes) {
        Brief brief;
        std::istringstream in(bytes);
        in >> brief.user >> brief.scratch_bytes >> brief.landlock >> std::quoted(brief.root) >>
            std::quoted(brief.writable) >> std::quoted(brief.filter);
        std::string path;
        for (char kind = 0; in >> kind >> std::quoted(path);)
            brief.steps.push_back({static_cast<Step::Kind>(kind), path});
        return brief;
    }
};

}  // namespace arbitro::keeper
