#include "referee/seats/program.hpp"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "protocol/errors.hpp"

namespace arbitro {
namespace {

bool is_executable_file(const Path& path) {
    std::error_code error;
    return std::filesystem::is_regular_file(path, error) && ::access(path.c_str(), X_OK) == 0;
}

}  // namespace

Path find_companion(const std::string& name) {
    static const Path own_folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    const Path prefix = own_folder.parent_path();
    for (const Path& folder : {own_folder, prefix / "libexec/arbitro", prefix / "bin"}) {
        if (is_executable_file(folder / name)) return folder / name;
    }
    return {};
}

Path companion(const std::string& name) {
    Path path = find_companion(name);
    if (path.empty())
        throw MachineError(name + " is missing: it belongs beside arbitro. Build or install arbitro again");
    return path;
}

std::vector<Path> path_folders() {
    const char* variable = std::getenv("PATH");
    std::istringstream list(variable != nullptr ? variable : "/usr/local/bin:/usr/bin:/bin");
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

bool is_within(const Path& path, const Path& folder) {
    const std::string& inner = path.native();
    const std::string& outer = folder.native();
    return !outer.empty() && inner.starts_with(outer) &&
           (inner.size() == outer.size() || outer.back() == '/' || inner[outer.size()] == '/');
}

}  // namespace arbitro
