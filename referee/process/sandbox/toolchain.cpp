#include "referee/process/sandbox/toolchain.hpp"

#include <algorithm>
#include <cstdlib>

#include "referee/process/program.hpp"
#include "referee/process/shebang.hpp"

namespace arbitro {
namespace {

namespace fs = std::filesystem;

bool is_there(const Path& path) {
    std::error_code error;
    return fs::exists(path, error);
}

bool in_path_folder(const Path& file) {
    const std::vector<Path> folders = path_folders();
    return std::ranges::find(folders, file.parent_path()) != folders.end();
}

void add_installation(const Path& executable, Toolchain& toolchain) {
    const Path folder = executable.parent_path();
    const Path prefix = folder.parent_path();
    toolchain.paths.push_back(executable);
    if (folder.filename() == "shims") {
        toolchain.paths.push_back(prefix);
    } else if (folder.filename() == "bin") {
        for (const char* part : {"bin", "lib", "lib64", "libexec", "include", "conf", "release", "pyvenv.cfg"}) {
            if (is_there(prefix / part)) toolchain.paths.push_back(prefix / part);
        }
    }
    if (is_there(folder / "rustup")) {
        const char* chosen = std::getenv("RUSTUP_HOME");
        const Path home = chosen != nullptr ? Path(chosen) : prefix.parent_path() / ".rustup";
        if (is_there(home)) toolchain.paths.push_back(home);
        toolchain.environment.push_back("RUSTUP_HOME=" + home.string());
    }
}

void add_tool(Path executable, Toolchain& toolchain) {
    for (int links = 0; links < 16 && !executable.empty(); ++links) {
        add_installation(executable, toolchain);
        std::error_code not_a_link;
        const Path target = fs::read_symlink(executable, not_a_link);
        executable = not_a_link ? Path() : (executable.parent_path() / target).lexically_normal();
    }
}

}  // namespace

bool is_installed_tool(const Path& executable) {
    const Path prefix = executable.parent_path().parent_path();
    if (in_path_folder(executable) || is_within(executable, "/usr")) return true;
    if (executable.parent_path().filename() != "bin") return false;
    const std::string name = executable.filename();
    const auto interpreters = {"python", "pypy", "node", "java", "ruby", "perl", "php", "lua", "julia", "deno"};
    return is_there(prefix / "lib") &&
           std::ranges::any_of(interpreters, [&](const char* known) { return name.starts_with(known); });
}

Toolchain toolchain_of(const Path& executable) {
    Toolchain toolchain;
    if (is_installed_tool(executable)) add_tool(executable, toolchain);
    const std::optional<Shebang> shebang = shebang_of(executable);
    if (shebang && in_path_folder(shebang->interpreter)) add_tool(shebang->interpreter, toolchain);
    return toolchain;
}

}  // namespace arbitro
