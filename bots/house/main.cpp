#include <cstdio>
#include <string_view>

#include "bots/sdk/bot.hpp"
#include "protocol/errors.hpp"

namespace {

using namespace arbitro;

/// Guesses a random code among those that fit every clue so far.
class Consistent : public sdk::Bot {
public:
    explicit Consistent(const Variant& variant) : all_(variant.all_codes()) {}

    Code choose_guess(const sdk::Position& position, Random& random) override {
        if (position.mine.empty()) {
            left_ = all_;
        } else {
            const sdk::Turn& last = position.mine.back();
            std::erase_if(left_, [&](const Code& code) { return score(code, last.guess) != last.clue; });
        }
        if (left_.empty()) throw InputError("the clues contradict each other: no code fits them all");
        return left_[random.below(static_cast<int>(left_.size()))];
    }

private:
    std::vector<Code> all_;
    std::vector<Code> left_;
};

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2 || std::string_view(argv[1]) != "consistent") throw InputError("usage: arbitro-bot consistent");
    const Variant variant = sdk::Settings::from_environment().variant;
    Consistent bot(variant);
    return sdk::play(bot, variant);
} catch (const std::exception& error) {
    std::fprintf(stderr, "arbitro-bot: %s\n", error.what());
    return 2;
}
