#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "brackets/setup.hpp"
#include "referee/entries/submission.hpp"
#include "referee/seats/program.hpp"
#include "results/json.hpp"

namespace arbitro {

/// An entrant with all that the referee needs to play it.
struct Entry {
    Entrant entrant;
    Program program;
    /// The files and folders whose contents must not change during a tournament.
    std::vector<Path> sources;
    /// Where it was listed, for messages: "spring.toml:14", "--bot".
    std::string origin;
    /// If there is one, the program has nothing but its grants until build_entries() has made the copy.
    std::optional<Submission> submission;
    Milliseconds build_time = std::chrono::minutes(1);
    Path build_log;  ///< Empty if there was nothing to build or to say.
};

inline constexpr std::size_t max_entrants = 100'000;
inline constexpr std::size_t max_name_bytes = 200;

/// A name as it is kept: trimmed, with its accents composed. Throws InputError if it cannot be one.
std::string checked_name(std::string_view name);

/// A file's name less its extension. What follows the full stop of "J. Pérez" is not one.
std::string name_after(const Path& file);

/// For the store, and for workers on other machines. A house bot is found afresh, beside whichever arbitro reads it.
Json json_of(const Program& program);
Program program_from(const Json& json);

/// Any bytes, such as a path, as a JSON string and back.
Json json_of_bytes(std::string_view bytes);
std::string bytes_from(const Json& json);

}  // namespace arbitro
