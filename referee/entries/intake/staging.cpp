#include "referee/entries/intake/staging.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/context.hpp"
#include "base/units.hpp"
#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/build/copy.hpp"
#include "referee/entries/entrant_keys.hpp"
#include "referee/entries/intake/archive.hpp"
#include "referee/entries/intake/project.hpp"

namespace arbitro {
namespace {

namespace fs = std::filesystem;

constexpr int max_archive_depth = 3;
constexpr int max_archives = 20;
constexpr std::size_t max_remarks = 40;

void gather(const std::vector<HandedIn>& files, const Path& stage) {
    for (const HandedIn& file : files) {
        const Path to = file.name.empty() ? stage : stage / (file.name == ".." || file.name == "." ? "_" : file.name);
        if (!file.name.empty() && fs::exists(fs::symlink_status(to))) continue;
        if (fs::is_directory(file.path)) {
            fs::create_directory(to);
            copy_submission({.source = fs::canonical(file.path)}, to, {});
        } else if (fs::is_regular_file(file.path)) {
            if (fs::file_size(file.path) > max_entry_bytes) {
                throw BuildFailure("its files come to over " + size_text(max_entry_bytes));
            }
            fs::copy_file(file.path, to);
        }
    }
}

/// Archives are opened only while no program has turned up, since one beside a program is its data.
std::optional<Entry> unpack_to_a_program(const Path& stage, const Recipes& recipes, std::vector<std::string>& remarks,
                                         const std::stop_token& stop) {
    Unpacking unpacking(max_entry_bytes, max_entry_files, stop);
    for (int depth = 0, archives = 0;; ++depth) {
        if (std::optional<Entry> entry = entry_for_project(stage, recipes, remarks)) return entry;
        std::vector<Path> packed = project_files(stage);
        std::erase_if(packed, std::not_fn(has_archive_name));
        if (packed.empty()) return std::nullopt;
        if (depth == max_archive_depth) throw BuildFailure(fmt::format("it has archives over {} deep", depth));
        if ((archives += std::ssize(packed)) > max_archives) {
            throw BuildFailure(fmt::format("it holds over {} archives", max_archives));
        }
        for (const Path& archive : packed) {
            remarks.push_back("unpacking " + quote(archive.native()));
            Path folder = stage / archive.parent_path() / name_of_archive(archive);
            while (fs::exists(fs::symlink_status(folder))) folder += '_';
            try {
                std::ranges::move(unpacking.unpack(stage / archive, folder), std::back_inserter(remarks));
            } catch (const BuildFailure& failure) {
                throw BuildFailure(std::string("its archive ") + failure.what());
            }
            fs::remove(stage / archive);
        }
    }
}

}  // namespace

Staged stage_entry(const Student& student, const Path& stage, const Recipes& recipes, const std::stop_token& stop) {
    throw_if_stopped(stop);
    Staged staged;
    std::vector<std::string> remarks = student.remarks;
    const auto fail = [&](const std::string& detail) {
        staged.entry = {.entrant = {.build_fault = Fault{FaultKind::build, detail}},
                        .submission = Submission{.source = stage}};
        std::error_code ignored;
        fs::remove_all(stage, ignored);
    };
    make_folder(stage);
    try {
        gather(student.files, stage);
        std::optional<Entry> entry = unpack_to_a_program(stage, recipes, remarks, stop);
        if (!entry) {
            staged.holds_program = false;
            for (const Path& file : project_files(stage)) {
                remarks.push_back(quote(file.native()) + " is not a program");
                if (staged.missing_tool.empty()) staged.missing_tool = recipes.missing_tool_for(file);
            }
            throw BuildFailure(
                "it holds no program, nor source in a known language; a bot.toml can say how any other "
                "is built and run");
        }
        staged.entry = std::move(*entry);
    } catch (const BuildFailure& failure) {
        fail(failure.what());
    } catch (const InputError& error) {
        throw InputError(student.name + ": " + without_folder(error.what(), stage));
    } catch (const fs::filesystem_error& error) {
        if (is_shortage(error.code().value())) fail_system("copy an entry to " + shown(stage), error.code().value());
        fail("its files cannot be copied: " + error.code().message());
    }
    staged.entry.submission->under_task = recipes.task().is_set();
    if (remarks.size() > max_remarks) remarks.erase(remarks.begin() + max_remarks - 1, remarks.end() - 1);
    for (const std::string& remark : remarks) staged.entry.submission->notes += "# arbitro: " + remark + '\n';
    return staged;
}

Entry Staged::entry_of(const Student& student) && {
    if (missing_tool.empty()) return std::move(entry);
    throw InputError(fmt::format("{} needs {}, which is not installed here", quote(student.name), quote(missing_tool)));
}

Entry entry_for_handed_in(const Path& path, const std::string& name, const Recipes& recipes) {
    const auto temporary = std::make_shared<const TemporaryFolder>();
    const Path file = Path(name).has_filename() ? Path(name).filename() : "bot";
    const Student student{.name = printable(has_archive_name(file) ? name_of_archive(file) : name_after(file)),
                          .files = {{fs::absolute(path), fs::is_directory(path) ? "" : file}}};
    Entry entry = stage_entry(student, temporary->path() / "entry", recipes, {}).entry_of(student);
    entry.entrant.name = student.name;
    entry.unpacked = temporary;
    return entry;
}

void put_under_task(Entry& entry, const Recipes& recipes) {
    if (!recipes.task().is_set() || !entry.submission || entry.submission->under_task) return;
    const Path& source = entry.submission->source;
    Entry read = entry_for_handed_in(source, source.filename(), recipes);
    const Submission& found = read.submission.value();
    if (found.driver.name.empty() && found.harness.empty() && !read.entrant.build_fault) return;
    add_unset(entry.program.environment, read.program.environment);
    entry.program.terminal = read.program.terminal;
    entry.program.function = read.program.function;
    entry.entrant.build_fault = read.entrant.build_fault;
    entry.sources = read.sources;
    entry.submission = found;
    entry.unpacked = read.unpacked;
}

}  // namespace arbitro
