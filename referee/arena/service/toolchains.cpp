#include "referee/arena/service/toolchains.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "protocol/text.hpp"
#include "referee/classroom/handout.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/drivers.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/entries/languages/starters.hpp"
#include "referee/entries/languages/table.hpp"
#include "referee/process/child.hpp"
#include "referee/process/installation.hpp"
#include "results/game_lines.hpp"

namespace arbitro::arena {
namespace {

/// The first line that it prints about itself. Empty if it will not say.
std::string version_of_tool(const Path& tool, const std::stop_token& stop) try {
    const std::string said =
        output_of({tool, std::string(tool_at(tool).version)}, environment_without({}), std::chrono::seconds(20), stop) +
        '\n';
    for (const std::string_view line : lines_of(said)) {
        if (!trim(line).empty()) return printable(trim(line).substr(0, 100));
    }
    return "";
} catch (const MachineError&) {
    return "";
}

}  // namespace

Toolchains::Toolchains(const Arena& arena) {
    const Recipes recipes(arena.settings.languages);
    const Variant& board = arena.settings.rules.variant;
    const bool suits_starters = board.is_small() && !board.has_letters();
    const bool has_spectrum = suits_starters && !find_companion("arbitro-zx").empty();
    for (const std::string& extension : recipes.extensions()) {
        const Path file = arena.folder / ("bot." + extension);
        if (!recipes.missing_tool_for(file).empty()) continue;
        const Recipe recipe = recipes.entry_for(file).submission.value().recipe;
        if (has_spectrum || !is_tape(recipe.command[0])) rows_.push_back({extension, recipe.build, recipe.command});
    }
    const auto is_offered = [&](std::string_view file) {
        return !arena.settings.task.is_set() && std::ranges::count(rows_, extension_of(file), &Row::extension) > 0;
    };
    for (const Driver& driver : all_drivers()) {
        if (!suits_starters && is_offered(driver.skeleton))
            starters_.push_back(
                {std::string(driver.language), std::string(driver.skeleton), classroom::skeleton_for(driver, board)});
    }
    for (const Starter& bot : all_starters()) {
        if (!suits_starters || !is_offered(bot.source)) continue;
        starters_.push_back({std::string(bot.language), std::string(bot.source),
                             std::string(std::ranges::find(bot.files, bot.source, &EmbeddedFile::name)->bytes)});
    }
    for (const Path& file : handout_files(arena.folder)) {
        if (!is_source_name(file) || !starters_.empty()) continue;
        const std::string text = clean_source(read_file(file, max_source_bytes), file);
        if (!is_tester(text))
            starters_.push_back({std::string(arbitro::language_of(file).name), file.filename(), text});
    }
    for (const std::string extension : tape_extensions) {
        if (has_spectrum) rows_.push_back({extension, {}, {"ZX Spectrum"}});
    }
}

void Toolchains::ask_versions() {
    std::set<std::string> asked;
    for (const Row& row : rows_) {
        const Path tool = row.tool().starts_with('/') ? Path(row.tool()) : find_on_path(row.tool());
        if (tool.empty() || !asked.insert(row.tool()).second) continue;
        std::string version = version_of_tool(tool, asking_.token());
        const std::scoped_lock lock(mutex_);
        if (!version.empty()) versions_[row.tool()] = std::move(version);
    }
}

Json Toolchains::languages_json() {
    const std::scoped_lock lock(mutex_);
    if (asking_.size() == 0) asking_.start([this] { ask_versions(); });
    const auto line = [](const std::vector<std::string>& words) {
        return words.empty() ? Json() : Json(fmt::to_string(fmt::join(words, " ")));
    };
    Json list = Json::array();
    for (const Row& row : rows_) {
        list.push_back({{"extension", row.extension},
                        {"build", line(row.build)},
                        {"command", line(row.command)},
                        {"version", versions_.contains(row.tool()) ? Json(versions_.at(row.tool())) : Json()}});
    }
    return list;
}

}  // namespace arbitro::arena
