#include "referee/entries/tool_trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/words.hpp"
#include "protocol/text.hpp"
#include "referee/entries/languages.hpp"
#include "referee/process/process.hpp"
#include "referee/process/sandbox/toolchain.hpp"
#include "referee/process/shebang.hpp"

namespace arbitro {
namespace {

struct Trial {
    std::string_view families;
    std::string_view arguments;
    std::string_view source;  ///< For a compiler: what the file holds that the last argument names.
};

constexpr auto known_trials = std::to_array<Trial>({
    {"python pypy", "-c pass"},
    {"node nodejs perl ruby", "-e 0"},
    {"lua luajit", "-e x=0"},
    {"php", "-r ;"},
    {"java", "-version"},
    {"dotnet", "--list-runtimes"},
    {"cargo cmake make mono", "--version"},
    {"cc gcc clang", "trial.c", "#include <stdio.h>\nint main(void) { return puts(\"\"); }\n"},
    {"c++ g++ clang++", "trial.cpp", "#include <vector>\nint main() { return std::vector<int>(1)[0]; }\n"},
    {"fpc", "trial.pas", "begin end.\n"},
    {"ghc", "trial.hs", "main = return ()\n"},
    {"go", "build trial.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println() }\n"},
    {"javac", "Trial.java", "class Trial {}\n"},
    {"mcs", "trial.cs", "class Trial { static void Main() {} }\n"},
    {"rustc", "trial.rs", "fn main() {}\n"},
});

constexpr std::int64_t trial_memory_bytes = std::int64_t{2} << 30;
constexpr Milliseconds trial_limit = std::chrono::minutes(2);
/// Any other tool may be a bot that waits for input.
constexpr Milliseconds unknown_tool_limit = std::chrono::seconds(1);
/// What the loader and the shell exit with when something is not found.
constexpr int status_not_found = 127;

const Trial* trial_for(const Path& tool) {
    const auto found = std::ranges::find_if(known_trials, [&](const Trial& trial) {
        return std::ranges::count(split_words(trial.families), tool_family(tool)) > 0;
    });
    return found != known_trials.end() ? &*found : nullptr;
}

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

struct TrialResult {
    std::optional<Exit> exit;  ///< None if it was still running.
    std::string output;

    std::optional<int> status() const { return exit ? exit->status : std::nullopt; }
};

TrialResult run_trial(Launcher& launcher, const Program& program, bool known) {
    const std::shared_ptr<Log> log = Log::open();
    Process process(launcher, program, trial_memory_bytes, {}, log);
    process.clock().start(known ? trial_limit : unknown_tool_limit);
    std::optional<std::string_view> bytes = process.read();
    for (; known && bytes && !bytes->empty(); bytes = process.read()) log->add_line(*bytes);
    TrialResult result{bytes && bytes->empty() ? process.wait_for_exit() : std::nullopt, log->text()};
    process.kill();
    return result;
}

std::optional<TrialResult> failure_of_known(Launcher& launcher, Program program, const Trial& trial, const Path& home) {
    std::ranges::move(split_words(trial.arguments), std::back_inserter(program.command));
    std::optional<TemporaryFolder> folder;
    if (!trial.source.empty()) {
        program.directory = folder.emplace().path();
        program.writes_directory = true;
        replace_file(program.directory / program.command.back(), trial.source);
    }
    const TrialResult result = run_trial(launcher, program, true);
    if (result.status() == 0) return std::nullopt;
    // A version manager may choose by a file in the entrant's folder.
    program.directory = home;
    if (std::error_code error;
        !folder && std::filesystem::is_directory(home, error) && run_trial(launcher, program, true).status() == 0) {
        return std::nullopt;
    }
    return result;
}

std::optional<TrialResult> failure_of_unknown(Launcher& launcher, Program program, const ToolUse& use) {
    if (launcher.sandbox() == nullptr) return std::nullopt;
    program.command.emplace_back("--version");
    const TrialResult result = run_trial(launcher, program, false);
    if (!result.exit || result.status() == 0) return std::nullopt;
    if (result.status() == status_not_found) return result;
    if (!use.vouched_for) return std::nullopt;
    Launcher unconfined(nullptr, launcher.context());
    return run_trial(unconfined, program, false).status() != result.status() ? std::optional(result) : std::nullopt;
}

[[noreturn]] void fail_for_tool(const Path& tool, const ToolUse& use, const TrialResult& result, bool confined) {
    const std::string cure =
        confined ? "If it works outside, grant it the paths and variables that it lacks, with \"read\" and "
                   "\"environment\" under [languages] or [[entrant]] in a tournament file. Otherwise mend it"
                 : "Mend it";
    const std::string said = printable_lines(result.output.substr(0, 1000));
    throw MachineError(fmt::format(
        "{}, which {} needs, does not work {}: on a trial it {}\n{}{}{}, or take out the entries that use it",
        shown(tool), quote(use.entrant), confined ? "in the sandbox" : "here",
        result.exit ? result.exit->what : "did not end", said, said.empty() || said.ends_with('\n') ? "" : "\n", cure));
}

}  // namespace

void require_working_tools(const std::vector<ToolUse>& uses, const HiddenPaths& hidden, SandboxMode mode,
                           const Context& context) {
    std::map<std::tuple<Path, std::vector<Path>, std::vector<std::string>>, ToolUse> different;
    for (const ToolUse& use : uses) {
        const Path tool = tool_of(*use.program);
        if (tool.empty()) continue;
        ToolUse& first =
            different.try_emplace({tool, use.program->granted, use.program->environment}, use).first->second;
        first.vouched_for |= use.vouched_for;
    }
    if (different.empty()) return;

    Observer silent;  // Whoever plays the games says what is wrong with the sandbox itself.
    const auto sandbox =
        open_sandbox(mode == SandboxMode::on ? SandboxMode::automatic : mode, hidden, {context.stop, silent});
    if (!sandbox && mode == SandboxMode::on) return;
    Launcher launcher(sandbox, context);
    for (const auto& [key, use] : different) {
        const auto& [tool, granted, environment] = key;
        const Program program{.executable = tool, .command = {tool}, .granted = granted, .environment = environment};
        const Trial* trial = trial_for(tool);
        const auto failure = trial != nullptr ? failure_of_known(launcher, program, *trial, use.program->directory)
                                              : failure_of_unknown(launcher, program, use);
        if (failure) fail_for_tool(tool, use, *failure, sandbox != nullptr);
    }
}

}  // namespace arbitro
