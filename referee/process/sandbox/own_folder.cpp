#include "referee/process/sandbox/own_folder.hpp"

#include <algorithm>
#include <deque>

namespace arbitro {
namespace {

constexpr std::size_t most_things_laid_out = 500;
constexpr std::uintmax_t largest_file_copied = 1 << 20;
constexpr std::uintmax_t most_bytes_copied = 8 << 20;

}  // namespace

// Breadth first, so that what is near its script is the likeliest to be a copy.
std::vector<keeper::Step> own_folder_steps(const Invocation& program, const Sight& sight, const HiddenPaths& hidden) {
    using keeper::Step;
    std::vector<Step> steps;
    if (program.directory.empty() || program.writes_directory || sight.visible.contains("/")) return steps;
    std::set<Path> roots = sight.own;
    roots.insert(program.granted.begin(), program.granted.end());
    roots.insert(program.directory);

    std::deque<std::pair<Path, bool>> waiting;  // With whether it is the entry's.
    const auto take_roots_in = [&](const Path& folder) {
        for (const Path& root : outermost_inside(roots, folder)) waiting.emplace_back(root, sight.own.contains(root));
    };
    take_roots_in("/");
    std::uintmax_t bytes = 0;
    for (; !waiting.empty(); waiting.pop_front()) {
        const auto [path, own] = waiting.front();
        std::error_code error;
        const std::filesystem::file_status status = std::filesystem::symlink_status(path, error);
        if (path == program.directory && !sight.shows(path, hidden)) {
            steps.push_back({Step::folder, path});
            take_roots_in(path);
            continue;
        }
        const bool leads_to_more = !outermost_inside(roots, path).empty() || path == program.directory;
        if (is_directory(status) && (own || leads_to_more) && path != "/tmp") {
            std::vector<Path> children = children_of(path);
            std::vector<Path> covered;
            std::erase_if(children, [&](const Path& child) {
                return hidden.contains(child) && !sight.visible.contains(child) && (covered.push_back(child), true);
            });
            if (children.size() + (leads_to_more ? 0 : steps.size() + waiting.size()) <= most_things_laid_out) {
                steps.push_back({Step::folder, path});
                for (const Path& child : children) waiting.emplace_back(child, own || sight.own.contains(child));
                for (const Path& child : covered)
                    child == program.directory ? void(waiting.emplace_back(child, false)) : take_roots_in(child);
                continue;
            }
        }
        const std::uintmax_t size =
            is_regular_file(status) && own ? std::filesystem::file_size(path, error) : UINTMAX_MAX;
        const bool copied = size <= largest_file_copied && bytes + size <= most_bytes_copied;
        if (copied) bytes += size;
        steps.push_back({copied ? Step::copy : Step::link, path});
    }
    return steps;
}

}  // namespace arbitro
