#include "referee/entries/intake/platforms.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/entries/languages/starters.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

TEST_CASE("each starter has its row in the table of languages, and so a recipe") {
    for (const Starter& one : all_starters()) {
        CHECK(language_of(one.source).name == one.language);
        CHECK(is_source_name(one.source));
    }
    CHECK((tool_at("/opt/bin/python3.13").task == "-c pass" && tool_at("gorilla").names.empty()));
}

TEST_CASE("source is recoded only for a tool that would refuse it") {
    const std::string comment = " el a\xF1o de la funci\xF3n\r\n";
    CHECK(clean_source("#" + comment, "bot.py") == "# el año de la función\n");
    CHECK(clean_source("//" + comment, "bot.c") == "// el a\xF1o de la funci\xF3n\n");
    CHECK(clean_source("# coding: latin-1\n#\xF1", "bot.py") == "# coding: latin-1\n#\xF1");
    CHECK(clean_source(std::string("\xFF\xFE;\0\r\0\n\0", 8), "bot.c") == ";\n");
    const std::string with_archive("#!/bin/sh\r\n\0\xF1\r\n", 15);
    CHECK(clean_source(with_archive, "bot") == with_archive);
}

TEST_CASE("numbers in names do not make a platform") {
    for (std::vector<Path> paths : std::vector<std::vector<Path>>{{"bot_1_100_fast", "bot_2_200_fast"},
                                                                  {"ana_2027_101_v2", "eva_2027_102_v2"},
                                                                  {"ana_1_2027_final", "eva_2_2027_final"},
                                                                  {"ana_41_900_bot", "eva", "tom"}}) {
        const std::vector<Path> given = paths;
        CHECK(take_students(paths).empty());
        CHECK(paths == given);
    }
}
