#include <fmt/core.h>

#include "base/json_values.hpp"
#include "referee/classroom/sheet.hpp"
#include "tests/support/testing.hpp"

using namespace arbitro;

namespace {

// A mark belongs at each {}: Ana's, then Íñigo's.
const std::string moodle = R"(Identifier,"Full name",Grade,"Maximum Grade","Feedback comments"
"Participant 4411","Ana Ejemplo",{},10.00,"She said ""hi"",
twice"
"Participant 44110","=Only Here",3.00,10.00,
"Participant 4412","Íñigo Muñoz",{},10.00,
)";
const std::string spanish =
    R"(Identificador;Nombre completo;Calificación;Calificación máxima;Comentarios de retroalimentación
Participante4411;Ana Ejemplo;{};10,00;"Bien; sigue así"
Participante4412;Íñigo Muñoz;{};10,00;
)";
const std::string canvas = R"csv(Student,ID,SIS User ID,Section,Mastermind (3120),Current Score
    Points Possible,,,,10.00,(read only)
"Ejemplo, Ana",4411,4412,A,{},
"Muñoz, Íñigo",4412,4411,A,{},
)csv";
const std::string marked_utf8 = "\xEF\xBB\xBF";

std::string swapped(std::string text, const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string with_cells(const std::string& sheet, const std::string& first = "", const std::string& next = "") {
    return fmt::format(fmt::runtime(sheet), first, next);
}

std::string in_windows_1252(const std::string& text) {
    return bytes_from(Json(text));
}

struct Filling : Observer {
    explicit Filling(const std::string& bytes, const std::string& column = "", double top = 10) {
        const std::vector<Entrant> entrants{{.name = "Ana Ejemplo", .id = "4411"},
                                            {.name = "Íñigo Muñoz", .id = "4412"},
                                            {.name = "Not Listed", .id = "4413"}};
        const std::vector<classroom::Mark> marks{{.entrant = entrants[0], .grade = {.mark = 7.25}},
                                                 {.entrant = entrants[1], .grade = {.mark = 0}},
                                                 {.entrant = entrants[2], .grade = {.mark = 0}}};
        const TemporaryFolder folder;
        replace_file(folder.path() / "sheet.csv", bytes);
        filled = classroom::Sheet(folder.path() / "sheet.csv", column).filled(marks, top, *this);
    }
    void note(std::string_view text) final { (notes += text) += '\n'; }

    std::string filled;
    std::string notes;
};

}  // namespace

TEST_CASE("a sheet is filled in its own dialect, and otherwise kept") {
    const std::string points = "{}.{}";
    const std::string commas = "{},{}";
    // Moodle takes a point in every language.
    const std::string by_id = swapped(spanish, "Identificador", "ID");
    const std::string gaps = "sep=,\nTask 1,,\n\n" + swapped(canvas, "\n", "\n,,\n");
    for (const auto& [sheet, shape] : std::vector<std::pair<std::string, std::string>>{
             {moodle, points},
             {canvas, points},
             {spanish, points},
             {marked_utf8 + swapped(by_id, "\n", "\r\n"), commas},
             {in_windows_1252(by_id), commas},
             {marked_utf8 + swapped(swapped(by_id, ";", ","), "10,00", "\"10,00\""), "\"{},{}\""},
             {swapped(by_id, "10,00", "10.00"), points},
             {swapped(by_id, ";", "\t"), commas},
             {swapped(canvas, "\n", "\r"), points},
             {gaps.substr(0, gaps.size() - 1), points},
             {swapped(swapped(moodle, "Identifier", " IDENTIFIER "), ",Grade", ", grade"), points},
             {swapped(swapped(canvas, "\",4411", "\",\"4,411\""), "\",4412", "\",4412.0"), points},
             {swapped(canvas, " (3120)", ""), points}}) {
        INFO(sheet);
        const Filling filling(with_cells(sheet, "", "7"));
        CHECK(filling.filled == with_cells(sheet, with_cells(shape, "7", "25"), with_cells(shape, "0", "00")));
        CHECK((mentions(filling.notes, "not in the sheet: Not Listed") && !mentions(filling.notes, "Ana")));
        CHECK(mentions(filling.notes, "only in the sheet, and left as it was: =Only Here") ==
              mentions(sheet, "Only Here"));
    }
}

TEST_CASE("a sheet in UTF-16 becomes UTF-8, and a short row gets its cell") {
    std::string bytes = "\xFF\xFE";
    for (const char letter : in_windows_1252("Student\tID\tSection\tTask (1)\r\nÁna\t4411\r\n"))
        bytes += {letter, '\0'};
    CHECK(Filling(bytes).filled == marked_utf8 + "Student\tID\tSection\tTask (1)\r\nÁna\t4411\t\t7.25\r\n");
}

TEST_CASE("a column that is not evident must be named") {
    for (const auto& [sheet, title] :
         {std::pair{swapped(canvas, "Current Score", "Essay (3121)"), "mastermind"},
          {swapped(swapped(moodle, "Identifier", "Identifiant"), ",Grade", ",Note"), "Note"}}) {
        const std::string blank = with_cells(sheet);
        CHECK(mentions(error_from([&] { return Filling(blank); }), "--column"));
        CHECK(mentions(error_from([&] { return Filling(blank, "Other"); }), "no column"));
        const Filling filling(blank, title);
        CHECK((filling.filled == with_cells(sheet, "7.25", "0.00") && !mentions(filling.notes, "maximum")));
        CHECK(mentions(Filling(blank, title, 100).notes, "--top 10 "));
    }
}

TEST_CASE("a sheet that cannot be filled says why") {
    for (const std::pair<std::string, std::string>& bad : std::vector<std::pair<std::string, std::string>>{
             {"Full name,Grade\nAna Ejemplo,\n", "no ids"},
             {"Identifier,Full name,Grade\n,Ana Ejemplo,\n", "no ids"},
             {"", "is empty"},
             {std::string("PK\3\4\0\0", 6), "save a workbook as CSV"},
             {swapped(moodle, "441", "551"), "another task"},
             {canvas + "\"Open", "line 5 is never closed"},
             {swapped(spanish, ";", ",").substr(spanish.find('\n') + 1), "titles is missing"},
             {"ID,Student,Task (1)\n4411,Ejemplo, Ana,5\n", "more cells"}}) {
        INFO(bad.first);
        CHECK_THROWS_AS(Filling(bad.first), InputError);
        const std::string message = error_from([&] { return Filling(bad.first); });
        CHECK((mentions(message, bad.second) && mentions(message, "sheet.csv")));
    }
}

TEST_CASE("a class list is read from a platform's sheet or from plain names") {
    const auto people = [](const std::string& bytes) {
        std::string all;
        for (const auto& [name, id, email] : classroom::Sheet::people_in("list", bytes))
            all += fmt::format("{}|{}|{}/", name, id, email);
        return all;
    };
    CHECK(people(in_windows_1252(with_cells(spanish))) == "Ana Ejemplo|4411|/Íñigo Muñoz|4412|/");
    CHECK(people(with_cells(canvas)) == "Ejemplo, Ana|4411|/Muñoz, Íñigo|4412|/");
    CHECK(people("Last Name\tFirst Name\tUsername\nEjemplo\tAna\taej2\n") == "Ana Ejemplo|aej2|/");
    CHECK(people("Name;Email\r\nAna;ana@example.org\r\n;\r\n") == "Ana||ana@example.org/");
    for (const std::string head : {"", "Nombre\n", "\n"}) {
        CHECK(people(marked_utf8 + head + "Ejemplo, Ana\r\n\r\n\"Muñoz, Íñigo\"\r\n Blas ") ==
              "Ejemplo, Ana||/Muñoz, Íñigo||/Blas||/");
    }
    for (const char* wrong : {"", " \n", "Ana,ana@example.org", "Ana\t7.5", "\"Ana\nBlas\n", "ID,Grade\n7,1\n",
                              "ID,Name\n7,Ana\n7,Blas\n", "ID,Name\n7,\n"})
        CHECK_THROWS_AS(people(wrong), InputError);
}
