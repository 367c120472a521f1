#include "referee/entries/intake/platforms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>

#include "base/unicode.hpp"
#include "protocol/text.hpp"
#include "referee/entries/entry.hpp"

namespace arbitro {
namespace {

constexpr std::uintmax_t max_recipe_bytes = 64 << 10;
/// It leaves room for a namesake's number.
constexpr std::size_t max_student_name_bytes = max_name_bytes - 30;

/// What one name in a download says.
struct Label {
    Path path;
    std::string student;
    std::string id;
    std::optional<std::string> file;  ///< None for a receipt.
    bool late = false;
    std::string attempt;  ///< Later ones sort later.
    long version = 0;     ///< Of a file that was sent again.
    std::string upload;   ///< Canvas's number for it.
    std::string spelled;  ///< The file's name with its version.
};

using NameParts = std::vector<std::string>;

NameParts parts_of_name(const Path& path) {
    NameParts parts(1);
    for (const char c : path.filename().string()) c == '_' ? void(parts.emplace_back()) : parts.back().push_back(c);
    return parts;
}

std::string rejoined(const NameParts& parts, std::size_t from, std::size_t to) {
    return fmt::to_string(fmt::join(std::span(parts).subspan(from, to - from), "_"));
}

bool is_numeral(std::string_view text, std::size_t least_digits) {
    return text.size() >= least_digits && text.size() <= 18 && std::ranges::all_of(text, is_digit);
}

/// NAME_ID_assignsubmission_file, then _ or _FILE or nothing.
std::optional<Label> moodle_label(const Path& path) {
    const NameParts parts = parts_of_name(path);
    for (std::size_t at = 2; at + 1 < parts.size(); ++at) {
        if (parts[at] != "assignsubmission" || !is_numeral(parts[at - 1], 1)) continue;
        std::string file = rejoined(parts, at + 2, parts.size());
        if (std::error_code error; file.empty() && !std::filesystem::is_directory(path, error)) file = parts[at + 1];
        return Label{path, rejoined(parts, 0, at - 1), parts[at - 1], file};
    }
    return std::nullopt;
}

/// NAME_ID_NUMBER_FILE, with LATE before the id if it is.
std::optional<Label> canvas_label(const Path& path) {
    const NameParts parts = parts_of_name(path);
    for (std::size_t at = 1; at + 1 < parts.size(); ++at) {
        if (!is_numeral(parts[at], 1) || parts[at][0] == '0') continue;
        const bool typed_in = at + 2 == parts.size() && (parts.back() == "text.html" || parts.back() == "link.html");
        if (!typed_in && (at + 2 == parts.size() || !is_numeral(parts[at + 1], 3) || parts[at + 1][0] == '0')) continue;
        const bool late = at > 1 && (parts[at - 1] == "LATE" || parts[at - 1] == "late");
        Path file = rejoined(parts, typed_in ? at + 1 : at + 2, parts.size());
        const std::string stem = file.stem();
        const std::size_t dash = stem.rfind('-');
        const bool again = dash != std::string::npos && dash > 0 && stem.size() - dash <= 3 &&
                           is_numeral(std::string_view(stem).substr(dash + 1), 1);
        if (again) file = stem.substr(0, dash) + file.extension().string();
        return Label{.path = path,
                     .student = rejoined(parts, 0, late ? at - 1 : at),
                     .id = parts[at],
                     .file = file,
                     .late = late,
                     .version = again ? std::stol(stem.substr(dash + 1)) : 0,
                     .upload = typed_in ? path.filename().string() : parts[at + 1],
                     .spelled = rejoined(parts, typed_in ? at + 1 : at + 2, parts.size())};
    }
    return std::nullopt;
}

/// TASK_USER_attempt_2027-03-01-17-00-00, then _FILE or .txt. The word is translated. For now, `student` is TASK_USER.
std::optional<Label> blackboard_label(const Path& path) {
    constexpr std::string_view shape = "0000-00-00-00-00-00";
    const NameParts parts = parts_of_name(path);
    for (std::size_t at = 3; at < parts.size(); ++at) {
        std::string seen = parts[at];
        std::ranges::replace_if(seen, is_digit, '0');
        const bool receipt = at + 1 == parts.size();
        if (seen != std::string(shape) + (receipt ? ".txt" : "")) continue;
        return Label{.path = path,
                     .student = rejoined(parts, 0, at - 1),
                     .file = receipt ? std::nullopt : std::optional(rejoined(parts, at + 1, parts.size())),
                     .attempt = parts[at].substr(0, shape.size())};
    }
    return std::nullopt;
}

/// A task and a user may both have underscores. A receipt starts "Name: Ana Gil (agil)", and so tells where the task
/// ends; without one, the task is what all the names share.
void name_blackboard_users(std::vector<Label>& labels) {
    if (labels.empty()) return;
    std::string task = labels[0].student;
    for (const Label& label : labels) task.erase(std::ranges::mismatch(task, label.student).in1, task.end());
    task.erase(task.rfind('_') + 1);
    for (const Label& label : labels) {
        std::array<char, 512> line{};
        if (std::error_code error; label.file || !std::filesystem::is_regular_file(label.path, error)) continue;
        const std::string_view first = (std::ifstream(label.path).getline(line.data(), line.size()), trim(line.data()));
        const std::string_view bracketed = first.substr(first.rfind('(') + 1);
        const std::string user(bracketed.substr(0, bracketed.find(')')));
        if (label.student.ends_with('_' + user)) task.resize(std::min(task.size(), label.student.size() - user.size()));
    }
    for (Label& label : labels) label.id = label.student.erase(0, task.size());
}

/// Numbers in a file's name prove little. So most names must have Canvas's shape, no id may have two names, and most
/// uploads must have a number, and most students a name, of their own.
bool looks_like_canvas(const std::vector<Label>& labels, std::size_t files) {
    std::map<std::string, std::string> by_id;
    std::set<std::string> names;
    std::set<std::string> uploads;
    for (const Label& label : labels) {
        if (by_id.emplace(label.id, label.student).first->second != label.student) return false;
        names.insert(label.student);
        uploads.insert(label.upload);
    }
    return 2 * labels.size() >= files && 2 * names.size() > by_id.size() && 2 * uploads.size() > by_id.size();
}

/// "part-1.c" is its author's own name for a file, and no second version of "part.c", if their recipe says so.
void keep_named_versions(std::vector<Label>& labels) {
    std::string recipes;
    for (const Label& label : labels) {
        std::error_code error;
        if ((label.file == "bot.toml" || label.file == "Makefile") &&
            std::filesystem::file_size(label.path, error) < max_recipe_bytes) {
            recipes.append(std::istreambuf_iterator<char>(std::ifstream(label.path).rdbuf()), {});
        }
    }
    for (Label& label : labels) {
        if (label.version > 0 && recipes.find(label.spelled) != std::string::npos) label.file = label.spelled;
    }
}

std::vector<Label> labels_by(std::optional<Label> (*read)(const Path&), const std::vector<Path>& paths) {
    std::vector<Label> labels;
    for (const Path& path : paths) {
        if (std::optional<Label> label = read(path)) labels.push_back(std::move(*label));
    }
    return labels;
}

std::vector<Label> labels_of(const std::vector<Path>& paths) {
    std::vector<Label> labels = labels_by(moodle_label, paths);
    if (!labels.empty()) return labels;
    labels = labels_by(blackboard_label, paths);
    name_blackboard_users(labels);
    if (!labels.empty()) return labels;
    labels = labels_by(canvas_label, paths);
    return looks_like_canvas(labels, paths.size()) ? labels : std::vector<Label>();
}

Student student_of(std::vector<Label> labels) {
    keep_named_versions(labels);
    std::ranges::stable_sort(labels, [](const Label& a, const Label& b) {
        return std::tie(a.attempt, a.version) > std::tie(b.attempt, b.version);
    });
    Student student{.name = composed(std::string(trim(printable(labels[0].student)))), .id = printable(labels[0].id)};
    if (student.name.size() > max_student_name_bytes)
        student.name = printable(student.name.substr(0, max_student_name_bytes));
    if (student.name.empty()) student.name = "No name";
    for (const Label& label : labels) {
        student.late |= label.late;
        if (!label.file) continue;
        const bool taken = !label.file->empty() && std::ranges::count(student.files, *label.file, &HandedIn::name) > 0;
        if (taken || label.attempt != labels[0].attempt) {
            student.remarks.push_back("an earlier " + quote(*label.file) + " was left out");
        } else {
            student.files.push_back({label.path, *label.file});
        }
    }
    return student;
}

}  // namespace

std::string name_apart(const std::string& name, std::set<std::string>& taken) {
    std::string apart = name;
    for (int number = 2; !taken.insert(apart).second; ++number) apart = fmt::format("{} ({})", name, number);
    return apart;
}

std::vector<Student> take_students(std::vector<Path>& paths) {
    std::map<std::string, std::vector<Label>> by_id;
    std::set<Path> taken;
    for (Label& label : labels_of(paths)) {
        taken.insert(label.path);
        by_id[label.id].push_back(label);
    }
    std::erase_if(paths, [&](const Path& path) { return taken.contains(path); });

    std::vector<Student> students;
    std::set<std::string> names;
    for (auto& [id, labels] : by_id) {
        Student& student = students.emplace_back(student_of(std::move(labels)));
        student.name = name_apart(student.name, names);
    }
    std::ranges::sort(students, {}, &Student::name);
    return students;
}

}  // namespace arbitro
