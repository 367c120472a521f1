#include "referee/entries/task.hpp"

#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/build/copy.hpp"
#include "referee/entries/languages/drivers.hpp"
#include "referee/entries/languages/recipes.hpp"

namespace arbitro {

Task read_task(const TomlTable& table, const Path& folder) {
    const auto harness_at = [&](const std::string& text) {
        std::error_code error;
        Path harness = std::filesystem::canonical(folder / text, error);
        if (error || !has_bot_toml(harness))
            throw InputError(shown(folder / text) + " must be a folder with a bot.toml");
        if (is_within(std::filesystem::canonical(folder), harness))
            throw InputError("must be a folder of its own, since every student's program sees it");
        const Recipe recipe = entry_for_bot_toml(harness).submission.value().recipe;
        for (const auto* words : {&recipe.build, &recipe.command}) {
            const std::string tool = missing_tool(*words);
            if (!tool.empty() && (words == &recipe.build || recipe.build.empty()) &&
                !std::filesystem::exists(harness / tool, error))
                throw PhrasedError(tool_not_installed, shown(harness), quote(tool));
        }
        return harness;
    };
    const auto language_named = [](const std::string& name) { return std::string(driver_named(name).language); };
    return {table.parsed("task", language_named).value_or(""), table.parsed("harness", harness_at).value_or(Path())};
}

Path kept_harness(const Path& folder) {
    return folder / Task::folder_name / "harness";
}

void keep_harness(const Task& task, const Path& folder) try {
    if (task.harness.empty() || task.harness == kept_harness(folder)) return;
    if (std::error_code error; std::filesystem::exists(kept_harness(folder), error))
        throw InputError(shown(kept_harness(folder)) + " would be overwritten; choose another folder");
    make_folder(kept_harness(folder));
    copy_submission({.source = task.harness}, kept_harness(folder), {folder});
} catch (const BuildFailure& failure) {
    throw InputError("the harness cannot be copied: " + std::string(failure.what()));
}

}  // namespace arbitro
