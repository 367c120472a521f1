#include "referee/entries/intake/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/build/copy.hpp"
#include "referee/entries/build/sdk_source.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/intake/archive.hpp"
#include "referee/entries/intake/at_home.hpp"
#include "referee/entries/intake/called_entry.hpp"
#include "referee/entries/intake/notebook.hpp"
#include "referee/entries/intake/source_file.hpp"
#include "referee/entries/languages/drivers.hpp"
#include "referee/entries/languages/source_text.hpp"

namespace arbitro {
namespace {

namespace fs = std::filesystem;

/// A Makefile does not say what it makes. No program is there beforehand, so it is the only one afterwards.
constexpr std::string_view make_and_find = R"sh(make -B || exit
made=$(find . -type f -perm -u+x ! -name '*.so' -exec grep -lam1 "^$(printf '\177')ELF" {} +)
[ "$(echo "$made" | wc -l)" = 1 ] || made=$(echo "$made" | grep -vi test)
[ -f "$made" ] && exec ln -s "$made" .made
echo "make must leave one program. Or add a bot.toml, such as: build = \"make\" and command = \"./bot\"" >&2; exit 1)sh";

/// Where the usual compiler's command, "$@", is not enough. $0 is the folder of CMakeLists.txt.
constexpr std::string_view cmake_and_find = R"sh("$@" && exit
rm -f bot; cmake -S "$0" -B .build -DCMAKE_BUILD_TYPE=Release && cmake --build .build || exit
made=$(find .build -name CMakeFiles -prune -o -type f -perm -u+x ! -name '*.so*' ! -iname '*test*' -print)
[ -f "$made" ] && exec ln -s "$made" bot
echo "error: CMake must make one program. Or add a bot.toml with its build and its command" >&2; exit 1)sh";

bool is_wrapper(const Path& file) {
    return is_one_of(file.filename().native(), {"gradlew", "mvnw", "gradle-wrapper.jar"});
}

bool speaks_or_is_called(const SourceFile& source) {
    return !is_tester(source.text) && (holds_dialogue(source.text) || function_in(source.path, source.text));
}

/// What a tool has installed or made.
bool is_library(const Path& folder) {
    std::error_code error;
    return fs::exists(folder / "pyvenv.cfg", error) ||
           is_one_of(folder.filename().native(), {"node_modules", "site-packages", "CMakeFiles", "target"});
}

class Project {
public:
    Project(const Path& folder, const Recipes& recipes, std::vector<std::string>& remarks)
        : folder_(folder), recipes_(recipes), remarks_(remarks), files_(project_files(folder)) {}

    std::optional<Entry> entry() {
        if (!has_file("bot.toml") || recipes_.task().is_set()) open_notebooks();
        const std::vector<SourceFile> sources = first_sources();
        std::optional<Entry> found = found_entry();
        if (found && found->submission->source == folder_ &&
            (!has_file("bot.toml") || !found->submission->driver.name.empty()))
            link_as_at_home(folder_, found->submission->directory, sources, files_);
        return found;
    }

    /// See is_one_project().
    bool is_whole() const {
        if (std::ranges::any_of(files_, [&](const Path& file) {
                return file.filename() == "bot.toml" || has_archive_name(file) || is_tape(file) || is_notebook(file) ||
                       (!file.has_parent_path() && !recipes_.knows(folder_ / file) && is_program(folder_ / file));
            }))
            return false;
        const std::vector<SourceFile> sources = first_sources();
        const auto is_part = [&](const SourceFile& source) {
            return speaks_or_is_called(source) || source.is_test() || is_tester(source.text) ||
                   (source.needs_main() && !source.has_main() && source.family == sources[0].family &&
                    source.family == sources.back().family) ||
                   std::ranges::any_of(sources, [&](const SourceFile& user) { return user.uses(source); });
        };
        const auto stands_alone = [&](const SourceFile& source) {
            return speaks_or_is_called(source) && !source.is_test() &&
                   std::ranges::none_of(sources, [&](const SourceFile& user) {
                       return user.uses(source) && speaks_or_is_called(user) && !user.is_test();
                   });
        };
        const auto is_on_top = [](const Path& file) { return !file.has_parent_path() || *file.begin() == "src"; };
        return (sources.size() > 1 || has_file("CMakeLists.txt")) && sources.size() <= 30 &&
               std::ranges::any_of(sources, is_on_top, &SourceFile::path) &&
               std::ranges::count_if(sources, stands_alone) == 1 && std::ranges::all_of(sources, is_part);
    }

private:
    std::vector<SourceFile> first_sources() const {
        std::vector<SourceFile> sources;
        for (const Path& file : files_) {
            if (sources.size() < max_project_sources && recipes_.knows(folder_ / file))
                sources.emplace_back(folder_, file);
        }
        return sources;
    }

    /// A notebook beside a program is its report.
    void open_notebooks() {
        const std::vector<Path> notebooks = files_where(is_notebook);
        if (notebooks.empty() || std::ranges::any_of(first_sources(), speaks_or_is_called)) return;
        for (const Path& notebook : notebooks) {
            Path script = folder_ / Path(notebook).replace_extension("py");
            while (fs::exists(fs::symlink_status(script))) script.replace_extension() += "_.py";
            replace_file(script, script_of_notebook(folder_ / notebook));
            fs::remove(folder_ / notebook);
            remarks_.push_back("the code cells of " + quote(notebook.native()) +
                               " are run as one file, whose lines are numbered on");
        }
        files_ = project_files(folder_);
    }

    std::optional<Entry> found_entry() {
        if (recipes_.task().is_set() || !has_file("bot.toml")) {
            if (std::optional<Entry> called = called_entry(folder_, files_, recipes_, remarks_)) return called;
        }
        if (const std::optional<Path> file = only_top({"bot.toml"})) return by_bot_toml(*file);
        if (const std::optional<Path> file = only_top({"Cargo.toml"})) return by_cargo(*file);
        const std::vector<Path> sources = files_where([&](const Path& file) { return recipes_.knows(folder_ / file); });
        const bool makes_a_program =
            std::ranges::any_of(sources, [](const Path& file) { return family_of(file) == "c"; });
        // What CMake generates names the folders of its author's machine.
        if (makes_a_program && !has_file("CMakeCache.txt")) {
            if (const std::optional<Path> file = only_top({"Makefile", "makefile"})) return by_make(*file);
        }
        if (makes_a_program && has_file("CMakeLists.txt")) return by_cmake(sources);
        if (!sources.empty()) return by_sources(sources);
        std::vector<Path> programs = files_where([&](const Path& file) {
            return !is_wrapper(file) && (is_tape(file) || extension_of(file) == "jar" || is_program(folder_ / file));
        });
        if (programs.empty()) return explain_lack(), std::nullopt;
        prefer(programs, [](const Path& file) { return extension_of(file) != "jar"; });
        prefer(programs, [](const Path& file) { return !is_one_of(file.parent_path().filename().native(), {"lib"}); });
        const Path program = only(programs);
        const std::string word = "./" + program.filename().string();
        return with_recipe(program.parent_path(),
                           {.command = extension_of(program) == "jar"
                                           ? std::vector<std::string>{"java", "-XX:+UseSerialGC", "-jar", word}
                                           : std::vector{word}});
    }

    /// Throws BuildFailure if it can tell why there is no program.
    void explain_lack() const {
        for (const Path& file : files_) {
            const std::string name = quote(file.filename().native());
            if (is_wrapper(file) || file.filename().native().starts_with("build.gradle"))
                throw BuildFailure(name +
                                   " is of a Gradle or Maven project, which cannot be built here, with no network; "
                                   "hand in its runnable jar");
            if (!has_archive_name(file) && recipes_.knows(file.stem()) && !recipes_.is_optional(file.stem()))
                throw BuildFailure(name +
                                   " has a second extension, which Windows hides; save it as plain text, named " +
                                   quote(file.stem().native()));
        }
    }

    Entry by_cmake(const std::vector<Path>& sources) {
        const Path top = std::ranges::find(files_, "CMakeLists.txt", &Path::filename)->parent_path();
        Entry entry;
        try {
            entry = by_sources(sources);
        } catch (const BuildFailure&) {
            entry = with_recipe(top, {.build = {"false"}, .command = {"./bot"}});
        }
        Submission& submission = entry.submission.value();
        if (submission.recipe.command[0] != "./bot" || includes_sdk(folder_)) return entry;
        const Path way =
            (folder_ / top).lexically_normal().lexically_relative((folder_ / submission.directory).lexically_normal());
        submission.recipe.build.insert(submission.recipe.build.begin(),
                                       {"sh", "-c", std::string(cmake_and_find), "." / way});
        return entry;
    }

    std::vector<Path> files_where(const std::function<bool(const Path&)>& test) const {
        std::vector<Path> found;
        std::ranges::copy_if(files_, std::back_inserter(found), test);
        return found;
    }

    bool has_file(const Path& name) const { return std::ranges::count(files_, name, &Path::filename) > 0; }

    Path only(const std::vector<Path>& choices) { return only_program(choices, remarks_); }

    /// The shallowest file with one of these names.
    std::optional<Path> only_top(std::initializer_list<std::string_view> names) {
        std::vector<Path> found =
            files_where([&](const Path& file) { return is_one_of(file.filename().native(), names); });
        if (found.empty()) return std::nullopt;
        const Path first = found[0];
        std::erase_if(found, [&](const Path& file) {
            return file != first && is_within(folder_ / file, (folder_ / first).parent_path());
        });
        return only(found);
    }

    Entry with_recipe(const Path& directory, Recipe recipe, Entry entry = {}) {
        remarks_.push_back(fmt::format("there is no bot.toml, so it runs as {}{}",
                                       quote(fmt::to_string(fmt::join(recipe.command, " ")), 300),
                                       directory.empty() ? "" : " in " + quote(directory.native())));
        Submission& submission = entry.submission ? *entry.submission : entry.submission.emplace();
        submission.source = folder_;
        submission.file_name.clear();
        submission.recipe = std::move(recipe);
        submission.directory = directory.empty() ? "." : directory;
        entry.sources = {folder_};
        return entry;
    }

    Entry by_bot_toml(const Path& file) const {
        const Path folder = (folder_ / file).parent_path();
        try {
            return entry_for_bot_toml(folder);
        } catch (const InputError& error) {
            throw BuildFailure(without_folder(error.what(), folder));
        }
    }

    Entry by_cargo(const Path& file) {
        std::optional<std::string> name;
        try {
            const TomlTable manifest = TomlTable::from_text(
                "Cargo.toml", clean_source(read_file(folder_ / file, TomlTable::max_file_bytes), file));
            const std::vector<TomlTable> programs = manifest.tables("bin");
            if (const auto table = programs.empty() ? manifest.table("package") : programs[0])
                name = table->text("name");
        } catch (const InputError& error) {
            throw BuildFailure(without_folder(error.what(), folder_));
        }
        if (!name) throw BuildFailure("its Cargo.toml names no package; add a bot.toml with its build and its command");
        fs::remove_all(folder_ / file.parent_path() / "target");
        return with_recipe(file.parent_path(), {.build = {"cargo", "build", "--offline", "--release"},
                                                .command = {"target/release/" + *name}});
    }

    Entry by_make(const Path& file) {
        for (const Path& old : files_) {
            if (is_program(folder_ / old) && SourceFile(folder_, old).text.starts_with("\177ELF"))
                fs::remove(folder_ / old);
        }
        return with_recipe(file.parent_path(),
                           {.build = {"sh", "-c", std::string(make_and_find)}, .command = {"./.made"}});
    }

    /// A module that imports from its own package can be started only from outside it.
    bool imports_own_package(const SourceFile& start) const {
        const std::string package = start.path.parent_path().filename();
        return start.family == "py" && !package.empty() && !has_file(package + ".py") &&
               (start.has("\nfrom .") || start.text.starts_with("from .") || start.has("from " + package + '.') ||
                start.has("from " + package + " import") || start.has("import " + package + '.'));
    }

    const SourceFile& start_among(const std::vector<SourceFile>& sources) {
        std::vector<const SourceFile*> starts;
        std::set<const SourceFile*> used;
        for (const SourceFile& source : sources) {
            if (std::ranges::any_of(sources, [&](const SourceFile& user) { return user.uses(source); }))
                used.insert(&source);
            if (sources.size() == 1 || source.has_main() || (!source.needs_main() && !used.contains(&source))) {
                starts.push_back(&source);
            }
        }
        if (starts.empty()) {
            throw BuildFailure("none of its source files starts a program; give it a main, or add a bot.toml");
        }
        // A module may have a main to try itself out, and so may an experiment that uses the bot.
        if (std::ranges::any_of(starts,
                                [&](auto* file) { return file->path.stem() == "main" && !used.contains(file); })) {
            std::erase_if(starts, [&](const SourceFile* file) { return used.contains(file); });
        }
        prefer(starts, [](const SourceFile* file) { return file->has("SECUENCIA"); });
        if (!starts[0]->has("SECUENCIA")) prefer(starts, [](const SourceFile* file) { return file->has_main(); });
        prefer(starts, [&](const SourceFile* file) { return !used.contains(file); });
        std::vector<Path> paths(starts.size());
        std::ranges::transform(starts, paths.begin(), &SourceFile::path);
        only(paths);
        return *starts[0];
    }

    Entry by_sources(const std::vector<Path>& paths) {
        if (paths.size() > max_project_sources) {
            throw BuildFailure(
                fmt::format("it has over {} source files, and so needs a bot.toml", max_project_sources));
        }
        std::vector<SourceFile> sources;
        sources.reserve(paths.size());
        for (const Path& path : paths) sources.emplace_back(folder_, path);
        prefer(sources, [](const SourceFile& source) { return !source.is_test(); });
        const SourceFile& start = start_among(sources);
        const Path directory = start.path.parent_path();
        const auto word_for = [&](const Path& path) { return word_for_file(path, directory); };

        std::vector<std::string> compiled{word_for(start.path)};
        Path in_language = start.path;
        for (const SourceFile* source : compiled_with(start, sources)) {
            compiled.push_back(word_for(source->path));
            if (start.family == "c" && extension_of(source->path) != "c") in_language = source->path;
        }
        if (start.family == "go" && has_file("go.mod")) {
            return with_recipe(directory, {.build = {"go", "build", "-o", ".made"}, .command = {"./.made"}});
        }

        Entry entry = recipes_.plain_entry_for(folder_ / in_language);
        Recipe recipe = entry.submission->recipe;
        const std::string lone = entry.submission->file_name;
        if (paths.size() > 1 && imports_own_package(start)) {
            put_words(recipe.command, lone, {"-m", directory.filename().string() + '.' + start.path.stem().string()});
            return with_recipe(directory.parent_path(), recipe, entry);
        }
        if (paths.size() == 1 && !has_file("CMakeLists.txt") &&
            !fs::exists(fs::symlink_status(folder_ / directory / lone))) {
            remarks_.push_back(quote(start.path.native()) + " is the program, and is called " + quote(lone) + " here");
            fs::rename(folder_ / start.path, folder_ / directory / lone);
            compiled[0] = lone;
        }
        put_words(recipe.command, lone, {compiled[0]});
        if (start.family == "c") {
            const std::vector<std::string> options = include_options(files_, directory);
            const std::set<std::string> includes(options.begin(), options.end());
            compiled.insert(compiled.end(), includes.begin(), includes.end());
        }
        put_words(recipe.build, lone, compiled);
        return with_recipe(directory, recipe, entry);
    }

    const Path& folder_;
    const Recipes& recipes_;
    std::vector<std::string>& remarks_;
    std::vector<Path> files_;
};

}  // namespace

bool is_litter(const Path& path) {
    const std::string name = path.filename();
    return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" || name == "__pycache__";
}

std::vector<Path> project_files(const Path& folder) {
    std::vector<Path> files;
    for (auto item = fs::recursive_directory_iterator(folder); item != fs::recursive_directory_iterator(); ++item) {
        const Path& path = item->path();
        if (is_litter(path) || item->is_symlink() || is_library(path)) {
            item.disable_recursion_pending();
        } else if (item->is_regular_file()) {
            files.push_back(path.lexically_relative(folder));
        }
    }
    std::ranges::sort(files, {},
                      [](const Path& file) { return std::pair(std::distance(file.begin(), file.end()), file); });
    return files;
}

bool may_hold_program(const Path& folder, const Recipes& recipes) try {
    return !is_library(folder) && std::ranges::any_of(project_files(folder), [&](const Path& file) {
        return file.filename() == "bot.toml" || has_archive_name(file) || is_tape(file) || is_program(folder / file) ||
               is_notebook(file) || extension_of(file) == "jar" || recipes.knows(folder / file) ||
               recipes.is_optional(file);
    });
} catch (const fs::filesystem_error& error) {
    if (is_shortage(error.code().value())) fail_system("list " + shown(folder), error.code().value());
    return false;
}

bool is_one_project(const Path& folder, const Recipes& recipes) try {
    std::vector<std::string> unheard;
    return Project(folder, recipes, unheard).is_whole();
} catch (const fs::filesystem_error&) {
    return false;
}

std::optional<Entry> entry_for_project(const Path& folder, const Recipes& recipes, std::vector<std::string>& remarks) {
    return Project(folder, recipes, remarks).entry();
}

}  // namespace arbitro
