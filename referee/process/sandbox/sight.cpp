#include "referee/process/sandbox/sight.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace arbitro {
namespace {

constexpr std::array system_folders{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store"};
/// Of /etc, only what any program needs to start: the rest may hold passwords and keys.
constexpr std::array system_settings{"/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime"};
/// The sandbox has its own of these, whatever a program's directory is.
constexpr std::array replaced_folders{"/proc", "/dev", "/sys", "/run", "/tmp", "/etc"};

/// More sources than this, beside a script, are somebody's collection.
constexpr std::size_t most_sources_beside = 200;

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

Path real_path(const Path& path) {
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(path, error);
    return error ? path : real;
}

std::vector<Path> home_of(const Invocation& program) {
    std::vector<Path> home = program.own;
    if (program.directory.empty()) return home;
    home.push_back(program.directory);
    for (const Path& file : program.own) {
        if (file != program.directory && is_within(file, program.directory)) home.push_back(file.parent_path());
    }
    return home;
}

std::vector<Path> outermost_inside(const std::set<Path>& paths, const Path& folder) {
    std::vector<Path> outermost;
    for (auto path = paths.upper_bound(folder); path != paths.end() && is_within(*path, folder); ++path) {
        if (outermost.empty() || !is_within(*path, outermost.back())) outermost.push_back(*path);
    }
    return outermost;
}

bool is_the_systems(const Path& path) {
    return is_within_any(path, system_paths()) || std::ranges::count(replaced_folders, path.native()) > 0;
}

bool Sight::shows(Path path, const HiddenPaths& hidden) const {
    while (!visible.contains(path) && !hidden.contains(path) && path.has_relative_path()) path = path.parent_path();
    return visible.contains(path);
}

Sights::Sights(const HiddenPaths& hidden, const Runtimes& runtimes) : runtimes_(runtimes) {
    for (const Path& path : hidden) {
        // An entrant that merely starts in a system folder must not take it from the others.
        const Path real = real_path(path);
        const auto needs_it = [&](const Path& system) { return is_within(real_path(system), real); };
        if (std::distance(real.begin(), real.end()) > 3 || std::ranges::none_of(system_paths(), needs_it))
            hidden_.insert(real);
    }
}

std::vector<Path> Sights::sources_in(const Path& folder) const {
    const std::scoped_lock lock(mutex_);
    const auto [known, is_new] = sources_.try_emplace(folder);
    if (!is_new) return known->second;
    const Path real = real_path(folder);
    for (const Path& file : children_of(folder)) {
        std::error_code error;
        if (known->second.size() < most_sources_beside && !hidden_.contains(real / file.filename()) &&
            runtimes_.is_source(file) && is_regular_file(std::filesystem::symlink_status(file, error)))
            known->second.push_back(file);
    }
    return known->second;
}

Sight Sights::of(const Invocation& program) const {
    const Toolchain toolchain =
        program.trusted ? Toolchain{{program.executable}} : runtimes_.toolchain_of(program.executable);
    std::vector<Path> own = home_of(program);
    if (program.narrow) {
        std::erase(own, program.directory);
        std::set<Path> folders;
        for (const Path& named : program.own) {
            if (std::error_code error; std::filesystem::is_regular_file(named, error))
                folders.insert(named.parent_path());
        }
        if (folders.empty()) folders.insert(program.directory);  // As in "java Bot".
        for (const Path& folder : folders) {
            if (folder == program.directory || !hidden_.contains(real_path(folder)))
                std::ranges::copy(sources_in(folder), std::back_inserter(own));
        }
    }
    std::vector<Path> visible = system_paths();
    for (const std::vector<Path>& more : {own, program.granted, toolchain.paths})
        visible.insert(visible.end(), more.begin(), more.end());

    Words environment = toolchain.environment;
    std::string libraries;
    for (const Path& folder : library_folders()) {
        if (!hidden_.contains(real_path(folder))) visible.push_back(folder);
        libraries += (libraries.empty() ? "LD_LIBRARY_PATH=" : ":") + folder.string();
    }
    if (!libraries.empty()) environment.push_back(libraries);
    environment.insert(environment.end(), {search_path(visible), "LANG=C.UTF-8", "USER=bot", "LOGNAME=bot"});
    return {{visible.begin(), visible.end()}, {own.begin(), own.end()}, std::move(environment)};
}

bool Sights::names_unseen_file(const Invocation& program, std::string_view log) const {
    if (!program.narrow) return false;
    const std::set<Path> visible = of(program).visible;
    for (std::size_t end = 0, at = 0; (at = log.find_first_not_of("\"'`():, \n", end)) != std::string_view::npos;) {
        end = log.find_first_of("\"'`():, \n", at);
        const std::string_view word = log.substr(at, end - at);
        // A bare word may be a file's name by chance.
        if (word.find_first_of("./") == std::string_view::npos &&
            (at == 0 || (log[at - 1] != '"' && log[at - 1] != '\'')))
            continue;
        std::error_code error;
        const Path file = (program.directory / word / "").lexically_normal().parent_path();
        bool unseen =
            file != program.directory && is_within(file, program.directory) && std::filesystem::exists(file, error);
        for (Path step = file; unseen && step != program.directory; step = step.parent_path())
            unseen = !visible.contains(step) && !hidden_.contains(step);
        if (unseen) return true;
    }
    return false;
}

}  // namespace arbitro
