#include "referee/entries/build/libraries.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "protocol/text.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/intake/project.hpp"
#include "referee/entries/intake/source_file.hpp"
#include "referee/entries/languages/table.hpp"
#include "referee/process/process.hpp"

namespace arbitro {
namespace {

/// Debian's package of each is python3-NAME.
constexpr std::array known_libraries{"colorama", "matplotlib", "networkx", "numba", "numpy",
                                     "pandas",   "scipy",      "sklearn",  "sympy", "tqdm"};

/// At the left margin, where the program cannot do without them. Tests and experiments are passed over.
std::set<std::string> libraries_of(const Program& program) {
    std::set<std::string> found;
    const Path& folder = program.own.at(0);
    std::vector<SourceFile> sources;
    for (const Path& file : project_files(folder)) {
        if (extension_of(file) == "py" && sources.size() < max_project_sources) sources.emplace_back(folder, file);
    }
    for (const SourceFile& source : sources) {
        const bool is_run = std::ranges::any_of(program.command,
                                                [&](const std::string& word) {
                                                    return Path(word).filename() == source.path.filename();
                                                }) ||
                            std::ranges::any_of(sources, [&](const SourceFile& user) { return user.uses(source); });
        if (!is_run) continue;
        const std::string text = source.text + '\n';
        for (std::string_view line : lines_of(text)) {
            if (!line.starts_with("import ") && !line.starts_with("from ")) continue;
            line = line.substr(0, std::min(line.find('#'), line.find(" import ")));
            const std::string words = std::string(line) + ' ';
            for (const std::string library : known_libraries) {
                const std::size_t at = words.find(library);
                if (at != std::string::npos && (words[at - 1] == ' ' || words[at - 1] == ',') &&
                    std::string_view(" ,.;").find(words[at + library.size()]) != std::string_view::npos)
                    found.insert(library);
            }
        }
    }
    for (const SourceFile& source : sources) found.erase(source.path.stem());
    return found;
}

}  // namespace

void require_libraries(const std::vector<Entry>& entries, Launcher& launcher) {
    std::set<std::pair<Path, std::string>> asked;
    for (const Entry& entry : entries) {
        if (!entry.submission || entry.entrant.build_fault || tool_family(entry.program.executable) != "python")
            continue;
        for (const std::string& library : libraries_of(entry.program)) {
            if (!asked.emplace(entry.program.executable, library).second) continue;
            Program probe = entry.program;
            probe.command = {probe.executable, "-c",
                             "import importlib.util as u; raise SystemExit(not u.find_spec('" + library + "'))"};
            Process process(launcher, probe, Rules().memory_bytes, {}, Log::open(), Process::Output::logged);
            process.clock().start(std::chrono::minutes(1));
            if (const std::optional<Exit> exit = process.wait_for_exit(); !exit || exit->in_good_order()) continue;
            throw InputError(
                fmt::format("{} imports {}, which {} lacks. It can play once that is installed, on Debian as the "
                            "package python3-{}",
                            quote(entry.entrant.private_name()), library, shown(probe.executable), library));
        }
    }
}

}  // namespace arbitro
