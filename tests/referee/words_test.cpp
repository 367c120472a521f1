#include "base/words.hpp"
#include "referee/entries/bot.hpp"
#include "referee/process/log.hpp"
#include "referee/process/shebang.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

TEST_CASE("a command line is split as a shell would, with nothing expanded") {
    using List = std::vector<std::string>;
    CHECK(split_words("  python3\tbot.py ") == List{"python3", "bot.py"});
    CHECK(split_words(R"(a' b'"c d" e\ f '' "\"\n" '\')") == List{"a bc d", "e f", "", R"("\n)", "\\"});
    CHECK(split_words("$HOME *; `x` > y") == List{"$HOME", "*;", "`x`", ">", "y"});
}

TEST_CASE("an excerpt keeps both ends, however the bytes came") {
    const std::string whole = "abcdefghijklmnopqrstuvwxyz";
    for (std::size_t piece = 1; piece <= whole.size(); ++piece) {
        StreamEnds cut(4);
        StreamEnds roomy(13);
        for (std::size_t at = 0; at < whole.size(); at += piece) {
            cut.append(whole.substr(at, piece));
            roomy.append(whole.substr(at, piece));
        }
        CHECK(cut.text() == "abcd\n[18 bytes left out]\nwxyz");
        CHECK(roomy.text() == whole);
    }
}

TEST_CASE("a '=' ends the name, unless it is the bot's own") {
    using List = std::vector<std::string>;
    const TemporaryFolder folder;
    const std::string script = folder.path() / "bot.sh";
    replace_file(script, "");
    const auto read = [](const std::string& text, const Setup& setup = {}) {
        const Entry entry = entry_for_argument(text, setup);
        return std::pair(entry.entrant.name, List(entry.program.command.begin() + 1, entry.program.command.end()));
    };
    const std::string line = "sh " + script + ' ';
    const std::string named_line = "Ana Gil=" + line;
    for (const std::string word : {"-d=2", "--depth=2", "depth=2", "-with=sh"}) {
        CHECK(read(line + word) == std::pair<std::string, List>("bot", {script, word}));
        CHECK(read(named_line + word) == std::pair<std::string, List>("Ana Gil", {script, word}));
    }
    for (const std::string name : {"a/b", "-rf", "Ana - 2", "sh fan"}) CHECK(read(name + "=house:knuth").first == name);
    CHECK(read("E=mc2=house:knuth", {.entrants = {{.name = "E=mc2"}}}).first == "E=mc2");
    CHECK(mentions(error_from([&] { read("Ana=nowhere"); }), R"(there is no program "nowhere")"));
}

TEST_CASE("a #! line names its interpreter, directly or through env") {
    const TemporaryFolder folder;
    const auto read = [&](const std::string& line) {
        replace_file(folder.path() / "script", line + "\necho\n");
        return shebang_of(folder.path() / "script");
    };
    for (const std::string words : {"sh", "-S sh -e", "-Ssh -e", "-S A=1 sh", "-S -u HOME sh"}) {
        const Shebang shebang = read("#!/usr/bin/env " + words).value();
        CHECK(shebang.program == "/usr/bin/env");
        CHECK(shebang.interpreter == find_on_path("sh"));
        CHECK(shebang.sound);
    }
    CHECK(read("#! /bin/sh -e")->interpreter == "/bin/sh");
    CHECK(read("#!/bin/sh\r")->interpreter == "/bin/sh");
    CHECK_FALSE(read("#!/bin/sh\r")->sound);
    CHECK_FALSE(read("\xEF\xBB\xBF#!/bin/sh")->sound);
    CHECK_FALSE(read("# a remark"));
}
