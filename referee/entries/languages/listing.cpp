#include "referee/entries/languages/listing.hpp"

#include <algorithm>
#include <sstream>

#include "protocol/text.hpp"

namespace arbitro {

std::vector<std::string> listing_build(std::string_view listing, std::vector<std::string> starters_build) {
    std::istringstream lines{std::string(listing)};
    std::string line;
    while (std::getline(lines, line) && (trim(line).empty() || line.starts_with('#'))) continue;
    const bool numbered = !trim(line).empty() && is_digit(trim(line)[0]);
    const auto drop = [&starters_build](std::string_view option, int words) {
        const auto found = std::ranges::find(starters_build, option);
        if (starters_build.end() - found >= words) starters_build.erase(found, found + words);
    };
    if (numbered) drop("-l", 1);
    if (numbered || listing.find("@start:") == std::string_view::npos) drop("-a", 2);
    return starters_build;
}

}  // namespace arbitro
