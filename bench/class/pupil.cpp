// bench-class-pupil WASTE CRASH: house:entropy with two bad habits, each a percentage. It may repeat a guess before the
// next, and it may crash before its second. So its true mean follows from entropy's.

#include <algorithm>
#include <cstdlib>

#include "bots/solver/players.hpp"

namespace arbitro {
namespace {

class Pupil final : public sdk::Bot {
public:
    Pupil(const Variant& variant, int waste, int crash)
        : space_(variant), sound_(solver::house_bot(space_, "entropy")), waste_(waste), crash_(crash) {}

    void begin_game(Random& random) override {
        sound_->begin_game(random);
        repeated_ = false;
    }

    Code choose_guess(const sdk::Position& position, Random& random) override {
        if (position.mine.size() == 1 && random.below(100) < crash_) std::_Exit(1);
        repeated_ = !repeated_ && !position.mine.empty() && random.below(100) < waste_;
        if (repeated_) return position.mine.back().guess;
        sdk::Position tidied = position;
        const auto same = [](const sdk::Turn& a, const sdk::Turn& b) { return a.guess == b.guess; };
        tidied.mine.erase(std::unique(tidied.mine.begin(), tidied.mine.end(), same), tidied.mine.end());
        return sound_->choose_guess(tidied, random);
    }

private:
    solver::Space space_;
    std::unique_ptr<sdk::Bot> sound_;
    int waste_;
    int crash_;
    bool repeated_ = false;
};

}  // namespace
}  // namespace arbitro

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const arbitro::Variant variant;
    arbitro::Pupil pupil(variant, std::atoi(argv[1]), std::atoi(argv[2]));
    return arbitro::sdk::play(pupil, variant);
}
