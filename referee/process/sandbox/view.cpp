#include "referee/process/sandbox/view.hpp"

#include <algorithm>
#include <array>

namespace arbitro {
namespace {

constexpr std::array system_folders{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"};
/// Of /etc, only what any program needs to start: the rest may hold passwords and keys.
constexpr std::array system_settings{"/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime"};
/// A folder that would take more mounts than this is mirrored.
constexpr std::ptrdiff_t most_mounts_for_folder = 24;
/// The sandbox has its own of these, whatever a program's directory is.
constexpr std::array replaced_folders{"/proc", "/dev", "/sys", "/run", "/tmp", "/etc"};

void append(Words& words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
}

Path real_path(const Path& path) {
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(path, error);
    return error ? path : real;
}

const std::vector<Path>& system_paths() {
    static const std::vector<Path> paths = [] {
        std::vector<Path> found;
        for (const Path folder : system_folders) {
            if (std::filesystem::exists(folder)) found.push_back(folder);
        }
        for (const Path file : system_settings) {
            if (std::filesystem::exists(file)) found.push_back(file);
        }
        return found;
    }();
    return paths;
}

bool is_within_any(const Path& path, const std::vector<Path>& folders) {
    return std::ranges::any_of(folders, [&](const Path& folder) { return is_within(path, folder); });
}

/// The folders on LD_LIBRARY_PATH that hold a shared library, but for any that holds the user's home too.
const std::vector<Path>& library_folders() {
    static const std::vector<Path> folders = [] {
        const char* home = std::getenv("HOME");
        std::vector<Path> found = folders_listed_in("LD_LIBRARY_PATH");
        std::erase_if(found, [&](const Path& folder) {
            const auto is_library = [](const Path& file) {
                return file.extension() == ".so" || file.filename().native().find(".so.") != std::string::npos;
            };
            return (home != nullptr && is_within(home, folder)) ||
                   std::ranges::none_of(children_of(folder), is_library);
        });
        return found;
    }();
    return folders;
}

std::string search_path(const std::vector<Path>& visible) {
    std::string text = "PATH=";
    for (const Path& folder : path_folders()) {
        if (is_within_any(folder, visible)) text += folder.string() + ':';
    }
    return text + "/usr/local/bin:/usr/bin:/bin";
}

}  // namespace

std::vector<Path> home_of(const Invocation& program) {
    std::vector<Path> home = program.own;
    if (program.directory.empty()) return home;
    home.push_back(program.directory);
    for (const Path& file : program.own) {
        if (file != program.directory && is_within(file, program.directory)) home.push_back(file.parent_path());
    }
    return home;
}

Views::Views(const HiddenPaths& hidden, const Runtimes& runtimes) : runtimes_(runtimes) {
    for (const Path& path : hidden) {
        // An entrant that merely starts in a system folder must not take it from the others.
        const Path real = real_path(path);
        const auto needs_it = [&](const Path& system) { return is_within(real_path(system), real); };
        if (std::distance(real.begin(), real.end()) > 3 || std::ranges::none_of(system_paths(), needs_it))
            hidden_.insert(real);
    }
}

std::vector<Path> Views::hidden_inside(const Path& folder) const {
    std::vector<Path> outermost;
    for (auto path = hidden_.upper_bound(folder); path != hidden_.end() && is_within(*path, folder); ++path) {
        if (outermost.empty() || !is_within(*path, outermost.back())) outermost.push_back(*path);
    }
    return outermost;
}

// Either the whole folder with a cover over each hidden path, or an empty one with each other child: whichever takes
// fewer mounts. The root and /tmp always get the second, since the sandbox has its own.
Views::Plan Views::make_plan(const Path& real, const Path& seen) const {
    std::error_code error;
    const std::vector<Path> hidden = hidden_inside(real);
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
        const bool in_root_already = seen == "/" && (is_within_any(place, system_paths()) ||
                                                     std::ranges::count(replaced_folders, place.native()) > 0);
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

View Views::of(const Invocation& program) const {
    const Toolchain toolchain =
        program.trusted ? Toolchain{{program.executable}} : runtimes_.toolchain_of(program.executable);
    std::vector<Path> visible = system_paths();
    for (const std::vector<Path>& more : {home_of(program), program.granted, toolchain.paths}) {
        visible.insert(visible.end(), more.begin(), more.end());
    }

    View view{.environment = toolchain.environment};
    const std::scoped_lock lock(mutex_);
    std::string libraries;
    for (const Path& folder : library_folders()) {
        if (!hidden_.contains(real_path(folder))) visible.push_back(folder);
        libraries += (libraries.empty() ? "LD_LIBRARY_PATH=" : ":") + folder.string();
    }
    if (!libraries.empty()) view.environment.push_back(libraries);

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
    for (const Path& path : std::set<Path>(visible.begin(), visible.end())) {
        if (program.writes_directory && path == program.directory) {
            append(view.mounts, {"--bind", path, path});
        } else if (can_be_seen(path)) {
            continue;
        } else {
            // What is mounted here buries the stand-ins at or below it.
            for (std::size_t i = sealing.size(); i > 0; i -= 2) {
                if (is_within(sealing[i - 1], path)) sealing.erase(sealing.begin() + i - 2, sealing.begin() + i);
            }
            const Plan& plan = plan_for(path);
            append(view.mounts, plan.mounts);
            append(sealing, plan.sealing);
        }
        make_room_for(path);
        mounted.push_back(path);
    }
    append(view.mounts, sealing);
    append(view.environment, {search_path(visible), "HOME=/tmp", "TMPDIR=/tmp", "LANG=C.UTF-8"});
    return view;
}

}  // namespace arbitro
