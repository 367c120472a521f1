#include "bots/solver/memo.hpp"

#include <algorithm>
#include <bit>

namespace arbitro::solver {

Memo::Memo(int codes)
    : buckets_(std::bit_ceil(std::clamp<std::size_t>(std::size_t{1} * codes * codes / 64, 1U << 8U, 1U << 22U))) {}

std::optional<Memo::Entry> Memo::find(Fingerprint key) const {
    for (const Cell& cell : buckets_[key.slot & (buckets_.size() - 1)].cells) {
        const std::uint64_t data = cell.data.load(std::memory_order_relaxed);
        if ((cell.seal.load(std::memory_order_relaxed) ^ data) == key.check) {
            return Entry{.total = static_cast<int>(data >> 32U), .note = static_cast<int>(data)};
        }
    }
    return std::nullopt;
}

void Memo::keep(Fingerprint key, Entry entry) {
    auto& cells = buckets_[key.slot & (buckets_.size() - 1)].cells;
    Cell* chosen = cells.data();
    std::uint64_t cheapest = ~std::uint64_t{0};
    for (Cell& cell : cells) {
        const std::uint64_t data = cell.data.load(std::memory_order_relaxed);
        const bool same = (cell.seal.load(std::memory_order_relaxed) ^ data) == key.check;
        if (same || data < cheapest) {
            chosen = &cell;
            cheapest = data;
        }
        if (same) break;
    }
    const std::uint64_t data = static_cast<std::uint64_t>(entry.total) << 32U | static_cast<std::uint32_t>(entry.note);
    chosen->seal.store(key.check ^ data, std::memory_order_relaxed);
    chosen->data.store(data, std::memory_order_relaxed);
}

}  // namespace arbitro::solver
