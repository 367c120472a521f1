#include "brackets/pairing_up.hpp"

#include <algorithm>
#include <numeric>

namespace arbitro {
namespace {

constexpr int unpaired = -1;

/// A breadth-first search, from one unpaired place, for a path to another whose pairs are alternately unused and used.
/// An odd cycle (a blossom) can be left from any of its places, so it shrinks to the one at its base.
class ExchangeSearch {
public:
    ExchangeSearch(std::vector<int>& partner, const std::function<bool(int, int)>& is_fresh)
        : partner_(partner),
          is_fresh_(is_fresh),
          count_(static_cast<int>(partner.size())),
          reached_from_(count_, unpaired),
          base_(count_),
          queued_(count_) {
        std::iota(base_.begin(), base_.end(), 0);
    }

    void run(int root) {
        enqueue(root);
        for (std::size_t head = 0; head < queue_.size(); ++head) {  // NOLINT(modernize-loop-convert): it grows
            const int from = queue_[head];
            for (int to = 0; to < count_; ++to) {
                if (base_[from] == base_[to] || partner_[from] == to) continue;
                if (!is_fresh_(std::min(from, to), std::max(from, to))) continue;
                if (queued_[to]) {
                    shrink(from, to);
                } else if (reached_from_[to] == unpaired) {
                    reached_from_[to] = from;
                    if (partner_[to] == unpaired) return exchange_back_from(to);
                    enqueue(partner_[to]);
                }
            }
        }
    }

private:
    void enqueue(int place) {
        if (!queued_[place]) queue_.push_back(place);
        queued_[place] = true;
    }

    int towards_root(int base) const {
        return partner_[base] == unpaired ? unpaired : base_[reached_from_[partner_[base]]];
    }

    void shrink(int a, int b) {
        std::vector<bool> above_a(count_);
        for (int at = base_[a]; at != unpaired; at = towards_root(at)) above_a[at] = true;
        int common = base_[b];
        while (!above_a[common]) common = towards_root(common);

        std::vector<bool> inside(count_);
        for (auto [at, from] : {std::pair(a, b), std::pair(b, a)}) {
            for (; base_[at] != common; at = reached_from_[from]) {
                inside[base_[at]] = true;
                inside[base_[partner_[at]]] = true;
                reached_from_[at] = from;
                from = partner_[at];
            }
        }
        for (int place = 0; place < count_; ++place) {
            if (!inside[base_[place]]) continue;
            base_[place] = common;
            enqueue(place);
        }
    }

    void exchange_back_from(int end) {
        while (end != unpaired) {
            const int from = reached_from_[end];
            partner_[end] = from;
            end = std::exchange(partner_[from], end);
        }
    }

    std::vector<int>& partner_;
    const std::function<bool(int, int)>& is_fresh_;
    int count_;
    std::vector<int> reached_from_;
    std::vector<int> base_;
    std::vector<bool> queued_;
    std::vector<int> queue_;
};

void pair_in_order(std::vector<int>& partner, const std::function<bool(int, int)>& allowed) {
    const auto count = static_cast<int>(partner.size());
    for (int a = 0; a < count; ++a) {
        for (int b = a + 1; b < count && partner[a] == unpaired; ++b) {
            if (partner[b] != unpaired || !allowed(a, b)) continue;
            partner[a] = b;
            partner[b] = a;
        }
    }
}

}  // namespace

std::vector<std::pair<int, int>> pair_up(int count, const std::function<bool(int, int)>& is_fresh) {
    std::vector<int> partner(count, unpaired);
    pair_in_order(partner, is_fresh);
    for (int place = 0; place < count; ++place) {
        if (partner[place] == unpaired) ExchangeSearch(partner, is_fresh).run(place);
    }
    pair_in_order(partner, [](int, int) { return true; });

    std::vector<std::pair<int, int>> pairs;
    for (int place = 0; place < count; ++place) {
        if (place < partner[place]) pairs.emplace_back(place, partner[place]);
    }
    return pairs;
}

}  // namespace arbitro
