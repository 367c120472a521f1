#include "referee/classroom/handout.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "protocol/text.hpp"
#include "referee/classroom/template.hpp"
#include "referee/games/marking.hpp"
#include "results/json.hpp"

namespace arbitro::classroom {
namespace {

/// The settings in each file of bots/drivers/.
constexpr std::string_view usual_settings = "5 123456789 0 30 300 15 500";

/// A secret and a guess whose clue has some of each kind, so that it shows both.
Json worked_clue(const Variant& variant) {
    Random random(0);
    Code secret;
    Code guess;
    for (int tries = 0, best = -1; tries < 10'000 && best < 3; ++tries) {
        const std::array codes{variant.draw(random), variant.draw(random)};
        const auto [heridos, muertos] = score(codes[0], codes[1]);
        const int worth = (muertos == 1 ? 1 : 0) + std::min(heridos, 2);
        if (worth <= best) continue;
        std::tie(secret, guess, best) = std::tie(codes[0], codes[1], worth);
    }
    const Clue clue = score(secret, guess);
    return {{"secret", secret.view()}, {"guess", guess.view()}, {"h", clue.heridos}, {"m", clue.muertos}};
}

Json board_values(const Variant& variant) {
    Json values = worked_clue(variant);
    values.update({{"length", variant.length()},
                   {"digits", variant.digits()},
                   {"repeats", variant.repeats()},
                   {"letters", variant.has_letters()},
                   {"is_large", !variant.is_small()}});
    return values;
}

}  // namespace

std::string skeleton_for(const Driver& driver, const Variant& variant) {
    return rendered(std::string(driver.skeleton) + ".mustache", board_values(variant), Language());
}

void write_task(const Driver& driver, Setup exam, const Language& language, const Path& folder,
                const Context& context) {
    const Path handout = folder / "handout";
    for (const Path& path :
         {folder / "task.toml", handout, folder / (exam.rules.secrets ? "secrets.txt" : "task.toml")}) {
        if (std::error_code error; std::filesystem::exists(std::filesystem::symlink_status(path, error)))
            throw InputError(shown(path) + " exists already; choose a new folder");
    }
    const Rules& rules = exam.rules;
    const Variant& variant = rules.variant;
    const Milliseconds exam_time = rules.exam_time.value();
    measure_house_bots(exam.marking, rules, context);
    Json values = board_values(variant);
    values.update({{"language", driver.language},
                   {"function", driver.function},
                   {"skeleton", driver.skeleton},
                   {"tester", driver.tester},
                   {"trial", driver.trial},
                   {"codes", variant.is_small() ? std::to_string(variant.size()) : language.count(variant.size())},
                   {"less_luck", rules.has_even_odds()},
                   {"secret_list", rules.secrets != nullptr},
                   {"move_time", duration_text(rules.move_time)},
                   {"exam_time", duration_text(exam_time)},
                   {"memory", size_text(rules.memory_bytes)},
                   {"games", exam.options.exam_games},
                   {"limit", rules.exam_limit},
                   {driver.language, true}});
    for (const auto& [score, mark] : Scale(rules, exam.marking).points)
        values["points"].push_back({{"score", language.decimal(score, 2)}, {"earns", language.decimal(mark, 0)}});

    std::string tester(driver.text());
    const auto seconds = [](Milliseconds time) { return std::chrono::duration<double>(time).count(); };
    tester.replace(
        tester.find(usual_settings), usual_settings.size(),
        fmt::format("{} {} {:d} {} {} {} {}", variant.length(), variant.digits(), variant.repeats(),
                    seconds(rules.move_time), seconds(exam_time), rules.exam_limit, exam.options.exam_games));
    make_folder(handout);
    replace_file(handout / driver.tester, tester);
    replace_file(handout / driver.skeleton, rendered(std::string(driver.skeleton) + ".mustache", values, language));
    replace_file(handout / "statement.html", rendered("statement.html", values, language));
    if (rules.secrets) replace_file(folder / "secrets.txt", secrets_text(rules));
    replace_file(folder / "task.toml", rendered("task.toml.mustache", values, language));
}

}  // namespace arbitro::classroom
