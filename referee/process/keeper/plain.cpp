// arbitro-keeper: the keeper of bots that run without a sandbox.

#include <cstdio>
#include <exception>

#include "referee/process/keeper/keeper.hpp"

int main() try {
    if (!arbitro::keeper::has_referee()) {
        std::fputs("arbitro-keeper is a part of arbitro, which starts it when it needs it.\n", stderr);
        return 2;
    }
    arbitro::keeper::serve(nullptr);
    return 0;
} catch (const std::exception&) {
    return 3;  // The program dies with its keeper, and the referee reports the loss.
}
