#include "results/dialogues.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

TEST_CASE("dialogues come back from the store, in either of its forms") {
    const std::vector<Dialogue> kept{{{3, 0}, "Gil, Ana (< 2)", "   0.1 ms  < Game 7, by Ana\n", "printed \"Game 7\""},
                                     {{3, 12}, "replay 4, B", "   0.2 ms  > S\n   0.3 ms  > 12345\n", ""}};
    const std::string stored = GENERATE(true, false) ? stored_form(kept) : text_of(kept[0]) + text_of(kept[1]);
    CHECK(stored_form(dialogues_from(stored)) == stored_form(kept));
    CHECK(dialogues_from(stored_form({})).empty());
}
