#include "referee/entries/build/tool_check.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/words.hpp"
#include "protocol/text.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/entries/languages/runtimes.hpp"
#include "referee/entries/languages/toolchain.hpp"
#include "referee/process/process.hpp"
#include "referee/process/shebang.hpp"

namespace arbitro {
namespace {

constexpr std::int64_t task_memory_bytes = std::int64_t{2} << 30;
constexpr Milliseconds task_limit = std::chrono::minutes(2);
/// Any other tool may be a bot that waits for input.
constexpr Milliseconds unknown_tool_limit = std::chrono::seconds(1);
/// What the loader and the shell exit with when something is not found.
constexpr int status_not_found = 127;

/// Empty if it needs none, or brings its own.
Path tool_of(const Program& program) {
    if (program.kind != Program::Kind::process || program.executable.empty()) return {};
    const auto holds_it = [&](const Path& own) { return is_within(program.executable, own); };
    if (std::ranges::none_of(program.own, holds_it))
        return is_installed_tool(program.executable) ? program.executable : "";
    const Path interpreter = shebang_of(program.executable).value_or(Shebang{}).interpreter;
    std::error_code error;
    return in_path_folder(interpreter) && std::filesystem::is_regular_file(interpreter, error) ? interpreter : "";
}

struct TaskResult {
    std::optional<Exit> exit;  ///< None if it was still running.
    std::string output;

    std::optional<int> status() const { return exit ? exit->status : std::nullopt; }
};

TaskResult run_task(Launcher& launcher, const Invocation& program, bool known) {
    const std::shared_ptr<Log> log = Log::open();
    Process process(launcher, program, task_memory_bytes, {}, log);
    process.clock().start(known ? task_limit : unknown_tool_limit);
    std::optional<std::string_view> bytes = process.read();
    for (; known && bytes && !bytes->empty() && !process.clock().used_up(); bytes = process.read())
        log->add_line(*bytes);
    TaskResult result{bytes && bytes->empty() ? process.wait_for_exit() : std::nullopt, log->text()};
    process.kill();
    return result;
}

std::optional<TaskResult> failure_of_known(Launcher& launcher, Invocation program, const Tool& task, const Path& home) {
    std::ranges::move(split_words(task.task), std::back_inserter(program.command));
    std::optional<TemporaryFolder> folder;
    if (!task.source.empty()) {
        program.directory = folder.emplace().path();
        program.writes_directory = true;
        replace_file(program.directory / program.command.back(), task.source);
    }
    const TaskResult result = run_task(launcher, program, true);
    if (result.status() == 0) return std::nullopt;
    // A version manager may choose by a file in the entrant's folder.
    program.directory = home;
    if (std::error_code error;
        !folder && std::filesystem::is_directory(home, error) && run_task(launcher, program, true).status() == 0) {
        return std::nullopt;
    }
    return result;
}

std::optional<TaskResult> failure_of_unknown(Launcher& launcher, Invocation program, const ToolUse& use) {
    if (!launcher.sandbox().confines()) return std::nullopt;
    program.command.emplace_back("--version");
    const TaskResult result = run_task(launcher, program, false);
    if (!result.exit || result.status() == 0) return std::nullopt;
    if (result.status() == status_not_found) return result;
    if (!use.vouched_for) return std::nullopt;
    Launcher unconfined(open_sandbox(SandboxMode::off, {}, launcher.context()), launcher.context());
    return run_task(unconfined, program, false).status() != result.status() ? std::optional(result) : std::nullopt;
}

[[noreturn]] void fail_for_tool(const Path& tool, const ToolUse& use, const TaskResult& result, bool confined) {
    const std::string cure =
        confined ? "If it works outside, grant it the paths and variables that it lacks, with \"read\" and "
                   "\"environment\" under [languages] or [[entrant]] in a tournament file. Otherwise mend it"
                 : "Mend it";
    const std::string said = printable_lines(result.output.substr(0, 1000));
    throw MachineError(fmt::format(
        "{}, which {} needs, does not work {}: when it was checked, it {}\n{}{}{}, or take out the entries that use it",
        shown(tool), quote(use.entrant), confined ? "in the sandbox" : "here",
        result.exit ? result.exit->what : "did not end", said, said.empty() || said.ends_with('\n') ? "" : "\n", cure));
}

}  // namespace

void ToolCheck::require(const ToolUse& use) {
    const Path tool = tool_of(*use.program);
    if (tool.empty()) return;
    const Invocation program{.executable = tool,
                             .command = {tool},
                             .granted = use.program->granted,
                             .environment = use.program->environment};
    const Tool& known = tool_at(tool);
    if (!checked_.emplace(tool, program.granted, program.environment, known.task.empty() && use.vouched_for).second)
        return;
    Launcher launcher(sandbox_, context_);
    const auto failure = !known.task.empty() ? failure_of_known(launcher, program, known, use.program->directory)
                                             : failure_of_unknown(launcher, program, use);
    if (failure) fail_for_tool(tool, use, *failure, sandbox_->confines());
}

}  // namespace arbitro
