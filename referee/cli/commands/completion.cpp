#include <fmt/format.h>

#include <algorithm>

#include "bots/house/names.hpp"
#include "referee/cli/command.hpp"

namespace arbitro {
namespace {

// The line is split here, because bash also breaks its words at the ':' and '=' of --bot a=house:knuth.
constexpr std::string_view completion_logic = R"sh(
_arbitro() {
    local line=${COMP_LINE:0:COMP_POINT} words word option='' offers
    read -ra words <<<"$line"
    [[ $line == *[[:space:]] ]] && words+=('')
    word=${words[-1]}
    if [[ $word == --*=* ]]; then
        option=${word%%=*}
        word=${word#*=}
    elif ((${#words[@]} > 3)); then
        option=${words[-2]}
    fi

    if ((${#words[@]} == 2)); then
        offers=$(_arbitro_offers commands)
    elif [[ $word == -* ]]; then
        offers=$(_arbitro_offers "${words[1]} options")
    else
        offers=$(_arbitro_offers "${words[1]} $option" || _arbitro_offers "${words[1]} operands")
    fi

    COMPREPLY=()
    if [[ $offers == house:* ]]; then
        # A bot may be a path too, and with nothing offered bash completes paths.
        word=${word#*=}
        [[ -z $(compgen -f -- "$word") ]] || return 0
    fi
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
    if [[ $word == *:* && $COMP_WORDBREAKS == *:* ]]; then
        COMPREPLY=("${COMPREPLY[@]#*:}")
    fi
}

complete -o default -F _arbitro arbitro
)sh";

/// The words that can stand for a placeholder, if they can be listed.
std::string completions_for(std::string placeholder) {
    if (placeholder.find("BOT") != std::string::npos)
        return fmt::format("house:{}", fmt::join(house_bot_names, " house:"));
    const bool lists_choices =
        placeholder.find('|') != std::string::npos &&
        placeholder.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_|") == std::string::npos;
    std::ranges::replace(placeholder, '|', ' ');
    return lists_choices ? placeholder : "";
}

int print_completion(const Arguments& /*arguments*/, const Context& /*context*/) {
    const auto offer = [](const std::string& place, const std::string& words) {
        fmt::print("        '{}') echo '{}' ;;\n", place, words);
    };
    fmt::print("# Bash completion for arbitro, from `arbitro completion`.\n\n_arbitro_offers() {{\n    case $1 in\n");
    std::string commands = "--help --version";
    for (const Command& command : all_commands()) {
        if (command.audience == Audience::internal) continue;
        commands += ' ' + command.name;
        std::string options = "--help";
        for (const Option& option : command.options) {
            options += " --" + option.name;
            if (!option.value.empty()) offer(command.name + " --" + option.name, completions_for(option.value));
        }
        offer(command.name + " options", options);
        offer(command.name + " operands", completions_for(command.operands));
    }
    offer("commands", commands);
    fmt::print("        *) return 1 ;;\n    esac\n}}\n{}", completion_logic);
    return exit_status::done;
}

const Registration completion_registration([] {
    return Command{.name = "completion",
                   .audience = Audience::internal,
                   .summary = "Print the completion script for bash",
                   .description = "Prints a script that makes bash complete commands, options and house bots.",
                   .examples = {"source <(arbitro completion)"},
                   .run = print_completion};
});

}  // namespace
}  // namespace arbitro
