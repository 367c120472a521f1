#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace arbitro {

using Milliseconds = std::chrono::milliseconds;
using Duration = std::chrono::nanoseconds;

/// "250ms", "1.5s", "4m", "2h" or "7d": from 1 ms to a year. Throws InputError.
Milliseconds parse_duration(std::string_view text);
/// In the largest unit that divides it: "4m", "1500ms".
std::string duration_text(Milliseconds time);

/// "512MiB", "2GiB", "300MB": from 1 MiB to 1 TiB. Throws InputError.
std::int64_t parse_size(std::string_view text);
std::string size_text(std::int64_t bytes);

}  // namespace arbitro
