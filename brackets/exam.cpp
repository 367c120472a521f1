// One phase, in which each entrant plays the same games alone against the examiner. The lowest score ranks first.

#include "brackets/format.hpp"
#include "brackets/round_robin.hpp"
#include "protocol/errors.hpp"

namespace arbitro {
namespace {

class Exam final : public Format {
public:
    explicit Exam(const Setup& setup) : Format(setup) {
        const Rules& rules = setup.rules;
        if (setup.options.exam_games < 1 || setup.options.exam_games > max_whole_match || !rules.is_exam() ||
            rules.exam_limit > max_exam_limit) {
            throw InputError("an exam has 1 to 10,000 games, with a limit of 1 to 50 guesses");
        }
        if (rules.relabel)
            throw InputError("relabel is for games between entrants; an exam's secrets are random already");
        if (rules.max_guesses != rules.exam_limit)
            throw InputError("in an exam, exam_limit takes the place of max_guesses");
        if (setup.entrant_named(examiner_name) != nobody)
            throw InputError("no entrant may be named " + std::string(examiner_name));
    }

    std::optional<Phase> draw(int number) override {
        table_.disqualify(rows_);
        if (number > 1) return std::nullopt;
        std::vector<EntrantId> field = field_in_draw_order(number);
        std::erase(field, setup_.examiner());
        for (const EntrantId entrant : take_late(field)) field.push_back(entrant);
        Phase phase{.number = number};
        for (const EntrantId entrant : field) {
            phase.matches.push_back(
                {{entrant, setup_.examiner()}, plan_for_points(setup_.rules, setup_.options.exam_games)});
            rows_[entrant].phase = number;
        }
        return field.empty() ? std::nullopt : std::optional(std::move(phase));
    }

    void settle(MatchId id, Pairing& pairing) override { table_.add(id, pairing); }

    std::vector<Standing> standings() const override {
        using namespace criteria;
        std::vector<Standing> rows = rows_;
        table_.credit(rows);
        rows.erase(rows.begin() + setup_.examiner());
        sort_standings(rows, std::array{fault, withdrawn, criteria::score, mean_guesses, lot});
        return rows;
    }

private:
    PointsTable table_;
};

}  // namespace

const FormatTraits exam_traits{.name = "exam", .one_phase = true, .has_examiner = true, .make = construct_format<Exam>};

}  // namespace arbitro
