#pragma once

// Runtimes size their heaps by the machine, unless they are told the limit.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace arbitro {

/// Adds those of `more` whose names the environment lacks. All are "NAME=value".
void add_unset(std::vector<std::string>& environment, const std::vector<std::string>& more);

/// Adds the variables that tell them, as "NAME=value". What the environment already says comes first in rank.
void tell_memory_limit(std::vector<std::string>& environment, std::int64_t memory_bytes);

/// Whether a log has the last words of a runtime that has used up the heap it was told of.
bool tells_of_full_heap(std::string_view log);

/// Java repeats its options on standard error. This is a log's next bytes without that line.
std::string without_java_echo(std::string_view bytes);

}  // namespace arbitro
