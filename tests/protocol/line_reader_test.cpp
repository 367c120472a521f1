#include "protocol/line_reader.hpp"

#include "tests/protocol/reading.hpp"
#include "tests/support/property.hpp"

using namespace arbitro;

namespace {

using Lines = std::vector<std::string>;
using Want = LineReader::Want;
using Status = LineReader::Status;

const std::string bare_question = "COMIENZO YO A JUGAR (S/N)";

std::string remarks_filling(std::size_t size) {
    std::string bytes(size, '#');
    for (std::size_t at = 0; at < size; at += 1000) bytes[size - 1 - at] = '\n';
    return bytes;
}

}  // namespace

TEST_CASE("lines are read as programs really print them") {
    const Lines expected{"12345", "1H 0M"};
    CHECK(read_at_once("12345\n1H 0M\n").lines == expected);
    CHECK(read_at_once("12345\r\n1H 0M\r\n").lines == expected);
    CHECK(read_at_once("\xEF\xBB\xBF"
                       "12345\n1H 0M")
              .lines == expected);
    CHECK(read_at_once("\n\r\n \t\n  12345\t\n\n\t1H 0M \r\n ").lines == expected);
    CHECK(read_at_once("") == Reading{});
}

TEST_CASE("a byte-order mark is skipped only at the start, and only whole") {
    CHECK(read_at_once("a\n\xEF\xBB\xBF\n").lines == Lines{"a", "\xEF\xBB\xBF"});
    CHECK(read_at_once("\xEF\xBB").lines == Lines{"\xEF\xBB"});
}

TEST_CASE("remarks go to the log and are never messages") {
    const Reading reading = read_at_once("# one\n  #two\r\n12345 # three\n#four");
    CHECK(reading.lines == Lines{"12345 # three"});
    CHECK(reading.remarks == Lines{"# one", "#two", "#four"});
    CHECK(read_at_once("# " + bare_question + '\n', {Want::question}).lines.empty());
}

TEST_CASE("the question needs no newline, and what follows it is the next message") {
    LineReader reader;
    reader.feed(bare_question);
    CHECK(reader.next(Want::question).text == bare_question);
    for (const char* after : {"", ":", ": ?", ": ? ", "?\n", ": ?\r\n", " :\t?\n\n"}) {
        INFO(after);
        CHECK(read_at_once(bare_question + after + "12345\n", {Want::question, Want::line}).lines ==
              Lines{bare_question, "12345"});
    }
    CHECK(read_at_once("Who starts?\n", {Want::question}).lines == Lines{"Who starts?"});
    CHECK(read_at_once(bare_question + "\n?12345", {Want::question, Want::line}).lines.at(1) == "?12345");
}

TEST_CASE("between games all is dropped until the next secret, even mid-line") {
    const Reading reading =
        read_at_once("2H 3M\n# SECUENCIA GENERADA: 1\nI won!secuencia generada: 38172\n", {Want::next_secret});
    CHECK(reading.lines == Lines{"secuencia generada: 38172"});
}

TEST_CASE("an unfinished line waits, and can be quoted") {
    LineReader reader;
    reader.feed("1H 0M\n123");
    CHECK(reader.next(Want::line).text == "1H 0M");
    CHECK(reader.next(Want::line).status == Status::starved);
    CHECK(reader.unfinished() == "123");
    reader.finish();
    CHECK(reader.next(Want::line).text == "123");
    CHECK(reader.next(Want::line).status == Status::ended);
}

TEST_CASE("a line may hold 4 KiB, whatever ends it") {
    const std::string longest(4096, 'x');
    for (const char* end : {"\n", "\r\n", ""}) {
        CHECK(read_at_once(longest + end) == Reading{.lines = {longest}});
        CHECK(read_at_once(longest + 'x' + end) == Reading{.end = Status::line_too_long});
        CHECK(read_at_once('#' + longest + end) == Reading{.end = Status::line_too_long});
    }
    LineReader reader;
    reader.feed("12345\n" + longest + 'x');
    CHECK(reader.next(Want::line).text == "12345");
    CHECK(reader.next(Want::line).status == Status::line_too_long);
}

TEST_CASE("a move may print 1 MiB, and the next starts afresh") {
    const std::string fullest = remarks_filling((1 << 20) - 6) + "12345\n";
    LineReader reader;
    reader.feed(fullest + fullest + '\n' + fullest);
    CHECK(reader.next(Want::line).text == "12345");
    reader.begin_move();
    CHECK(reader.next(Want::line).text == "12345");
    reader.begin_move();
    CHECK(reader.next(Want::line).status == Status::move_too_long);
}

TEST_CASE("no flood escapes the limit on a move by being skipped") {
    const std::size_t flood = (1 << 20) + 1;
    CHECK(read_at_once(bare_question + std::string(flood, '?'), {Want::question}).end == Status::move_too_long);
    std::string chatter = remarks_filling(flood);
    std::ranges::replace(chatter, '#', ' ');
    CHECK(read_at_once(chatter).end == Status::move_too_long);
    std::ranges::replace(chatter, ' ', '1');
    CHECK(read_at_once(chatter, {Want::next_secret}).end == Status::move_too_long);
}

TEST_CASE("the same lines are read however the bytes are split") {
    const Lines fragments{"\n",
                          "\n",
                          "\r\n",
                          "\r",
                          " ",
                          ": ?",
                          "#",
                          "¿",
                          "\xEF\xBB\xBF",
                          "\xEF",
                          bare_question,
                          "SECUENCIA GENERADA: ",
                          "12345",
                          "1H 0M",
                          std::string(1, '\0'),
                          std::string(2045, ' ')};
    REQUIRE(rc::check([&] {
        std::string bytes;
        for (int left = *between(0, 30); left > 0; --left) bytes += *rc::gen::elementOf(fragments);
        std::vector<Want> wants(*between(1, 4));
        for (Want& want : wants) want = *rc::gen::element(Want::line, Want::question, Want::next_secret);

        const Reading whole = read_at_once(bytes, wants);
        for (const int size : {1, 2, *between(3, 40), *between(41, 5000)}) {
            RC_ASSERT(read_in_pieces(bytes, wants, [size] { return size; }) == whole);
        }
    }));
}
