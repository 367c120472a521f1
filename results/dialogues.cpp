#include "results/dialogues.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "base/json_values.hpp"
#include "base/text.hpp"

namespace arbitro {
namespace {

/// Stores of formats 1 and 2 have them as text_of() gives them. No line of a dialogue starts with a letter.
std::vector<Dialogue> dialogues_in_text(std::string_view text) {
    constexpr std::string_view remark = "# arbitro: ";
    std::vector<Dialogue> dialogues;
    for (const std::string_view line : lines_of(text)) {
        if (GameSlot slot;
            std::sscanf(std::string(line).c_str(), "Game %d, replay %d,", &slot.game, &slot.replay) > 0) {
            const std::size_t name = line.find(", ", slot.replay == 0 ? 0 : line.find(", ") + 1) + 2;
            dialogues.push_back({slot, std::string(line.substr(name, line.rfind(" (<") - name))});
        } else if (!dialogues.empty() && line.starts_with(remark)) {
            dialogues.back().withheld = line.substr(remark.size());
        } else if (!dialogues.empty() && !line.empty()) {
            (dialogues.back().lines += line) += '\n';
        }
    }
    return dialogues;
}

}  // namespace

std::string stored_form(const std::vector<Dialogue>& dialogues) {
    Json list;
    for (const auto& [slot, name, lines, withheld] : dialogues)
        list.push_back({slot.game, slot.replay, name, lines, withheld});
    return dialogues.empty() ? "" : dump(list);
}

std::vector<Dialogue> dialogues_from(std::string_view stored) {
    if (!stored.starts_with('[')) return dialogues_in_text(stored);
    std::vector<Dialogue> dialogues;
    for (const Json& one : parse_json(stored))
        dialogues.push_back({{one.at(0), one.at(1)}, one.at(2), one.at(3), one.at(4)});
    return dialogues;
}

std::string text_of(const Dialogue& dialogue) {
    const auto& [slot, name, lines, withheld] = dialogue;
    return fmt::format("Game {}{}, {} (< it printed, > it was sent):\n{}{}\n", slot.game,
                       slot.replay == 0 ? "" : fmt::format(", replay {}", slot.replay), name, lines,
                       withheld.empty() ? "" : "# arbitro: " + withheld + '\n');
}

}  // namespace arbitro
