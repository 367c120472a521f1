#include "referee/entries/build/sdk_source.hpp"

#include <algorithm>
#include <array>

#include "protocol/errors.hpp"
#include "referee/entries/entrant_keys.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/process/installation.hpp"

namespace arbitro {

bool includes_sdk(const Path& folder) {
    constexpr std::array extensions{"cc", "cpp", "cxx", "h", "hh", "hpp"};
    std::error_code error;
    for (const auto& item : std::filesystem::recursive_directory_iterator(folder)) {
        if (std::ranges::count(extensions, extension_of(item)) == 0 || item.file_size(error) > max_source_bytes)
            continue;
        const std::string text = read_file(item, max_source_bytes);
        for (const char* header : {"arbitro/sdk.hpp", "bots/sdk/bot.hpp"}) {
            if (text.find(header) != std::string::npos) return true;
        }
    }
    return false;
}

void provide_sdk(Invocation& build) {
    const Path& prefix = installation_prefix();
    const Path libraries = prefix / "lib";
    if (std::error_code error; !std::filesystem::exists(libraries / "libarbitro_sdk.a", error))
        throw MachineError("the C++ SDK is missing from " + shown(prefix) + ". " + advice_to_build("scripts/build"));
    const std::string include = prefix / "include";
    const std::string headers = prefix / "include/arbitro";
    build.granted.insert(build.granted.end(), {headers, libraries / "libarbitro_sdk.a",
                                               libraries / "libarbitro_protocol.a", libraries / "cmake/arbitro"});
    add_unset(build.environment, {"CPATH=" + include + ':' + headers, "LIBRARY_PATH=" + libraries.string(),
                                  "CMAKE_PREFIX_PATH=" + prefix.string()});

    if (!tool_family(build.executable).ends_with("++")) return;
    std::vector<std::string>& words = build.command;
    words.insert(words.begin() + 1, "-std=c++20");  // A later one overrides it.
    words.insert(words.end(), {"-I", include, "-I", headers, "-L", libraries, "-larbitro_sdk", "-larbitro_protocol"});
}

}  // namespace arbitro
