#include "referee/entries/build/common_tools.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocol/text.hpp"
#include "referee/entries/entrant_keys.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/entries/languages/toolchain.hpp"
#include "referee/process/shebang.hpp"
#include "referee/seats/tape_seat.hpp"

namespace arbitro {
namespace {

[[noreturn]] void fail_for_want_of(const std::string& tool, const Entry& entry) {
    throw PhrasedError(tool_not_installed, quote(entry.entrant.name), quote(tool));
}

}  // namespace

void rule_out_missing_tool(const std::string& output, const Entry& entry) {
    for (const std::string& tool : common_tools()) {
        for (const char* complaint : {"not found", "command not found", "No such file or directory"}) {
            if (output.find(fmt::format(": {}: {}", tool, complaint)) != std::string::npos &&
                find_on_path(tool).empty())
                fail_for_want_of(tool, entry);
        }
    }
}

void provide_common_tools(Invocation& build) {
    constexpr std::array drivers{"bash", "cmake", "make", "sh"};
    if (std::ranges::count(drivers, tool_family(build.executable)) == 0 && !shebang_of(build.executable)) return;
    for (const std::string& tool : common_tools()) {
        const Toolchain toolchain = toolchain_of(find_on_path(tool));
        for (const Path& path : toolchain.paths) {
            if (std::ranges::count(build.granted, path) == 0) build.granted.push_back(path);
        }
        add_unset(build.environment, toolchain.environment);
    }
}

void require_tools(const Entry& entry) {
    const Recipe& recipe = entry.submission->recipe;
    for (const std::string& tool : {missing_tool(recipe.build), missing_tool(recipe.command)}) {
        std::error_code error;
        const Path own = entry.submission->source / entry.submission->directory / tool;
        if (common_tools().contains(tool) && !std::filesystem::is_regular_file(own, error))
            fail_for_want_of(tool, entry);
    }
    if (is_tape(recipe.command[0])) check_tape({});
}

}  // namespace arbitro
