#include <algorithm>
#include <cstdio>
#include <string>

#include "bots/house/names.hpp"
#include "bots/sdk/bot.hpp"
#include "bots/solver/players.hpp"
#include "protocol/errors.hpp"

int main(int argc, char** argv) try {
    using namespace arbitro;
    if (argc != 2 || std::ranges::count(house_bot_names, std::string_view(argv[1])) == 0) {
        std::string usage = "usage: arbitro-bot NAME, where NAME is one of:";
        for (const std::string_view name : house_bot_names) (usage += ' ') += name;
        throw InputError(usage);
    }
    const Variant variant = sdk::Settings::from_environment().variant;
    return sdk::play(*solver::house_bot(variant, argv[1]), variant);
} catch (const std::exception& error) {
    std::fprintf(stderr, "arbitro-bot: %s\n", error.what());
    return 2;
}
