// arbitro-zx: a ZX Spectrum 48K and its operator, at the referee's orders (link/tape_link.hpp).
// It opens no file: the ROM and the tapes come down the pipe.

#include <unistd.h>

#include <array>
#include <iostream>

#include "bots/spectrum/operator/operator.hpp"
#include "bots/spectrum/operator/style_trial.hpp"

namespace {

using arbitro::Packet;

constexpr std::string_view about =
    "arbitro-zx is the emulated ZX Spectrum that arbitro runs for an entrant on tape. Try: arbitro check FILE.tap\n"
    "It is free software under the GNU General Public License, version 2 or later, and comes with no warranty.\n";

Packet answer(arbitro::zx::Operator& op, const Packet& order) {
    if (order.word == "move") {
        const auto [prompt, limit] = arbitro::TapeMove::from(order);
        return op.move(prompt, limit).packet();
    }
    if (order.word == "screen") return {"picture", {op.last_screen(arbitro::TapeMove::from(order).prompt)}};
    if (order.word == "styles") return try_clue_styles(op, std::stoull(order.fields.at(0))).packet();
    order.expect("game", 1);
    return op.begin_game(std::stoull(order.fields[0])).packet();
}

/// Nothing at the end of input.
std::optional<Packet> next_order(std::string& unread) {
    std::array<char, 1 << 16> block;
    std::size_t end = unread.find('\n');
    while (end == std::string::npos) {
        if (!unread.empty()) std::cout << '\n' << std::flush;
        const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
        if (count <= 0) return std::nullopt;
        unread.append(block.data(), count);
        end = unread.find('\n', unread.size() - count);
    }
    Packet order = Packet::parse(std::string_view(unread).substr(0, end));
    unread.erase(0, end + 1);
    return order;
}

void serve() {
    std::string unread;
    const std::optional<Packet> setup = next_order(unread);
    if (!setup) return;
    arbitro::zx::Operator op(arbitro::TapeSetup::from(*setup));
    while (const auto order = next_order(unread)) std::cout << answer(op, *order).line() << std::flush;
}

}  // namespace

int main(int argc, char** argv) {
    const std::string_view option = argc == 2 ? argv[1] : "";
    if (option != "--referee") {
        const bool asked = option == "--help" || option == "--version";
        (asked ? std::cout : std::cerr) << "arbitro-zx " ARBITRO_ZX_VERSION "\n" << about;
        return asked ? 0 : 2;
    }
    try {
        serve();
        return 0;
    } catch (const std::exception& error) {
        std::cout << Packet{"failure", {error.what()}}.line() << std::flush;
        return 3;
    }
}
