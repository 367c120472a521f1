#include "referee/entries/intake/called_entry.hpp"

#include <fmt/format.h>

#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/build/copy.hpp"
#include "referee/entries/intake/project.hpp"
#include "referee/entries/intake/source_file.hpp"
#include "referee/entries/languages/drivers.hpp"

namespace arbitro {
namespace {

using Sources = std::vector<SourceFile>;

/// Gives a file the name that a lone one has, unless that is taken. Returns its path.
Path renamed_as_lone(const Path& folder, const Path& file, const std::string& lone, std::vector<std::string>& remarks) {
    Path renamed = file.parent_path() / lone;
    if (std::filesystem::exists(std::filesystem::symlink_status(folder / renamed))) return file;
    remarks.push_back(quote(file.native()) + " is called " + quote(lone) + " here");
    std::filesystem::rename(folder / file, folder / renamed);
    return renamed;
}

Entry harnessed(const Path& folder, Sources sources, const Recipes& recipes, std::vector<std::string>& remarks) {
    const Path& harness = recipes.task().harness;
    const std::vector<Path> given = project_files(harness);
    prefer(sources, [](const SourceFile& source) { return !source.is_test(); });
    prefer(sources, [&](const SourceFile& source) { return std::ranges::count(given, source.path.filename()) == 0; });
    const auto is_expected = [&](const SourceFile& source) {
        return std::ranges::any_of(
            given, [&](const Path& file) { return SourceFile(harness, file).names(source.path.stem().native()); });
    };
    prefer(sources, is_expected);
    const Path& first = sources[0].path;
    if (sources.size() == 1 && (!is_expected(sources[0]) || sources[0].family == "java"))
        renamed_as_lone(folder, first, recipes.plain_entry_for(folder / first).submission.value().file_name, remarks);

    Entry entry = entry_for_bot_toml(harness);
    Submission& submission = entry.submission.value();
    submission.source = folder;
    submission.harness = harness;
    submission.harness_place = first.parent_path();
    submission.directory = submission.harness_place / submission.directory;
    entry.sources = {folder};
    return entry;
}

[[noreturn]] void fail_for_want_of_function(const Sources& sources, const Driver& driver) {
    std::vector<std::string> others;
    for (const SourceFile& source : sources) {
        const std::string file = printable(source.path.filename().native());
        for (const Definition& one : definitions_in(source.path, source.text)) {
            if (is_function_name(one.name)) {
                throw BuildFailure(
                    fmt::format("its {} ({}, line {}) is inside a class or a block; start its def at the left margin",
                                one.name, file, one.line));
            }
            if (others.size() < 5 && !one.is_nested)
                others.push_back(fmt::format("{} ({}, line {})", one.name, file, one.line));
        }
    }
    throw BuildFailure(fmt::format(
        "it has no function {0}{1}; give that name to the one that returns a guess, as in the hand-out's {2}",
        driver.function,
        others.empty() ? " in " + printable(sources[0].path.filename().native())
                       : fmt::format(", but has {}", fmt::join(others, ", ")),
        driver.skeleton));
}

Entry driven(const Path& folder, const SourceFile& start, const Sources& sources, const Recipes& recipes,
             std::vector<std::string>& remarks) {
    Entry entry = recipes.plain_entry_for(folder / start.path);
    Submission& submission = entry.submission.value();
    const Path directory = start.path.parent_path();
    const bool takes_lone_name = sources.size() == 1 || start.family == "java";
    std::vector<std::string> files{word_for_file(
        takes_lone_name ? renamed_as_lone(folder, start.path, submission.file_name, remarks) : start.path, directory)};
    for (const SourceFile* other : compiled_with(start, sources)) {
        if (!other->is_test() && other->path.filename() != "module-info.java" && !function_in(other->path, other->text))
            files.push_back(word_for_file(other->path, directory));
    }
    if (start.family == "c")
        std::ranges::move(include_options(project_files(folder), directory), std::back_inserter(files));
    drive(entry, start.text, files);
    submission.source = folder;
    submission.file_name.clear();
    submission.directory = "." / directory;
    entry.sources = {folder};
    return entry;
}

}  // namespace

std::optional<Entry> called_entry(const Path& folder, const std::vector<Path>& files, const Recipes& recipes,
                                  std::vector<std::string>& remarks) {
    const Task& task = recipes.task();
    Sources sources;
    for (const Path& file : files) {
        if (!recipes.knows(folder / file) || sources.size() > max_project_sources) continue;
        if (is_tester(sources.emplace_back(folder, file).text)) sources.pop_back();
    }
    if (sources.empty()) return std::nullopt;
    if (!task.harness.empty()) return harnessed(folder, std::move(sources), recipes, remarks);

    const bool speaks = std::ranges::any_of(sources, holds_dialogue, &SourceFile::text);
    if (speaks && !task.is_set()) return std::nullopt;
    std::vector<const SourceFile*> starts;
    for (const SourceFile& source : sources) {
        if (function_in(source.path, source.text)) starts.push_back(&source);
    }
    if (starts.empty() && (speaks || !task.is_set() || std::ranges::count(files, "bot.toml", &Path::filename) > 0))
        return std::nullopt;
    if (starts.empty()) fail_for_want_of_function(sources, driver_named(task.language));

    prefer(starts, [](const SourceFile* file) { return !file->is_test(); });
    prefer(starts, [](const SourceFile* file) { return is_one_of(file->path.stem().native(), {"bot", "Bot"}); });
    std::vector<Path> paths(starts.size());
    std::ranges::transform(starts, paths.begin(), &SourceFile::path);
    const auto depth = [](const Path& path) { return std::distance(path.begin(), path.end()); };
    std::erase_if(paths, [&, least = depth(paths[0])](const Path& path) { return depth(path) > least; });
    remarks.push_back("the function is in " + quote(only_program(paths, remarks).native()));
    return driven(folder, *starts[0], sources, recipes, remarks);
}

}  // namespace arbitro
