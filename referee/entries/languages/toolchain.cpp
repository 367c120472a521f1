#include "referee/entries/languages/toolchain.hpp"

#include <glob.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "referee/entries/languages/table.hpp"
#include "referee/process/invocation.hpp"
#include "referee/process/shebang.hpp"

namespace arbitro {
namespace {

namespace fs = std::filesystem;

const std::vector<Path>& toolchain_settings() {
    static const std::vector<Path> paths = [] {
        std::vector<Path> found;
        for (const SourceLanguage& language : source_languages()) {
            for (const std::string_view pattern : language.settings) {
                glob_t matches{};
                if (::glob(std::string(pattern).c_str(), GLOB_BRACE, nullptr, &matches) == 0)
                    found.insert(found.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
                ::globfree(&matches);
            }
        }
        return found;
    }();
    return paths;
}

bool is_there(const Path& path) {
    std::error_code error;
    return fs::exists(path, error);
}

void add_installation(const Path& executable, Toolchain& toolchain) {
    const Path folder = executable.parent_path();
    const Path prefix = folder.parent_path();
    toolchain.paths.push_back(executable);
    const bool go_root = is_there(prefix / "pkg/tool") && is_there(prefix / "src/runtime");
    if (folder.filename() == "shims" || go_root) {
        toolchain.paths.push_back(prefix);
    } else if (is_there(folder / "host/fxr")) {  // .NET's root, which in a home folder also holds keys.
        for (const char* part : {"host", "shared", "sdk", "sdk-manifests", "packs"}) {
            if (is_there(folder / part)) toolchain.paths.push_back(folder / part);
        }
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
    return executable.parent_path().filename() == "bin" && is_there(prefix / "lib") &&
           !tool_at(executable).names.empty();
}

Toolchain toolchain_of(const Path& executable) {
    Toolchain toolchain{toolchain_settings()};
    if (is_installed_tool(executable)) add_tool(executable, toolchain);
    const std::optional<Shebang> shebang = shebang_of(executable);
    if (shebang && in_path_folder(shebang->interpreter)) add_tool(shebang->interpreter, toolchain);
    return toolchain;
}

}  // namespace arbitro
