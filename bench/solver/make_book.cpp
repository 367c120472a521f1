// make-book deep|racer WIDTH FOLDER: writes a house bot's book for the variant in the environment (ARBITRO_LENGTH and
// the rest). The racer's answers the `deep` that is compiled in, so rebuild between the two.

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "bots/solver/lookahead.hpp"
#include "bots/solver/race_book.hpp"
#include "protocol/errors.hpp"

int main(int argc, char** argv) try {
    using namespace arbitro;
    using namespace arbitro::solver;
    const std::string bot = argc == 4 ? argv[1] : "";
    const int width = argc == 4 ? std::atoi(argv[2]) : 0;
    if ((bot != "deep" && bot != "racer") || width < 1 || width > 1'000'000)
        throw InputError("usage: make-book deep|racer WIDTH FOLDER");
    if (!std::filesystem::is_directory(argv[3])) throw InputError(std::string(argv[3]) + " is not a folder");
    const Space space(sdk::Settings::from_environment().variant);
    const auto threads = static_cast<int>(std::thread::hardware_concurrency());

    std::string text;
    if (bot == "deep") {
        SearchContext context(space);
        const auto choose = [&](Words secrets, History history) {
            return Lookahead(context).choose(secrets, history, width);
        };
        text = book_text(space, build_tree(choose, space.codes().words(), {}, {.threads = threads}));
    } else {
        text = race_book_text(space, build_tree(strategy_named(space, "deep"), space.codes().words()), width, threads);
    }
    const auto path = std::filesystem::path(argv[3]) / Book::file_name(bot, space.variant());
    if (!(std::ofstream(path) << text << std::flush)) throw MachineError("cannot write " + path.string());
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "make-book: {}\n", error.what());
    return 2;
}
