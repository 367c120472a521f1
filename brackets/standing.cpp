#include "brackets/standing.hpp"

#include <algorithm>
#include <array>

namespace arbitro {
namespace {

template <typename Value>
int lower_first(const Value& a, const Value& b) {
    return a < b ? -1 : b < a ? 1 : 0;
}

/// Compares a/b with c/d exactly.
int lower_fraction_first(std::int64_t a, std::int64_t b, std::int64_t c, std::int64_t d) {
    __extension__ using Wide = __int128;
    return lower_first(static_cast<Wide>(a) * d, static_cast<Wide>(c) * b);
}

std::int64_t games_in(const Tally& tally) {
    return tally.won + tally.lost + tally.tied;
}

bool is_in(const Standing& row) {
    return row.status == EntrantStatus::active;
}

int more_points_first(const Standing& a, const Standing& b) {
    return lower_first(b.half_points, a.half_points);
}

}  // namespace

std::string_view name_of(EntrantStatus status) {
    constexpr std::array<std::string_view, 6> names{"active",    "champion",     "eliminated",
                                                    "withdrawn", "disqualified", "ranked"};
    return names[static_cast<std::size_t>(status)];
}

std::optional<double> Standing::mean_guesses() const {
    if (tally.found == 0) return std::nullopt;
    return static_cast<double>(tally.guesses) / static_cast<double>(tally.found);
}

std::optional<double> Standing::points() const {
    if (!half_points) return std::nullopt;
    return static_cast<double>(*half_points) / 2;
}

std::optional<double> Standing::buchholz() const {
    if (!half_buchholz) return std::nullopt;
    return static_cast<double>(*half_buchholz) / 2;
}

std::optional<double> Standing::points_share() const {
    if (!half_points || games_in(tally) == 0) return std::nullopt;
    return *points() / static_cast<double>(games_in(tally));
}

namespace criteria {

const Criterion fault{"fault", [](const Standing& a, const Standing& b) {
                          return lower_first(a.fault.has_value(), b.fault.has_value());
                      }};

const Criterion withdrawn{"withdrawn", [](const Standing& a, const Standing& b) {
                              return lower_first(a.status == EntrantStatus::withdrawn,
                                                 b.status == EntrantStatus::withdrawn);
                          }};

const Criterion survived{"survived",
                         [](const Standing& a, const Standing& b) { return lower_first(is_in(b), is_in(a)); }};

const Criterion phase{"phase", [](const Standing& a, const Standing& b) { return lower_first(b.phase, a.phase); }};

const Criterion playoff{"playoff", more_points_first};

const Criterion points{"points", more_points_first};

const Criterion points_share{"points_share", [](const Standing& a, const Standing& b) {
                                 if (!a.points_share() || !b.points_share())
                                     return lower_first(!a.points_share(), !b.points_share());
                                 return lower_fraction_first(*b.half_points, games_in(b.tally), *a.half_points,
                                                             games_in(a.tally));
                             }};

const Criterion buchholz{
    "buchholz", [](const Standing& a, const Standing& b) { return lower_first(b.half_buchholz, a.half_buchholz); }};

const Criterion score{"score", [](const Standing& a, const Standing& b) {
                          const Scores& x = a.tally.scores;
                          const Scores& y = b.tally.scores;
                          if (x.games == 0 || y.games == 0) return lower_first(x.games == 0, y.games == 0);
                          return lower_fraction_first(x.sum, x.games, y.sum, y.games);
                      }};

const Criterion mean_guesses{"mean_guesses", [](const Standing& a, const Standing& b) {
                                 const Tally& x = a.tally;
                                 const Tally& y = b.tally;
                                 if (x.found == 0 || y.found == 0) return lower_first(x.found == 0, y.found == 0);
                                 return lower_fraction_first(x.guesses, x.found, y.guesses, y.found);
                             }};

const Criterion win_share{"win_share", [](const Standing& a, const Standing& b) {
                              const auto decided = [](const Tally& t) {
                                  return std::max<std::int64_t>(t.won + t.lost, 1);
                              };
                              return lower_fraction_first(b.tally.won, decided(b.tally), a.tally.won, decided(a.tally));
                          }};

const Criterion lot{"lot", [](const Standing& a, const Standing& b) { return lower_first(a.lot, b.lot); }};

}  // namespace criteria

std::vector<Standing> opening_standings(const Setup& setup, const Seeds& seeds) {
    std::vector<Standing> rows;
    rows.reserve(setup.entrants.size());
    for (const Entrant& entrant : setup.entrants) {
        rows.push_back({.entrant = static_cast<EntrantId>(rows.size()),
                        .status = entrant.build_fault ? EntrantStatus::disqualified : EntrantStatus::active,
                        .fault = entrant.build_fault,
                        .lot = seeds.for_lot(entrant.name)});
    }
    return rows;
}

void sort_standings(std::vector<Standing>& rows, std::span<const Criterion> order) {
    const auto decider = [order](const Standing& a, const Standing& b) -> const Criterion& {
        for (const Criterion& criterion : order) {
            if (criterion.compare(a, b) != 0) return criterion;
        }
        return order.back();
    };
    std::ranges::stable_sort(rows,
                             [&](const Standing& a, const Standing& b) { return decider(a, b).compare(a, b) < 0; });
    for (std::size_t i = 0; i + 1 < rows.size(); ++i) rows[i].decided_by = decider(rows[i], rows[i + 1]).name;
}

void award(std::vector<Standing>& rows, const Setup& setup, bool decided) {
    std::size_t prize = 0;
    for (Standing& row : rows) {
        if (row.struck_off()) continue;
        if (is_in(row)) row.status = EntrantStatus::ranked;
        const bool never_played = row.tally.forfeited > 0 && row.tally.forfeited == games_in(row.tally);
        if (!decided || (never_played && setup.rules.version >= 3)) continue;
        if (&row == &rows.front()) row.status = EntrantStatus::champion;
        if (!setup.entrants[row.entrant].exhibition && prize < setup.prizes.size()) row.prize = prize++;
    }
}

}  // namespace arbitro
