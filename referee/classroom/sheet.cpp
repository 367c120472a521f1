#include "referee/classroom/sheet.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocol/text.hpp"

namespace arbitro::classroom {
namespace {

/// libcsv is fed a byte at a time, so that each cell's place is known.
class CellReader {
public:
    CellReader(std::string_view bytes, char separator) {
        csv_parser parser{};
        csv_init(&parser, CSV_REPALL_NL);
        csv_set_delim(&parser, separator);
        begin_ = bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
        for (at_ = begin_; at_ < bytes.size(); ++at_) csv_parse(&parser, &bytes[at_], 1, on_cell, on_row, this);
        csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&parser, on_cell, on_row, this) != 0) {
            open_quote_line = 1 + std::ranges::count(bytes.substr(0, begin_), '\n');
        }
        csv_free(&parser);
    }

    std::vector<Sheet::Row> rows;
    std::size_t open_quote_line = 0;

private:
    static void on_cell(void* text, std::size_t size, void* reader) {
        auto& self = *static_cast<CellReader*>(reader);
        const std::string bytes = size == 0 ? "" : std::string(static_cast<char*>(text), size);
        self.row_.push_back({bytes, self.begin_, self.at_});
        self.begin_ = self.at_ + 1;
    }

    static void on_row(int /*terminator*/, void* reader) {
        auto& self = *static_cast<CellReader*>(reader);
        if (!self.row_.empty()) self.rows.push_back(std::exchange(self.row_, {}));
        self.begin_ = self.at_ + 1;
    }

    Sheet::Row row_;
    std::size_t begin_ = 0;
    std::size_t at_ = 0;
};

/// With no capitals, accents or spaces.
std::string folded_text(const std::string& text) {
    std::string key = plain_letters(text);
    std::erase_if(key, [](unsigned char c) { return std::isspace(c) != 0; });
    return key;
}

bool is_any_of(const std::string& text, std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, folded_text(text)) > 0;
}

bool all_digits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// "4411" for Moodle's "Participant 4411" in any language, and for a spreadsheet's "4,411" or "4411.00".
std::string number_in(std::string id) {
    id.erase(0, id.find_first_of("0123456789"));
    const std::size_t sign = id.find_last_of(".,");
    if (sign != std::string::npos && id.size() - sign <= 3 &&
        id.find_first_not_of('0', sign + 1) == std::string::npos) {
        id.erase(sign);
    }
    std::erase_if(id, [](char c) { return c == '.' || c == ',' || c == '\''; });
    return all_digits(id) ? id : "";
}

/// Canvas's "Mastermind (3120)", or Blackboard's "Mastermind [Total Pts: 10] |3120".
bool is_task_title(std::string_view title) {
    const std::size_t mark = title.find_last_of("(|");
    if (mark == std::string_view::npos) return false;
    return all_digits(title.substr(mark + 1, title.size() - mark - (title.ends_with(')') ? 2 : 1)));
}

/// About the student, or one of its totals, such as "Current Score".
bool is_canvas_own_title(const std::string& title) {
    const std::string key = folded_text(title);
    return is_any_of(title, {"", "student", "estudiante", "section", "seccion", "rootaccount"}) ||
           title.find("ID") != std::string::npos || key.find("current") != std::string::npos ||
           key.ends_with("finalscore") || key.ends_with("finalpoints") || key.ends_with("finalgrade");
}

const std::string& text_at(const Sheet::Row& row, std::size_t column) {
    static const std::string none;
    return column < row.size() ? row[column].text : none;
}

}  // namespace

Sheet::Sheet(const Path& file, const std::string& column) : file_(file), bytes_(read_file(file, 16 << 20)) {
    // Its own bytes are kept, so that it opens as it did, unless its letters take more than a byte.
    const std::string text = decoded(bytes_);
    if (bytes_.find('\0') != std::string::npos) bytes_ = text;
    if (bytes_.empty()) fail("it is empty; a shell empties the file that > names, so fill into another");
    if (bytes_.find('\0') != std::string::npos) fail("it is not text; save a workbook as CSV first");
    for (const char separator : {',', ';', '\t', '|'}) {
        CellReader reader(bytes_, separator_ = separator);
        rows_ = std::move(reader.rows);
        const std::vector<Row> as_text = CellReader(text, separator).rows;
        for (std::size_t row = 0; row < std::min(rows_.size(), as_text.size()); ++row) {
            for (std::size_t cell = 0; cell < std::min(rows_[row].size(), as_text[row].size()); ++cell)
                rows_[row][cell].text = as_text[row][cell].text;
        }
        if (!find_ids()) continue;
        if (reader.open_quote_line > 0) fail(fmt::format("a quote on line {} is never closed", reader.open_quote_line));
        marks_ = marks_column(column);
        return;
    }
    fail("it has no ids; it needs the platform's column Identifier, ID or Username, so download the sheet again");
}

void Sheet::fail(const std::string& problem) const {
    throw InputError(shown(file_) + ": " + problem);
}

std::optional<std::size_t> Sheet::column_titled(std::initializer_list<std::string_view> titles) const {
    for (const std::string_view title : titles) {
        const auto found = std::ranges::find(titles_, title, [](const Cell& cell) { return folded_text(cell.text); });
        if (found != titles_.end()) return found - titles_.begin();
    }
    return std::nullopt;
}

/// The titles are the first row that has one for ids. In a language that is not listed, Moodle's ids show themselves.
bool Sheet::find_ids() {
    const auto take = [&](std::vector<Row>::iterator row, std::size_t column) {
        titles_ = *row;
        ids_ = column;
        rows_.erase(rows_.begin(), row + 1);
        return true;
    };
    for (auto row = rows_.begin(); row != rows_.end(); ++row) {
        titles_ = *row;
        const auto column = column_titled({"identifier", "identificador", "id", "username", "nombredeusuario"});
        if (column && row->size() > 1) return take(row, *column);
    }
    if (rows_.size() < 2 || rows_[0].size() < 2) return false;
    const auto prefix = [](const Row& row) { return row[0].text.substr(0, row[0].text.find_first_of("0123456789")); };
    const bool like_moodle =
        !prefix(rows_[1]).empty() && std::all_of(rows_.begin() + 1, rows_.end(), [&](const Row& row) {
            return row[0].text.empty() || (prefix(row) == prefix(rows_[1]) && !number_in(row[0].text).empty());
        });
    if (like_moodle && prefix(rows_[0]) == prefix(rows_[1])) fail("its row of titles is missing");
    return like_moodle && take(rows_.begin(), 0);
}

std::size_t Sheet::marks_column(const std::string& title) const {
    std::vector<std::size_t> found;
    const auto look = [&](const auto& fits) {
        if (!found.empty()) return;
        for (std::size_t column = 0; column < titles_.size(); ++column) {
            if (column != ids_ && fits(titles_[column].text)) found.push_back(column);
        }
    };
    if (title.empty()) {
        look([](const std::string& text) { return is_any_of(text, {"grade", "calificacion"}); });
        look([](const std::string& text) { return is_task_title(folded_text(text)); });
        if (is_any_of(titles_[ids_].text, {"id"})) look(std::not_fn(is_canvas_own_title));
    } else {
        const std::string wanted = folded_text(title);
        look([&](const std::string& text) { return folded_text(text) == wanted; });
        look([&](const std::string& text) {
            const std::string key = folded_text(text);
            return key.starts_with(wanted + '(') || key.starts_with(wanted + '[');
        });
    }
    if (found.size() == 1) return found[0];
    std::vector<std::string> choices;
    for (std::size_t column = 0; column < titles_.size() && choices.size() < 40; ++column) {
        if (found.empty() || std::ranges::count(found, column) > 0) choices.push_back(quote(titles_[column].text));
    }
    fail(fmt::format("{}; give --column one of {}",
                     found.empty() && !title.empty() ? "it has no column " + quote(title)
                                                     : "it is not evident which column is for the marks",
                     fmt::join(choices, ", ")));
}

/// As the sheet's own figures have it, those nearest the marks first, and otherwise as its separator suggests.
bool Sheet::has_decimal_comma() const {
    for (std::size_t step = 0; step < titles_.size(); ++step) {
        const std::size_t column = (marks_ + step) % titles_.size();
        for (const Row& row : rows_) {
            const std::string_view text = trim(text_at(row, column));
            const std::size_t sign = text.find_first_of(".,");
            if (column != ids_ && sign != std::string_view::npos && all_digits(text.substr(0, sign)) &&
                all_digits(text.substr(sign + 1)) && text.size() - sign != 4) {
                return text[sign] == ',';
            }
        }
    }
    return separator_ == ';';
}

/// Moodle has a column for it, and Canvas a row with no id.
std::optional<double> Sheet::maximum() const {
    const std::optional<std::size_t> column = column_titled({"maximumgrade", "calificacionmaxima"});
    for (const Row& row : rows_) {
        if (!column && !is_any_of(row[0].text, {"pointspossible", "puntosposibles"})) continue;
        std::string text = text_at(row, column.value_or(marks_));
        std::ranges::replace(text, ',', '.');
        if (const double number = std::strtod(text.c_str(), nullptr); number > 0) return number;
    }
    return std::nullopt;
}

std::string Sheet::filled(std::span<const Mark> marks, double top, Observer& observer) const {
    std::map<std::string, const Mark*> by_id;
    for (const Mark& mark : marks) {
        if (mark.entrant.id && mark.mark()) by_id[folded_text(*mark.entrant.id)] = &mark;
    }
    if (by_id.empty()) fail("no entrant has an id to look for in it: ids come with a platform's download");

    const bool comma = has_decimal_comma();
    const std::size_t names = column_titled({"fullname", "nombrecompleto", "student", "estudiante"}).value_or(ids_);
    std::string out;
    std::size_t copied = 0;
    std::set<const Mark*> placed;
    std::vector<std::string> notes;
    for (const Row& row : rows_) {
        const std::string id = folded_text(text_at(row, ids_));
        if (id.empty() || id == folded_text(titles_[ids_].text)) continue;
        // A user's name such as "agil2" is not the number 2.
        const bool is_user = is_any_of(titles_[ids_].text, {"username", "nombredeusuario"});
        const auto found = by_id.find(by_id.contains(id) || is_user ? id : number_in(id));
        if (found == by_id.end()) {
            notes.push_back(fmt::format("only in the sheet, and left as it was: {}{}", printable(text_at(row, names)),
                                        names == ids_ ? "" : " (" + printable(row[ids_].text) + ')'));
            continue;
        }
        if (row.size() > titles_.size() && std::any_of(row.begin() + std::ssize(titles_), row.end(),
                                                       [](const Cell& cell) { return !cell.text.empty(); })) {
            fail("the row of " + quote(row[ids_].text) +
                 " has more cells than there are titles, so its mark has no place");
        }
        placed.insert(found->second);
        std::string mark = fmt::format("{:.2f}", *found->second->mark());
        if (comma) std::ranges::replace(mark, '.', ',');
        if (comma && separator_ == ',') mark = fmt::format("\"{}\"", mark);
        const Cell cell = marks_ < row.size() ? row[marks_] : Cell{"", row.back().end, row.back().end};
        out.append(bytes_, copied, cell.begin - copied)
            .append(std::max(marks_ + 1, row.size()) - row.size(), separator_);
        out += mark;
        copied = cell.end;
    }
    if (notes.empty() && placed.empty()) fail("it has no ids below the title " + quote(titles_[ids_].text));
    if (placed.empty()) fail("none of its ids is an entrant's; is it the sheet of another task or class?");

    for (const std::string& note : notes) observer.note(note);
    for (const Mark& mark : marks) {
        if (mark.mark() && !placed.contains(&mark)) observer.note("not in the sheet: " + printable(mark.name()));
    }
    if (const std::optional<double> most = maximum(); most && *most != top) {
        observer.note(fmt::format(
            "the sheet's maximum is {0}, but these marks are out of {1}; --top {0} would match it", *most, top));
    }
    return out.append(bytes_, copied);
}

}  // namespace arbitro::classroom
