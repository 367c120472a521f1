#include "referee/process/installation.hpp"

#include <unistd.h>

#include "protocol/errors.hpp"

namespace arbitro {

const Path& installation_prefix() {
    static const Path prefix = [] {
        const Path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
        return folder.native().ends_with("/libexec/arbitro") ? folder.parent_path().parent_path()
                                                             : folder.parent_path();
    }();
    return prefix;
}

Path find_companion(const std::string& name) {
    for (const char* folder : {"libexec/arbitro", "bin"}) {
        if (Path path = installation_prefix() / folder / name; ::access(path.c_str(), R_OK) == 0) return path;
    }
    return {};
}

Path companion(const std::string& name) {
    Path path = find_companion(name);
    if (!path.empty()) return path;
    throw MachineError("this needs " + name + ", which is missing from " + shown(installation_prefix()) + ". " +
                       advice_to_build("scripts/build"));
}

std::string advice_to_build(const Path& script) {
    const Path in_source = installation_prefix().parent_path() / script;
    std::error_code error;
    return std::filesystem::exists(in_source, error) &&
                   std::filesystem::exists(installation_prefix() / "CMakeCache.txt", error)
               ? "Run " + shown_for_shell(in_source)
               : "Run " + script.native() + " in arbitro's source folder, and install again";
}

}  // namespace arbitro
