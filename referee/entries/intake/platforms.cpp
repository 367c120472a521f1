#include "referee/entries/intake/platforms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <tuple>

#include "base/unicode.hpp"
#include "protocol/text.hpp"
#include "referee/entries/entry.hpp"
#include "referee/entries/intake/layouts.hpp"

namespace arbitro {
namespace {

constexpr std::uintmax_t max_recipe_bytes = 64 << 10;
/// It leaves room for a namesake's number.
constexpr std::size_t max_student_name_bytes = max_name_bytes - 30;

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

Student student_of(std::vector<Label> labels) {
    keep_named_versions(labels);
    std::ranges::stable_sort(labels, [](const Label& a, const Label& b) {
        return std::tuple(a.attempt, a.version, a.upload.size(), a.upload) >
               std::tuple(b.attempt, b.version, b.upload.size(), b.upload);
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
    // Ids are numbers, so the shorter goes first. One who has none goes by name.
    std::map<std::tuple<std::size_t, std::string, std::string>, std::vector<Label>> by_id;
    std::set<Path> taken;
    for (Label& label : labels_of(paths)) {
        taken.insert(label.item.empty() ? label.path : label.item);
        by_id[{label.id.size(), label.id, label.id.empty() ? label.student : ""}].push_back(label);
    }
    std::erase_if(paths, [&](const Path& path) { return taken.contains(path); });

    std::vector<Student> students;
    std::set<std::string> names{std::string(examiner_name)};
    for (auto& [id, labels] : by_id) {
        Student& student = students.emplace_back(student_of(std::move(labels)));
        student.name = name_apart(student.name, names);
    }
    std::ranges::sort(students, {}, &Student::name);
    return students;
}

}  // namespace arbitro
