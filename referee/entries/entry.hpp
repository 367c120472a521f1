#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/embedded.hpp"
#include "brackets/setup.hpp"
#include "referee/seats/program.hpp"

namespace arbitro {

struct Recipe {
    std::vector<std::string> build;  ///< Empty if there is nothing to build.
    std::vector<std::string> command;
    bool terminal = false;
};

/// An entry that is copied before it plays: a folder with a bot.toml, or a lone file. Every path but `source` is
/// relative to the copy, and stays inside it.
struct Submission {
    Path source;
    /// What a lone file is called in the copy, where no tool can trip over its name. Empty for a folder.
    std::string file_name;
    Recipe recipe;
    Path directory = ".";
    std::string notes;  ///< The first lines of its build log.
    /// What is laid over the copy: a driver, in `directory`, or the files of a teacher's folder, in `harness_place`.
    EmbeddedFile driver;
    Path harness;
    Path harness_place;
    bool under_task = false;  ///< It has been read as its task asks.
};

/// Where an entry was listed.
struct Origin {
    std::string place;      ///< For messages: "spring.toml:14", "--bot".
    bool is_table = false;  ///< An [[entrant]].
};

/// An entrant with all that the referee needs to play it.
struct Entry {
    Entrant entrant;
    Program program;
    /// The files and folders whose contents must not change during a tournament.
    std::vector<Path> sources;
    /// The words that it was entered with, but for those that name its files. They tell two uses of one file apart.
    std::vector<std::string> arguments;
    Origin origin;
    /// If there is one, the program has only what its keys gave it until build_entries() has made the copy. Relative
    /// paths among those start at the copy.
    std::optional<Submission> submission;
    Milliseconds build_time = std::chrono::minutes(1);
    bool has_passed = false;  ///< It has been built before, so a failure to build is the machine's.
    Path build_log;           ///< Empty if there was nothing to build or to say.
    /// Holds its files if they were unpacked or rearranged, until build_entries() has kept them.
    std::shared_ptr<const TemporaryFolder> unpacked;

    /// As the setup has it. The files that a build fault names may be named after their author.
    Entrant public_entrant() const;
};

inline constexpr std::size_t max_entrants = 100'000;
inline constexpr std::size_t max_name_bytes = 200;

/// A name as it is kept: trimmed, with its accents composed. Throws InputError if it cannot be one.
std::string checked_name(std::string_view name);

/// A file's name less its extension. What follows the full stop of "J. Pérez" is not one.
std::string name_after(const Path& file);

}  // namespace arbitro
