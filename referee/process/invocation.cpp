#include "referee/process/invocation.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace arbitro {
namespace {

bool is_executable_file(const Path& path) {
    std::error_code error;
    return std::filesystem::is_regular_file(path, error) && ::access(path.c_str(), X_OK) == 0;
}

}  // namespace

void add_unset(std::vector<std::string>& environment, const std::vector<std::string>& more) {
    for (const std::string& setting : more) {
        const std::string_view name(setting.data(), setting.find('=') + 1);
        if (std::ranges::none_of(environment, [&](const std::string& known) { return known.starts_with(name); }))
            environment.push_back(setting);
    }
}

bool in_path_folder(const Path& file) {
    const std::vector<Path> folders = path_folders();
    return std::ranges::find(folders, file.parent_path()) != folders.end();
}

std::vector<Path> path_folders() {
    return folders_listed_in("PATH", "/usr/local/bin:/usr/bin:/bin");
}

std::vector<Path> folders_listed_in(const char* variable, const char* otherwise) {
    const char* value = std::getenv(variable);
    std::istringstream list(value != nullptr ? value : otherwise);
    std::vector<Path> folders;
    for (std::string folder; std::getline(list, folder, ':');) {
        if (folder.starts_with('/')) folders.push_back((Path(folder) / "").lexically_normal().parent_path());
    }
    return folders;
}

Path find_on_path(const std::string& name) {
    for (const Path& folder : path_folders()) {
        if (is_executable_file(folder / name)) return folder / name;
    }
    return {};
}

}  // namespace arbitro
