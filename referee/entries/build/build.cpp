#include "referee/entries/build/build.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/thread_pool.hpp"
#include "base/unicode.hpp"
#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/build/common_tools.hpp"
#include "referee/entries/build/copy.hpp"
#include "referee/entries/build/libraries.hpp"
#include "referee/entries/build/sdk_source.hpp"
#include "referee/entries/build/tool_check.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/error_line.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/entries/languages/runtimes.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/process/process.hpp"
#include "referee/seats/tape_seat.hpp"

namespace arbitro {
namespace {

constexpr std::int64_t build_memory_bytes = std::int64_t{2} << 30;
/// How often a running build's folder is measured.
constexpr Milliseconds size_interval{500};

/// A disk that cannot take this much is full.
constexpr std::int64_t least_room_bytes = 64 << 10;

/// An empty folder of the entrant's own, named in ASCII: not every compiler copes with more.
Path claim_copy_folder(const Path& copies, std::string name) {
    for (char& c : name) c = std::isalnum(static_cast<unsigned char>(c)) != 0 ? c : '_';
    make_folder(copies);
    for (int number = 1;; ++number) {
        const Path folder = copies / (number == 1 ? name : fmt::format("{}-{}", name, number));
        std::error_code error;
        if (std::filesystem::create_directory(folder, error)) return std::filesystem::canonical(folder);
        if (error && error != std::errc::file_exists) fail_system("make " + shown(folder), error.value());
    }
}

Path claim_log_file(const Path& logs, std::string name, std::set<Path>& claimed) {
    std::ranges::replace(name, '/', '_');
    for (int number = 1;; ++number) {
        Path file = logs / (number == 1 ? "build-" + name + ".log" : fmt::format("build-{}-{}.log", name, number));
        if (std::error_code error; !std::filesystem::exists(file, error) && claimed.insert(file).second) return file;
    }
}

class Builder {
public:
    Builder(Entry& entry, Path copy, Path log_file)
        : entry_(entry),
          submission_(entry.submission.value()),
          copy_(std::move(copy)),
          log_file_(std::move(log_file)),
          log_(submission_.notes) {}

    void run(Launcher& launcher, const HiddenPaths& hidden) {
        try {
            if (!entry_.entrant.build_fault) prepare(launcher, hidden);
        } catch (const BuildFailure& failure) {
            entry_.entrant.build_fault = Fault{FaultKind::build, failure.what()};
        }
        if (const std::optional<Fault>& fault = entry_.entrant.build_fault) {
            log_ += "# arbitro: " + fault->detail + '\n';
            // It will never play, so its files need only stay out of the others' sight.
            entry_.program = {{.own = {submission_.source}}};
            entry_.sources.clear();
            std::error_code ignored;
            std::filesystem::remove_all(copy_, ignored);
        }
        if (log_.empty()) return;
        make_folder(log_file_.parent_path());
        replace_file(log_file_, printable_lines(log_));
        entry_.build_log = log_file_;
    }

    /// The build, if it ran and failed.
    const std::optional<Program>& failed_build() const { return failed_build_; }

private:
    void prepare(Launcher& launcher, const HiddenPaths& hidden) {
        const Recipe& recipe = submission_.recipe;
        copy_submission(submission_, copy_, hidden);
        log_ += remove_links_out_of(copy_);
        if (!recipe.build.empty()) {
            build(launcher);
            log_ += remove_links_out_of(copy_);
        }
        entry_.program = is_tape(recipe.command[0]) ? tape_program() : program_for(recipe.command);
        if (entry_.unpacked) keep_sources();
    }

    /// As they were before the build, since the temporary folder will go.
    void keep_sources() {
        const Path kept = copy_.native() + ".source";
        std::error_code error;
        std::filesystem::remove_all(kept, error);
        using enum std::filesystem::copy_options;
        std::filesystem::copy(submission_.source, kept, recursive | copy_symlinks, error);
        if (error) fail_system("copy to " + shown(kept), error.value());
        entry_.sources = {kept};
    }

    void build(Launcher& launcher) {
        Program program = program_for(submission_.recipe.build);
        program.writes_directory = true;
        program.terminal = false;
        provide_common_tools(program);
        if (includes_sdk(copy_)) provide_sdk(program);
        log_ += fmt::format("$ {}\n", fmt::join(submission_.recipe.build, " "));
        const std::shared_ptr<Log> output = Log::open();
        Process process(launcher, program, build_memory_bytes, {}, output, Process::Output::logged);
        Exit exit;
        try {
            exit = await_exit(process);
        } catch (const BuildFailure&) {
            process.kill();
            process.clock().start(std::chrono::seconds(10));
            process.wait_for_exit();
            log_ += whole_lines(output->text());
            unlock_copy(copy_);
            throw;
        }
        log_ += whole_lines(output->text());
        unlock_copy(copy_);
        check_size(copy_);
        if (exit.in_good_order()) return;

        rule_out_full_disk(output->text(), launcher.sandbox().confines());
        rule_out_missing_tool(output->text(), entry_);
        const std::string cause = error_line(output->text(), copy_);
        failed_build_ = std::move(program);
        throw BuildFailure("its build " + exit.what + (cause.empty() ? "" : ": " + cause));
    }

    // A linker that fills the disk removes what it wrote. But a build may print anything, so its word is taken only
    // where there is not room for all that an entry may hold.
    void rule_out_full_disk(const std::string& output, bool confined) const {
        const bool complained =
            std::ranges::any_of(std::array{"o space left", "uota exceeded"},
                                [&](const char* words) { return output.find(words) != std::string::npos; });
        const std::int64_t room = complained ? max_entry_bytes : least_room_bytes;
        require_room(copy_.parent_path(), room);
        if (std::error_code error; !confined) require_room(std::filesystem::temp_directory_path(error), room);
    }

    Exit await_exit(Process& process) const {
        for (Milliseconds left = entry_.build_time; left > Milliseconds(0); left -= size_interval) {
            process.clock().start(std::min(left, size_interval));
            if (const std::optional<Exit> exit = process.wait_for_exit()) return *exit;
            check_size(copy_);
        }
        throw BuildFailure("its build did not end within " + duration_text(entry_.build_time));
    }

    static std::string whole_lines(const std::string& text) {
        return text.empty() || text.ends_with('\n') ? text : text + '\n';
    }

    Path own_file(const Path& relative) const {
        std::error_code error;
        if (!stays_inside(copy_, relative) || !std::filesystem::is_regular_file(copy_ / relative, error)) {
            throw BuildFailure("there is no file " + quote(relative.lexically_normal().native()) + " in its folder");
        }
        return (copy_ / relative).lexically_normal();
    }

    /// The tool would say so too, but in its own words, or only once the game has begun.
    static void require_named_source(const Path& directory, const std::vector<std::string>& words) {
        for (std::size_t at = 1; at < words.size(); ++at) {
            const std::string& word = words[at];
            std::error_code error;
            const bool is_operand = at == 1 || !words[at - 1].starts_with('-') || words[at - 1] == "-u";
            if (!is_operand || !is_source_name(word) || word.find_first_of(" =*") != std::string::npos ||
                word.starts_with('-'))
                continue;
            if (std::filesystem::exists(directory / word, error) || tool_at(words[0]).names.empty() ||
                words[0] == "make")
                return;
            std::string cure = "rename the file, or mend the name in bot.toml";
            for (const Path& file : children_of(directory)) {
                if (plain_letters(file.filename()) == plain_letters(word) || file.stem() == word)
                    cure = "there is " + quote(file.filename().native()) + ", which must have that very name";
            }
            throw BuildFailure("its bot.toml names " + quote(word) + ", which is not among its files; " + cure);
        }
    }

    Program program_for(std::vector<std::string> words) const {
        std::error_code error;
        const Path directory = std::filesystem::canonical(copy_ / submission_.directory, error);
        if (error || !is_within(directory, copy_) || !std::filesystem::is_directory(directory, error)) {
            throw BuildFailure("there is no folder " + quote(submission_.directory.native()) + " in its own");
        }
        const bool bare = words[0].find('/') == std::string::npos;
        Path executable = bare ? find_on_path(words[0]) : words[0].starts_with('/') ? Path(words[0]) : Path();
        if (executable.empty() && bare && !std::filesystem::exists(directory / words[0], error)) {
            throw BuildFailure("there is no program " + quote(words[0]) + ", in its folder or on the PATH");
        }
        if (executable.empty()) executable = own_file(submission_.directory / words[0]);
        if (bare) require_named_source(directory, words);
        words[0] = executable;
        Program program = entry_.program;
        program.executable = executable;
        program.command = std::move(words);
        program.directory = directory;
        program.own = {copy_};
        return program;
    }

    Program tape_program() const {
        Program program = entry_.program;
        program.kind = Program::Kind::tape;
        Tape& tape = program.tape;
        tape.tape = submission_.directory / submission_.recipe.command[0];
        for (Path* file : {&tape.tape, &tape.backup, &tape.rom}) {
            if (!file->empty() && (file == &tape.tape || file->is_relative())) *file = own_file(*file);
        }
        try {
            check_tape(tape);
        } catch (const InputError& error) {
            throw BuildFailure(without_folder(error.what(), copy_));
        }
        return program;
    }

    Entry& entry_;
    const Submission& submission_;
    Path copy_;
    Path log_file_;
    std::string log_;
    std::optional<Program> failed_build_;
};

}  // namespace

void build_entries(std::vector<Entry>& entries, const Path& folder, HiddenPaths hidden, const BuildSettings& settings,
                   const Context& context) {
    hidden.insert(folder);
    const HiddenPaths left_out = hidden;
    bool runs_builds = false;
    bool has_strangers = false;
    for (const Entry& entry : entries) {
        hide_entry(hidden, entry.program, entry.sources);
        has_strangers |=
            entry.submission || !entry.sources.empty() || (!entry.program.executable.empty() && !entry.program.trusted);
        if (!entry.submission || entry.entrant.build_fault) continue;
        require_tools(entry);
        runs_builds |= !entry.submission->recipe.build.empty();
    }

    const auto sandbox = open_sandbox(has_strangers ? settings.sandbox : SandboxMode::off, hidden, context);
    if (runs_builds || !settings.plays_elsewhere) sandbox->require_for_strangers();

    std::vector<Builder> builders;
    std::set<Path> log_files;
    for (Entry& entry : entries) {
        if (!entry.submission) continue;
        const std::string& name = entry.entrant.name;
        builders.emplace_back(entry, claim_copy_folder(folder / "entries", name),
                              claim_log_file(folder / "logs", name, log_files));
    }
    for_each_index(builders.size(), settings.jobs, context.stop, [&](std::size_t index, const std::stop_token& stop) {
        throw_if_stopped(stop);
        if (runs_builds)
            context.observer.progress(static_cast<double>(index) / static_cast<double>(builders.size()), "building");
        Launcher launcher(sandbox, {stop, context.observer});
        builders[index].run(launcher, left_out);
    });

    // A build that has worked has shown that its compiler does.
    if (!sandbox->confines() && settings.sandbox == SandboxMode::on) return;
    ToolCheck tools(sandbox, context);
    auto builder = builders.begin();
    for (const Entry& entry : entries) {
        const Program* program = &entry.program;
        if (entry.submission) {
            if (const std::optional<Program>& failed = (builder++)->failed_build()) program = &*failed;
        }
        const bool by_language =
            entry.submission && !entry.submission->file_name.empty() && !is_program(entry.submission->source);
        tools.require({entry.entrant.name, program, by_language});
    }
    Launcher launcher(sandbox, context);
    require_libraries(entries, launcher);
}

std::string build_output(const Entry& entry) {
    return entry.build_log.empty() ? "" : read_file(entry.build_log, max_source_bytes);
}

}  // namespace arbitro
