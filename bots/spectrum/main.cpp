// arbitro-zx: a ZX Spectrum 48K and its operator, at the referee's orders (protocol/tape_link.hpp).
// It opens no file: the ROM and the tapes come down the pipe.

#include <iostream>

#include "bots/spectrum/operator/operator.hpp"

namespace {

using arbitro::Packet;

constexpr std::string_view about =
    "arbitro-zx is the emulated ZX Spectrum that arbitro runs for an entrant on tape. Try: arbitro check FILE.tap\n"
    "It is free software under the GNU General Public License, version 2 or later, and comes with no warranty.\n";

Packet answer(arbitro::zx::Operator& op, const Packet& order) {
    if (order.word == "move") return op.move(prompt_from(order)).packet();
    if (order.word == "screen") return {"picture", {op.last_screen(prompt_from(order))}};
    order.expect("game", 1);
    return op.begin_game(std::stoull(order.fields[0])).packet();
}

void serve() {
    std::string line;
    if (!std::getline(std::cin, line)) return;
    arbitro::zx::Operator op(arbitro::TapeSetup::from(Packet::parse(line)));
    while (std::getline(std::cin, line)) std::cout << answer(op, Packet::parse(line)).line() << std::flush;
}

}  // namespace

int main(int argc, char** argv) {
    const std::string_view option = argc == 2 ? argv[1] : "";
    if (option != "--referee") {
        const bool asked = option == "--help" || option == "--version";
        (asked ? std::cout : std::cerr) << "arbitro-zx " ARBITRO_ZX_VERSION "\n" << about;
        return asked ? 0 : 2;
    }
    std::ios::sync_with_stdio(false);
    try {
        serve();
        return 0;
    } catch (const std::exception& error) {
        std::cout << Packet{"failure", {error.what()}}.line() << std::flush;
        return 3;
    }
}
