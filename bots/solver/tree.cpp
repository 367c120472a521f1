#include "bots/solver/tree.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/thread_pool.hpp"
#include "bots/solver/partition.hpp"

namespace arbitro::solver {
namespace {

/// A node that has no guess yet.
struct Bud {
    Tree* node;
    std::vector<Word> secrets;
    std::vector<Turn> history;
};

std::vector<Bud> sprout(const Strategy& strategy, const Bud& bud) {
    Tree& node = *bud.node;
    const Word guess = strategy(bud.secrets, bud.history);
    node.guess = guess.code();
    node.codes = static_cast<int>(bud.secrets.size());
    const Partition partition(bud.secrets, guess);
    const int hit = clue_number(node.guess.length(), node.guess.length());
    node.may_hit = partition.sizes()[hit] != 0;
    for (int clue = 0; clue < hit; ++clue) {
        if (partition.sizes()[clue] == node.codes) throw std::logic_error("a strategy's guess tells it nothing");
        if (partition.sizes()[clue] != 0) node.after.push_back({.clue = numbered_clue(clue)});
    }
    std::vector<Bud> buds;
    for (Tree& child : node.after) {
        const Words part = partition[clue_number(child.clue)];
        buds.push_back({&child, {part.begin(), part.end()}, bud.history});
        buds.back().history.push_back({node.guess, child.clue});
    }
    return buds;
}

void grow_whole(const Strategy& strategy, const Bud& bud) {
    for (const Bud& next : sprout(strategy, bud)) grow_whole(strategy, next);
}

void count_guesses(const Tree& node, int guesses, GuessCounts& counts) {
    if (node.may_hit) counts.add(node.guess, guesses);
    for (const Tree& child : node.after) count_guesses(child, guesses + 1, counts);
}

}  // namespace

void GuessCounts::add(const Code& secret, int guesses) {
    if (guesses > worst()) worst_secrets_.clear();
    if (guesses >= worst()) worst_secrets_.push_back(secret);
    histogram_.add(guesses);
}

std::vector<Code> GuessCounts::worst_secrets() const {
    std::vector<Code> sorted = worst_secrets_;
    std::ranges::sort(sorted);
    return sorted;
}

GuessCounts Tree::counts() const {
    GuessCounts result;
    count_guesses(*this, 1, result);
    return result;
}

Tree build_tree(const Strategy& strategy, Words secrets, History history, const BuildOptions& options) {
    Tree root;
    if (!history.empty()) root.clue = history.back().clue;
    // The largest first, so that the threads end together. A small one is not worth sharing out.
    std::multimap<std::size_t, Bud, std::greater<>> waiting;
    waiting.emplace(secrets.size(), Bud{&root, {secrets.begin(), secrets.end()}, {history.begin(), history.end()}});
    const std::size_t small = secrets.size() / 256;
    int done = 0;
    run_locked_work(options.threads, [&]() -> LockedWork {
        if (waiting.empty()) return {};
        return [&, bud = std::move(waiting.extract(waiting.begin()).mapped())](std::unique_lock<std::mutex>& lock) {
            if (bud.secrets.size() <= small) {
                unlocked(lock, [&] { grow_whole(strategy, bud); });
                done += bud.node->codes;
            } else {
                for (Bud& next : unlocked(lock, [&] { return sprout(strategy, bud); })) {
                    const std::size_t size = next.secrets.size();
                    waiting.emplace(size, std::move(next));
                }
                done += bud.node->may_hit ? 1 : 0;
            }
            if (options.progress) options.progress(done);
        };
    });
    return root;
}

}  // namespace arbitro::solver
