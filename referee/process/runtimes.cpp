#include "referee/process/runtimes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace arbitro {
namespace {

auto find_same_name(std::vector<std::string>& environment, std::string_view setting) {
    const std::string_view name = setting.substr(0, setting.find('=') + 1);
    return std::ranges::find_if(environment, [&](const std::string& known) { return known.starts_with(name); });
}

}  // namespace

void add_unset(std::vector<std::string>& environment, const std::vector<std::string>& more) {
    for (const std::string& setting : more) {
        if (find_same_name(environment, setting) == environment.end()) environment.push_back(setting);
    }
}

void tell_memory_limit(std::vector<std::string>& environment, std::int64_t memory_bytes) {
    const std::int64_t limit = memory_bytes >> 20;
    // The rest is for the runtime's own code, stacks and tables.
    const std::int64_t heap = std::max<std::int64_t>(limit * 85 / 100 - 40, 16);

    // Lists of options, of which the last counts. Without its performance data, Java leaves /tmp alone.
    for (const std::string& options : {fmt::format("JAVA_TOOL_OPTIONS=-XX:-UsePerfData -Xmx{}m", heap),
                                       fmt::format("NODE_OPTIONS=--max-old-space-size={}", heap)}) {
        if (const auto known = find_same_name(environment, options); known != environment.end()) {
            *known = options + ' ' + known->substr(known->find('=') + 1);
        } else {
            environment.push_back(options);
        }
    }
    add_unset(environment, {fmt::format("ARBITRO_MEMORY_MB={}", limit), fmt::format("GOMEMLIMIT={}MiB", heap),
                            fmt::format("MONO_GC_PARAMS=soft-heap-limit={}m", heap),
                            fmt::format("DOTNET_GCHeapHardLimit={:#x}", heap << 20),
                            // These want a memfd and a socket, which the sandbox does not give.
                            "DOTNET_EnableWriteXorExecute=0", "DOTNET_EnableDiagnostics=0"});
}

bool tells_of_full_heap(std::string_view log) {
    constexpr std::array complaints{"java.lang.OutOfMemoryError: Java heap", "JavaScript heap out of memory",
                                    "System.OutOfMemoryException", "Out of memory.\n"};
    return std::ranges::any_of(complaints, [&](const char* words) { return log.find(words) != log.npos; });
}

std::string without_java_echo(std::string_view bytes) {
    constexpr std::string_view echo = "Picked up JAVA_TOOL_OPTIONS: -XX:-UsePerfData";
    std::string kept;
    for (std::size_t at = 0; (at = bytes.find(echo)) != std::string_view::npos;) {
        const std::size_t end = bytes.find('\n', at);
        if (end == std::string_view::npos) break;
        kept += bytes.substr(0, at);
        bytes.remove_prefix(end + 1);
    }
    return kept += bytes;
}

}  // namespace arbitro
