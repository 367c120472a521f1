#include "referee/classroom/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocol/text.hpp"
#include "referee/classroom/cell_reader.hpp"

namespace arbitro::classroom {
namespace {

/// With no capitals, accents or spaces.
std::string folded_text(const std::string& text) {
    std::string key = plain_letters(text);
    std::erase_if(key, [](unsigned char c) { return std::isspace(c) != 0; });
    return key;
}

/// A name as far as it survives in a file's.
std::string name_key(const std::string& name) {
    std::string key = plain_letters(name);
    std::erase_if(key, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; });
    return key;
}

/// The first in a text, in any language's spelling: 10,50 or 1.000,00 or 1,000. It is 0 if there is none.
double amount_in(std::string text) {
    text.erase(0, text.find_first_of("0123456789"));
    text.erase(std::min(text.find_first_not_of("0123456789.,"), text.size()));
    if (const std::size_t sign = text.find_last_of(".,"); sign != std::string::npos && text.size() - sign != 4)
        text[sign] = '_';
    std::erase_if(text, [](char c) { return c == '.' || c == ','; });
    std::ranges::replace(text, '_', '.');
    return std::strtod(text.c_str(), nullptr);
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
    if (bytes_.empty()) fail("it is empty; a shell empties the file that > names, so fill into another");
    if (!read(&Sheet::find_ids))
        fail("it has no ids; it needs the platform's column Identifier, ID or Username, so download the sheet again");
    marks_ = marks_column(column);
    refuse_words();
}

bool Sheet::read(bool (Sheet::*find_titles)()) {
    // Its own bytes are kept, so that it opens as it did, unless its letters take more than a byte.
    const std::string text = decoded(bytes_);
    if (bytes_.find('\0') != std::string::npos) bytes_ = text;
    if (bytes_.find('\0') != std::string::npos) fail("it is not text; save a workbook as CSV first");
    for (const char separator : {',', ';', '\t', '|'}) {
        CellReader reader(bytes_, separator_ = separator);
        rows_ = std::move(reader.rows);
        const std::vector<Row> as_text = CellReader(text, separator).rows;
        for (std::size_t row = 0; row < std::min(rows_.size(), as_text.size()); ++row) {
            for (std::size_t cell = 0; cell < std::min(rows_[row].size(), as_text[row].size()); ++cell)
                rows_[row][cell].text = as_text[row][cell].text;
        }
        if (!(this->*find_titles)()) continue;
        if (reader.open_quote_line > 0) fail(fmt::format("a quote on line {} is never closed", reader.open_quote_line));
        is_moodles_ = !is_any_of(titles_[ids_].text, {"id", "username", "nombredeusuario"});
        return true;
    }
    return false;
}

std::vector<Listed> Sheet::people_in(const Path& file, std::string bytes) {
    Sheet sheet;
    sheet.file_ = file;
    sheet.bytes_ = std::move(bytes);
    const bool has_ids = sheet.read(&Sheet::find_ids);
    if (!has_ids && !sheet.read(&Sheet::find_names)) return sheet.plain_list();
    const auto surnames = sheet.column_titled({"lastname", "surname", "apellidos", "apellido(s)", "apellido"});
    const auto whole = sheet.column_titled({"fullname", "nombrecompleto", "student", "estudiante"});
    const auto names = whole ? whole : sheet.column_titled({"firstname", "name", "nombre"});
    if (!names && sheet.column_titled({"identifier", "identificador", "id", "username", "nombredeusuario"}))
        sheet.fail("it has no column of names, such as Full name");
    const auto emails =
        sheet.column_titled({"emailaddress", "email", "direcciondecorreo", "correo", "correoelectronico"});
    std::vector<Listed> people;
    std::set<std::string> ids;
    for (const Row& row : sheet.rows_) {
        const auto at = [&](std::optional<std::size_t> column) {
            return column ? std::string(trim(text_at(row, *column))) : "";
        };
        Listed person{std::string(trim(at(names.value_or(1)) + ' ' + at(whole ? std::nullopt : surnames))),
                      has_ids ? at(sheet.ids_) : "", at(emails)};
        if (has_ids ? person.id.empty() || person.id == sheet.titles_[sheet.ids_].text : person.name.empty()) continue;
        const bool is_number = sheet.is_moodles_ || (!sheet.has_usernames() && has_ids && is_digit(person.id[0]));
        if (const std::string number = number_in(person.id); is_number && !number.empty()) person.id = number;
        if (person.name.empty()) sheet.fail("the row of " + quote(person.id) + " has no name");
        if (has_ids && !ids.insert(person.id).second) sheet.fail("two rows have the id " + quote(person.id));
        people.push_back(std::move(person));
    }
    if (people.empty()) sheet.fail("it has nobody below its titles");
    return people;
}

// A name may have a comma in it. What looks like a further column is refused, since names are shown to everyone.
std::vector<Listed> Sheet::plain_list() const {
    const CellReader reader(normalised_text(decoded(bytes_)), '\t');
    if (reader.open_quote_line > 0) fail(fmt::format("a quote on line {} is never closed", reader.open_quote_line));
    std::vector<Listed> people;
    for (const Row& row : reader.rows) {
        std::string name = row[0].text;
        for (std::size_t cell = 1; cell < row.size(); ++cell) name += ';' + row[cell].text;
        name.erase(name.find_last_not_of(",; ") + 1);
        if (name.find_first_of(";@") != std::string::npos || std::ranges::count(name, ',') > 1)
            fail(quote(name) + " is more than a name; write one name a line, or put a row of titles above, with Name");
        if (!folded_text(name).empty()) people.push_back({name});
    }
    if (people.empty()) fail("it has no names");
    return people;
}

bool Sheet::find_names() {
    if (rows_.empty()) return false;
    titles_ = rows_[0];
    rows_.erase(rows_.begin());
    // A lone title may stand over names with commas.
    return (titles_.size() > 1 || separator_ == '\t') &&
           column_titled({"fullname", "nombrecompleto", "student", "estudiante", "firstname", "name", "nombre"});
}

/// A user's name such as "agil2" is not the number 2.
bool Sheet::has_usernames() const {
    return is_any_of(titles_[ids_].text, {"username", "nombredeusuario"});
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

/// Moodle has its maximum or its scale after the grade, and Blackboard the kind of grade in the title.
void Sheet::refuse_words() const {
    const std::string title = folded_text(titles_[marks_].text);
    const bool has_scale = is_moodles_ && !rows_.empty() && marks_ + 1 < titles_.size() &&
                           (is_any_of(titles_[marks_ + 1].text, {"scale", "escala"}) ||
                            (!maximum() && text_at(rows_[0], marks_ + 1).find('\n') != std::string::npos));
    const auto ends_kind = [&](const char* word) { return title.find(std::string(word) + "]|") != std::string::npos; };
    if (has_scale ||
        std::ranges::any_of(std::array{"letter", "letra", "text", "texto", "incomplete", "incompleto"}, ends_kind))
        fail(
            "its task is graded by a scale of words, and not by numbers; change the task to points, and download the "
            "sheet again");
}

/// Blackboard has it in the title, Moodle in the next column, and Canvas in a row with no id.
std::optional<double> Sheet::maximum() const {
    const std::string& title = titles_[marks_].text;
    const auto bare = [](const std::string& text) {
        return text.find_first_not_of("0123456789., ") == std::string::npos ? amount_in(text) : 0;
    };
    double most = title.find("] |") != std::string::npos && title.find('[') != std::string::npos
                      ? amount_in(title.substr(title.rfind('['), title.rfind(']') - title.rfind('[')))
                      : 0;
    const std::size_t column = column_titled({"maximumgrade", "calificacionmaxima"}).value_or(marks_ + 1);
    for (auto row = rows_.begin(); row != rows_.end() && most == 0; ++row) {
        if (is_moodles_) most = bare(text_at(*row, column));
        if (!is_moodles_ && text_at(*row, ids_).empty() &&
            (row < rows_.begin() + 3 || is_any_of((*row)[0].text, {"pointspossible", "puntosposibles"})))
            most = bare(text_at(*row, marks_));
    }
    return most > 0 ? std::optional(most) : std::nullopt;
}

std::size_t Sheet::names_column() const {
    return column_titled({"fullname", "nombrecompleto", "student", "estudiante"}).value_or(ids_);
}

/// In a language that is not listed, it shows by holding most of the entrants' names, after that of the students'.
std::optional<std::size_t> Sheet::groups_column(std::span<const Mark> marks) const {
    if (!is_moodles_) return std::nullopt;
    const std::optional<std::size_t> titled = column_titled({"group", "grupo"});
    for (std::size_t column = 0; column < titles_.size(); ++column) {
        if (column != titled && (column < ids_ + 2 || column >= marks_)) continue;
        std::set<std::string> cells;
        for (const Row& row : rows_) cells.insert(name_key(text_at(row, column)));
        const auto named =
            std::ranges::count_if(marks, [&](const Mark& mark) { return cells.contains(name_key(mark.name())); });
        if (column != names_column() && (column == titled ? named > 0 : 2 * named > std::ssize(marks))) return column;
    }
    return std::nullopt;
}

std::vector<const Mark*> Sheet::marks_by_row(std::span<const Mark> marks) const {
    // The number in a group's files is the group's, and may be some student's too.
    const std::optional<std::size_t> groups = groups_column(marks);
    std::map<std::string, const Mark*> by_key;
    for (const Mark& mark : marks) {
        if (!mark.mark() || (!groups && !mark.entrant.id)) continue;
        const bool has_namesake =
            !by_key.emplace(groups ? name_key(mark.name()) : folded_text(*mark.entrant.id), &mark).second ||
            (groups && std::ranges::count(marks, mark.name() + " (2)", &Mark::name) > 0);
        if (groups && has_namesake)
            fail("two groups are called " + quote(mark.name()) + "; rename one, and download both files again");
    }
    if (by_key.empty())
        fail("no entrant has an id to look for in it: ids come with a platform's download, or an arena's --roster");

    const bool is_user = has_usernames();
    const std::size_t names = names_column();
    std::set<std::string> listed;
    for (const Row& row : rows_) listed.insert(name_key(text_at(row, names)));
    std::vector<const Mark*> found;
    for (const Row& row : rows_) {
        const std::string id = folded_text(text_at(row, ids_));
        const auto one = by_key.find(groups                           ? name_key(text_at(row, *groups))
                                     : by_key.contains(id) || is_user ? id
                                                                      : number_in(id));
        const Mark* mark = found.emplace_back(id.empty() || one == by_key.end() ? nullptr : one->second);
        if (mark != nullptr && is_moodles_ && !groups && listed.contains(name_key(mark->name())) &&
            name_key(mark->name()) != name_key(text_at(row, names)))
            fail(fmt::format("it gives the id of {} to {}; is it the sheet of another task?", quote(mark->name()),
                             quote(text_at(row, names))));
    }
    return found;
}

void Sheet::apply_lateness(MarkList& list, Observer& observer) const {
    if (!is_moodles_) return;
    const std::optional<std::size_t> status = column_titled({"status", "estado", "estatus"});
    if (!status && list.scale.late_penalty > 0)
        observer.note(
            "the sheet has no Status in English or Spanish, so only those entered with amend --late lose the penalty");
    const std::vector<const Mark*> marks = marks_by_row(list.marks);
    for (std::size_t at = 0; at < rows_.size(); ++at) {
        if (marks[at] == nullptr) continue;
        Mark& mark = list.marks[marks[at] - list.marks.data()];
        const Row& row = rows_[at];
        const std::string said = status ? plain_letters(text_at(row, *status)) + ' ' : "";
        const auto says = [&](const char* word) { return said.find(word) != std::string::npos; };
        if (mark.is_earlier_try ||
            std::ranges::none_of(std::array{" late ", " despues ", " tarde ", " retraso "}, says))
            continue;
        mark.entrant.late = true;
        list.grade(mark);
    }
}

std::string Sheet::filled(std::span<const Mark> marks, double top, Observer& observer) const {
    const std::vector<const Mark*> by_row = marks_by_row(marks);
    // Moodle takes a point in every language, and a comma in some.
    const bool comma = !is_moodles_ && has_decimal_comma();
    const std::size_t names = names_column();
    const std::optional<std::size_t> editable = column_titled({"gradecanbechanged", "lacalificacionpuedesercambiada"});
    std::string out;
    std::size_t copied = 0;
    std::set<const Mark*> placed;
    std::vector<std::string> notes;
    for (const Row& row : rows_) {
        const std::string id = folded_text(text_at(row, ids_));
        if (id.empty() || id == folded_text(titles_[ids_].text)) continue;
        const Mark* found = by_row[&row - rows_.data()];
        if (found == nullptr) {
            notes.push_back(fmt::format("only in the sheet, and left as it was: {}{}", printable(text_at(row, names)),
                                        names == ids_ ? "" : " (" + printable(row[ids_].text) + ')'));
            continue;
        }
        if (row.size() > titles_.size() && std::any_of(row.begin() + std::ssize(titles_), row.end(),
                                                       [](const Cell& cell) { return !cell.text.empty(); })) {
            fail("the row of " + quote(row[ids_].text) +
                 " has more cells than there are titles, so its mark has no place");
        }
        placed.insert(found);
        if (editable && is_any_of(text_at(row, *editable), {"no"}))
            notes.push_back("Moodle will pass over this mark until you unlock its row: " +
                            printable(text_at(row, names)));
        std::string mark = fmt::format("{:.2f}", *found->mark());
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
    if (is_moodles_)
        observer.note(
            "upload this sheet before feedback.zip: Moodle passes over a row that has changed since the sheet was "
            "downloaded");
    return out.append(bytes_, copied);
}

}  // namespace arbitro::classroom
