#include "referee/entries/intake/layouts.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <regex>
#include <set>
#include <span>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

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

/// NAME_ID_assignsubmission_file, then _ or _FILE or nothing. The group of those who are in none has no id.
std::optional<Label> moodle_label(const Path& path) {
    const NameParts parts = parts_of_name(path);
    for (std::size_t at = 1; at + 1 < parts.size(); ++at) {
        const bool has_id = at > 1 && is_numeral(parts[at - 1], 1);
        if (parts[at] != "assignsubmission" || (!has_id && at > 1)) continue;
        std::string file = rejoined(parts, at + 2, parts.size());
        if (std::error_code error; file.empty() && !std::filesystem::is_directory(path, error)) file = parts[at + 1];
        return Label{path, rejoined(parts, 0, has_id ? at - 1 : at), has_id ? parts[at - 1] : "", file};
    }
    return std::nullopt;
}

/// Where the id is in NAME_ID_NUMBER_FILE or anon_CODE_NUMBER_FILE, or 0.
std::size_t place_of_canvas_id(const NameParts& parts) {
    const auto is_number = [&](std::size_t at, std::size_t least) {
        return at + 1 < parts.size() && is_numeral(parts[at], least) && parts[at][0] != '0';
    };
    for (std::size_t at = 1; at + 1 < parts.size(); ++at) {
        const bool is_code = parts[at - 1] == "anon" && parts[at].size() == 5 && at == (parts[0] == "LATE" ? 2 : 1);
        const bool typed_in = at + 2 == parts.size() && (parts.back() == "text.html" || parts.back() == "link.html");
        // A name may end in a small number, as "student_2" does.
        const bool ends_name = parts[at].size() < 3 && is_number(at + 1, 3) && is_number(at + 2, parts[at + 1].size());
        if ((is_code || (is_number(at, 1) && !ends_name)) && (typed_in || is_number(at + 1, 3))) return at;
    }
    return 0;
}

/// LATE stands before the id, or before anon. A file that is sent again is NAME-1 to NAME-7, and then NAME-UUID.
std::optional<Label> canvas_label(const Path& path) {
    static const std::regex again(R"((.+?)-(?:(\d\d?)|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}))");
    const NameParts parts = parts_of_name(path);
    const std::size_t at = place_of_canvas_id(parts);
    if (at == 0) return std::nullopt;
    const bool typed_in = at + 2 == parts.size();
    const bool anonymous =
        parts[at - 1] == "anon" && parts[at].size() == 5 && at <= 2 && (at == 1 || parts[0] == "LATE");
    const bool late = at > 1 && (anonymous || parts[at - 1] == "LATE" || parts[at - 1] == "late");
    const Path file = rejoined(parts, typed_in ? at + 1 : at + 2, parts.size());
    const std::string stem = file.stem();
    std::smatch sent;
    const bool is_again = std::regex_match(stem, sent, again);
    return Label{.path = path,
                 .student = anonymous ? "anon " + parts[at] : rejoined(parts, 0, late ? at - 1 : at),
                 .id = parts[at],
                 .file = is_again ? sent.str(1) + file.extension().string() : file.string(),
                 .late = late,
                 .version = !is_again         ? 0
                            : sent[2].matched ? std::stol(sent[2])
                                              : 100,
                 .upload = typed_in ? path.filename().string() : parts[at + 1],
                 .spelled = file};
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

std::vector<Label> labels_by(std::optional<Label> (*read)(const Path&), const std::vector<Path>& paths) {
    std::vector<Label> labels;
    for (const Path& path : paths) {
        if (std::optional<Label> label = read(path)) labels.push_back(std::move(*label));
    }
    return labels;
}

/// USER-FOLDER - NAME - Oct 10, 2025 1022 AM, as a folder, or followed by " - FILE".
std::optional<Label> brightspace_label(const Path& path) {
    static const std::regex shape(R"((\d+)-\d+ - (.+?) - ([^-]*\d{4}[^-]*\d{3,4}[^-]*?)(?: - (.+))?)");
    static const std::regex moment(
        R"((?:(\d+) )?([A-Za-z]{3})[a-z.]*,? (?:(\d+), )?(\d{4}) (\d\d?)(\d\d)(?: ([AP])M)?)");
    constexpr std::string_view months = "JanFebMarAprMayJunJulAugSepOctNovDec";
    const std::string name = path.filename();
    std::smatch parts;
    if (!std::regex_match(name, parts, shape)) return std::nullopt;
    Label label{.path = path, .student = parts[2], .id = parts[1], .file = parts[4], .attempt = '?' + parts.str(3)};
    std::smatch when;
    if (std::regex_match(parts[3].first, parts[3].second, when, moment) &&
        months.find(when.str(2)) != std::string::npos) {
        const int hour = std::stoi(when[5]);
        label.attempt =
            fmt::format("{}{:02}{:0>2}{:02}{}", when.str(4), months.find(when.str(2)), when.str(1) + when.str(3),
                        when[7].matched ? hour % 12 + (when[7] == "P" ? 12 : 0) : hour, when.str(6));
    }
    return label;
}

std::vector<Label> from_moodle(const std::vector<Path>& paths) {
    std::vector<Label> labels = labels_by(moodle_label, paths);
    // Under blind marking all have one name, and the teacher knows each by its number.
    const bool blind =
        std::ranges::all_of(labels, [&](const Label& label) { return label.student == labels[0].student; }) &&
        std::ranges::any_of(labels, [](const Label& label) { return label.student.starts_with("Participant"); });
    for (Label& label : labels) label.student += blind ? ' ' + label.id : "";
    return labels;
}

std::vector<Label> from_blackboard(const std::vector<Path>& paths) {
    std::vector<Label> labels = labels_by(blackboard_label, paths);
    name_blackboard_users(labels);
    return labels;
}

std::vector<Label> from_brightspace(const std::vector<Path>& paths) {
    std::vector<Label> labels = labels_by(brightspace_label, paths);
    std::map<std::string, std::string> attempts;
    for (const Label& label : labels) {
        if (attempts.emplace(label.id, label.attempt).first->second != label.attempt && label.attempt[0] == '?')
            throw InputError(
                quote(label.student) +
                " has several attempts, whose dates are not in English; download again in English, or leave one");
    }
    return labels;
}

std::vector<Label> from_canvas(const std::vector<Path>& paths) {
    std::vector<Label> labels = labels_by(canvas_label, paths);
    return looks_like_canvas(labels, paths.size()) ? labels : std::vector<Label>();
}

/// A folder submission_N for each, and submission_metadata.yml with their submitters.
std::vector<Label> from_gradescope(const std::vector<Path>& paths) {
    const auto list = std::ranges::find(paths, "submission_metadata.yml", &Path::filename);
    if (list == paths.end()) return {};
    std::vector<Label> labels;
    try {
        for (const auto& submission : YAML::Load(read_file(*list, 64 << 20))) {
            const Path folder = list->parent_path() / Path(submission.first.as<std::string>()).filename();
            const bool is_there = std::ranges::count(paths, folder) > 0;
            for (const auto& one : submission.second[":submitters"]) {
                const std::string id = one[":sid"] ? one[":sid"].Scalar() : "";
                labels.push_back({.path = is_there ? folder : *list,
                                  .student = one[":name"].as<std::string>(),
                                  .id = id.empty() && one[":email"] ? one[":email"].Scalar() : id,
                                  .file = is_there ? std::optional("") : std::nullopt});
            }
        }
    } catch (const YAML::Exception& error) {
        throw InputError("submission_metadata.yml is not as Gradescope writes it: " + printable(error.what()));
    }
    return labels;
}

/// STUDENT/Version 2, with or without a folder for the task between the two.
std::vector<Label> from_teams(const std::vector<Path>& paths) {
    std::vector<Label> labels;
    std::size_t folders = 0;
    std::set<Path> students;
    for (const Path& student : paths) {
        if (std::error_code error; !std::filesystem::is_directory(student, error)) continue;
        ++folders;
        std::vector<Path> inside = children_of(student);
        if (inside.size() == 1 && !inside[0].filename().native().starts_with("Version ") &&
            std::filesystem::is_directory(inside[0]))
            inside = children_of(inside[0]);
        for (const Path& version : inside) {
            const std::string name = version.filename();
            if (!name.starts_with("Version ") || !is_numeral(name.substr(8), 1)) continue;
            labels.push_back({.path = version,
                              .student = student.filename(),
                              .file = "",
                              .attempt = fmt::format("{:0>18}", name.substr(8)),
                              .item = student});
            students.insert(student);
        }
    }
    return 2 * students.size() > folders ? labels : std::vector<Label>();
}

}  // namespace

std::vector<Label> labels_of(const std::vector<Path>& paths) {
    // The most telling layouts come first.
    constexpr std::array platforms{from_moodle,      from_gradescope, from_blackboard,
                                   from_brightspace, from_canvas,     from_teams};
    for (const auto read : platforms) {
        if (std::vector<Label> labels = read(paths); !labels.empty()) return labels;
    }
    return {};
}

}  // namespace arbitro
