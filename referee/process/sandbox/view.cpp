#include "referee/process/sandbox/view.hpp"

#include <algorithm>
#include <array>

namespace arbitro {
namespace {

/// A folder that would take more mounts than this is mirrored.
constexpr std::ptrdiff_t most_mounts_for_folder = 24;
void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

}  // namespace

// Either the whole folder with a cover over each hidden path, or an empty one with each other child: whichever takes
// fewer mounts. The root and /tmp always get the second, since the sandbox has its own.
Views::Plan Views::make_plan(const Path& real, const Path& seen) const {
    std::error_code error;
    const std::vector<Path> hidden = outermost_inside(hidden_, real);
    const bool shared_with_sandbox = seen == "/" || seen == "/tmp";
    Plan covered{{"--ro-bind-try", real, seen}};
    if (hidden.empty() && !shared_with_sandbox) return covered;
    const std::vector<Path> children = children_of(real);
    const auto visible = std::ranges::count_if(children, [&](const Path& child) { return !hidden_.contains(child); });
    if (!shared_with_sandbox && std::min(visible, std::ssize(hidden)) > most_mounts_for_folder)
        return mirrored_plan(real, seen);
    for (const Path& path : hidden) {
        const Path place = seen / path.lexically_relative(real);
        if (std::filesystem::is_directory(path, error)) {
            append(covered.mounts, {"--tmpfs", place});
            append(covered.sealing, {"--remount-ro", place});
        } else if (std::filesystem::exists(path, error)) {
            append(covered.mounts, {"--ro-bind", "/dev/null", place});
        }
    }

    Plan listed = shared_with_sandbox ? Plan{} : Plan{{"--tmpfs", seen}, {"--remount-ro", seen}};
    for (const Path& child : children) {
        if (!shared_with_sandbox && listed.mounts.size() > covered.mounts.size()) return covered;
        const Path place = seen / child.filename();
        const bool in_root_already = seen == "/" && is_the_systems(place);
        if (hidden_.contains(child) || in_root_already) continue;
        if (std::filesystem::is_symlink(child, error)) {
            append(listed.mounts, {"--symlink", std::filesystem::read_symlink(child, error), place});
        } else {
            const Plan inner = make_plan(child, place);
            append(listed.mounts, inner.mounts);
            append(listed.sealing, inner.sealing);
        }
    }
    // Thousands of strays in /tmp are not worth showing: a program there still has the files that its command names.
    if (shared_with_sandbox) return listed.mounts.size() > 1500 ? Plan{} : listed;
    return listed.mounts.size() > covered.mounts.size() ? covered : listed;
}

Views::Plan Views::mirrored_plan(const Path& real, const Path& seen) const {
    if (!mirror_folder_) hidden_.insert(mirror_folder_.emplace().path());
    const Path place = mirror_folder_->path() / std::to_string(mirrors_made_++);
    const Mirror& mirror = mirrors_.try_emplace(seen, real, place, hidden_).first->second;
    Plan plan{{"--ro-bind", mirror.place(), seen}};
    for (const Path& name : mirror.left_to_mount()) {
        const Plan inner = make_plan(real / name, seen / name);
        append(plan.mounts, inner.mounts);
        append(plan.sealing, inner.sealing);
    }
    return plan;
}

// A mirror is read-only in the sandbox, so bubblewrap cannot make a mount point there.
void Views::make_room_for(const Path& path) const {
    for (const auto& [seen, mirror] : mirrors_) {
        std::error_code error;
        if (is_within(path, seen) && std::filesystem::exists(path, error))
            mirror.make_room(path.lexically_relative(seen), std::filesystem::is_directory(path, error));
    }
}

const Views::Plan& Views::plan_for(const Path& path) const {
    if (const auto known = plans_.find(path); known != plans_.end()) return known->second;
    std::error_code not_a_link;
    const Path target = std::filesystem::read_symlink(path, not_a_link);
    const bool system_link =
        !not_a_link && (path.parent_path() == "/" || (path.parent_path() == "/etc" && is_within(target, "/usr")));
    return plans_[path] = system_link ? Plan{{"--symlink", target, path}} : make_plan(real_path(path), path);
}

Words Views::mounts_for(const Invocation& program, const Sight& sight) const {
    const std::scoped_lock lock(mutex_);
    Words mounts;
    Words sealing;
    std::vector<Path> mounted;
    const auto can_be_seen = [&](const Path& path) {
        // The innermost mount decides, and it shows the path unless a hidden one lies between them.
        const auto outer =
            std::find_if(mounted.rbegin(), mounted.rend(), [&](const Path& m) { return is_within(path, m); });
        if (outer == mounted.rend() || *outer == "/" || *outer == "/tmp") return false;
        for (Path step = path; step != *outer; step = step.parent_path()) {
            if (hidden_.contains(step)) return false;
        }
        return true;
    };
    for (const Path& path : sight.visible) {
        if (program.writes_directory && path == program.directory) {
            append(mounts, {"--bind", path, path});
        } else if (can_be_seen(path)) {
            continue;
        } else {
            // What is mounted here buries the stand-ins at or below it.
            for (std::size_t i = sealing.size(); i > 0; i -= 2) {
                if (is_within(sealing[i - 1], path)) sealing.erase(sealing.begin() + i - 2, sealing.begin() + i);
            }
            const Plan& plan = plan_for(path);
            append(mounts, plan.mounts);
            append(sealing, plan.sealing);
        }
        make_room_for(path);
        mounted.push_back(path);
    }
    append(mounts, sealing);
    return mounts;
}

}  // namespace arbitro
