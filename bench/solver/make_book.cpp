// make-book deep|racer FOLDER: writes a house bot's book for the variant in the environment (ARBITRO_LENGTH and the
// rest). The racer's answers the `deep` that is compiled in, so rebuild between the two.

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "bots/solver/optimal.hpp"
#include "bots/solver/race_book.hpp"
#include "protocol/errors.hpp"

int main(int argc, char** argv) try {
    using namespace arbitro;
    using namespace arbitro::solver;
    const std::string bot = argc == 3 ? argv[1] : "";
    if (bot != "deep" && bot != "racer") throw InputError("usage: make-book deep|racer FOLDER");
    if (!std::filesystem::is_directory(argv[2])) throw InputError(std::string(argv[2]) + " is not a folder");
    const Space space(sdk::Settings::from_environment().variant);
    const auto threads = static_cast<int>(std::thread::hardware_concurrency());

    std::string text;
    if (bot == "deep") {
        const auto tell = [](Bounds bounds) { fmt::print(stderr, "from {} to {}\n", bounds.lower, bounds.upper); };
        Tree start = build_tree(strategy_named(space, "entropy"), space.codes().words());
        text = book_text(space, find_optimal(space, std::move(start), {.threads = threads, .progress = tell}).tree);
    } else {
        constexpr int width = 256;
        text = race_book_text(space, build_tree(strategy_named(space, "deep"), space.codes().words()), width, threads);
    }
    const auto path = std::filesystem::path(argv[2]) / Book::file_name(bot, space.variant());
    if (!(std::ofstream(path) << text << std::flush)) throw MachineError("cannot write " + path.string());
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "make-book: {}\n", error.what());
    return 2;
}
