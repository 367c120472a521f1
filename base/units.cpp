#include "base/units.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

struct Measure {
    std::string_view name;
    std::int64_t worth;
};

// The first that divides a value is the one that prints it.
constexpr std::array<Measure, 6> time_measures{
    {{"d", 86'400'000}, {"h", 3'600'000}, {"m", 60'000}, {"s", 1000}, {"ms", 1}, {"min", 60'000}}};
constexpr std::array<Measure, 9> size_measures{{{"GiB", 1 << 30},
                                                {"MiB", 1 << 20},
                                                {"GB", 1'000'000'000},
                                                {"MB", 1'000'000},
                                                {"KiB", 1 << 10},
                                                {"B", 1},
                                                {"G", 1 << 30},
                                                {"M", 1 << 20},
                                                {"K", 1 << 10}}};

std::optional<std::int64_t> parse_measured(std::string_view text, std::span<const Measure> measures, std::int64_t least,
                                           std::int64_t most) {
    text = trim(text);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
    if (error != std::errc()) return std::nullopt;
    for (const Measure& measure : measures) {
        if (measure.name != trim(text.substr(end - text.data()))) continue;
        const double value = number * static_cast<double>(measure.worth);
        if (value >= static_cast<double>(least) && value <= static_cast<double>(most)) return std::llround(value);
    }
    return std::nullopt;
}

std::string measured_text(std::int64_t value, std::span<const Measure> measures) {
    while (value % measures.front().worth != 0) measures = measures.subspan(1);
    return std::to_string(value / measures.front().worth) + std::string(measures.front().name);
}

}  // namespace

Milliseconds parse_duration(std::string_view text) {
    if (const auto ms = parse_measured(text, time_measures, 1, 366 * time_measures[0].worth)) return Milliseconds(*ms);
    throw InputError(quote(text) + " is not a time from 1ms to 366d; write one such as 4m, 10s or 250ms");
}

std::string duration_text(Milliseconds time) {
    return measured_text(time.count(), time_measures);
}

std::int64_t parse_size(std::string_view text) {
    if (const auto bytes = parse_measured(text, size_measures, 1 << 20, std::int64_t{1} << 40)) return *bytes;
    throw InputError(quote(text) + " is not a size from 1MiB to 1024GiB; write one such as 512MiB or 2GiB");
}

std::string size_text(std::int64_t bytes) {
    return measured_text(bytes, size_measures);
}

}  // namespace arbitro
