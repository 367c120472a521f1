#include "base/toml_table.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "base/words.hpp"
#include "protocol/text.hpp"

namespace arbitro {

struct TomlTable::Node {
    std::shared_ptr<const toml::table> root;
    const toml::table* table;
    std::string file;
};

namespace {

std::ptrdiff_t line_at(std::string_view text, std::size_t offset) {
    return 1 + std::ranges::count(text.substr(0, offset), '\n');
}

std::string_view line_numbered(std::string_view text, std::size_t number) {
    for (; number > 1 && !text.empty(); --number) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    return trim(text.substr(0, text.find('\n')));
}

std::string checked_text(const std::string& file, std::string text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
        text.substr(0, 4).find('\0') != std::string::npos) {
        throw InputError(file + ":1: this file's encoding is UTF-16 or UTF-32; save it as UTF-8");
    }
    if (const std::size_t bad = find_invalid_utf8(text); bad != std::string::npos) {
        throw InputError(
            fmt::format("{}:{}: this file's encoding is not UTF-8 (Latin-1 or Windows-1252, perhaps); save it as UTF-8",
                        file, line_at(text, bad)));
    }
    return normalised_text(std::move(text));
}

// The parser recurses once for each part of a dotted key, with no limit of its own.
void refuse_deep_keys(const std::string& file, std::string_view text) {
    int dots = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        dots = text[at] == '\n' ? 0 : dots + (text[at] == '.' ? 1 : 0);
        if (dots > 500)
            throw InputError(fmt::format("{}:{}: a line may hold 500 full stops at most", file, line_at(text, at)));
    }
}

std::string_view syntax_hint(std::string_view line) {
    if (line.find("“") != std::string_view::npos || line.find("‘") != std::string_view::npos)
        return "; use plain quotes";
    if (line.find("\xC2\xA0") != std::string_view::npos) return "; it holds a no-break space";
    if (line.find('\\') != std::string_view::npos) return "; text with backslashes goes in single quotes";
    if (line.find('=') != std::string_view::npos && line.find_first_of("\"'") == std::string_view::npos)
        return "; text goes in quotes";
    return "";
}

template <typename Value>
std::optional<Value> value_of(const TomlTable& where, const toml::table& table, std::string_view key,
                              const char* expected) {
    const toml::node* node = table.get(key);
    if (node == nullptr) return std::nullopt;
    if (!node->is<Value>()) where.fail(key, std::string("must be ") + expected);
    return node->value_exact<Value>();
}

}  // namespace

TomlTable TomlTable::read(const Path& file) {
    return from_text(shown(file), read_file(file, max_file_bytes));
}

TomlTable TomlTable::from_text(const std::string& file, std::string bytes) {
    const std::string text = checked_text(file, std::move(bytes));
    refuse_deep_keys(file, text);
    try {
        auto root = std::make_shared<const toml::table>(toml::parse(std::string_view(text)));
        return TomlTable(std::make_shared<const Node>(Node{root, root.get(), file}));
    } catch (const toml::parse_error& error) {
        const std::size_t number = error.source().begin.line;
        const std::string_view line = line_numbered(text, number);
        throw InputError(fmt::format("{}:{}: {}, in {}{}", file, number, printable(error.description()), quote(line),
                                     syntax_hint(line)));
    }
}

std::string TomlTable::place(std::string_view key) const {
    const toml::node* node = node_->table->get(key);
    return fmt::format("{}:{}", node_->file,
                       std::max(1U, (node != nullptr ? node : node_->table)->source().begin.line));
}

void TomlTable::fail(std::string_view key, const std::string& message) const {
    throw InputError(place(key) + ": " + (key.empty() ? "" : quote(key) + ": ") + message);
}

std::vector<std::string> TomlTable::keys() const {
    std::vector<std::string> all;
    for (const auto& [key, value] : *node_->table) all.emplace_back(key.str());
    return all;
}

void TomlTable::allow_only(const std::vector<std::string_view>& known) const {
    for (const std::string& key : keys()) {
        if (std::ranges::find(known, key) != known.end()) continue;
        std::string advice = did_you_mean(key, known);
        if (advice.empty()) advice = fmt::format("; the keys here are {}", fmt::join(known, ", "));
        throw InputError(place(key) + ": unknown key " + quote(key) + advice);
    }
}

bool TomlTable::has(std::string_view key) const {
    return node_->table->contains(key);
}

bool TomlTable::is_array(std::string_view key) const {
    return has(key) && node_->table->get(key)->is_array();
}

std::optional<std::string> TomlTable::text(std::string_view key) const {
    auto value = value_of<std::string>(*this, *node_->table, key, "text in quotes");
    if (value && value->find('\0') != std::string::npos) fail(key, "must not hold a NUL character");
    return value;
}

std::optional<std::int64_t> TomlTable::number(std::string_view key, std::int64_t least, std::int64_t most) const {
    const auto value = value_of<std::int64_t>(*this, *node_->table, key, "a whole number, without quotes");
    if (value && (*value < least || *value > most))
        fail(key, fmt::format("must be from {} to {}, not {}", least, most, *value));
    return value;
}

std::optional<bool> TomlTable::flag(std::string_view key) const {
    return value_of<bool>(*this, *node_->table, key, "true or false, without quotes");
}

std::optional<std::chrono::sys_seconds> TomlTable::moment(std::string_view key) const {
    using namespace std::chrono;
    constexpr const char* expected =
        "a date and time with its offset, without quotes, such as 2027-03-01T17:00:00+01:00";
    const auto value = value_of<toml::date_time>(*this, *node_->table, key, expected);
    if (!value) return std::nullopt;
    if (!value->offset) fail(key, std::string("must be ") + expected);
    const sys_days date = year(value->date.year) / month(value->date.month) / day(value->date.day);
    return date + hours(value->time.hour) + minutes(value->time.minute - value->offset->minutes) +
           seconds(value->time.second);
}

std::optional<double> TomlTable::real(std::string_view key, double least, double most) const {
    const std::optional<double> value = (*node_->table)[key].value<double>();
    if (has(key) && !(value >= least && value <= most))
        fail(key, fmt::format("must be a number from {} to {}, without quotes", least, most));
    return value;
}

std::vector<std::array<double, 2>> TomlTable::pairs(std::string_view key) const {
    std::vector<std::array<double, 2>> all;
    for (const auto list = (*node_->table)[key]; has(key) && (all.empty() || list[all.size()]);) {
        const auto pair = list[all.size()];
        if (!pair[0].is_number() || !pair[1].is_number() || pair[2])
            fail(key, "must be a list of pairs of numbers, such as [[5.4, 10], [15, 0]]");
        all.push_back({pair[0].value_or(0.0), pair[1].value_or(0.0)});
    }
    return all;
}

std::vector<std::string> TomlTable::texts(std::string_view key) const {
    if (!has(key)) return {};
    if (!is_array(key)) return {*text(key)};
    std::vector<std::string> all;
    for (const toml::node& item : *node_->table->get(key)->as_array()) {
        if (!item.is_string()) fail(key, "must be a list of texts in quotes");
        all.push_back(item.as_string()->get());
        if (all.back().find('\0') != std::string::npos) fail(key, "must not hold a NUL character");
    }
    return all;
}

std::optional<TomlTable> TomlTable::table(std::string_view key) const {
    if (!has(key)) return std::nullopt;
    const toml::table* inner = node_->table->get(key)->as_table();
    if (inner == nullptr) fail(key, fmt::format("must be a table, headed [{}]", key));
    return TomlTable(std::make_shared<const Node>(Node{node_->root, inner, node_->file}));
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) const {
    if (!has(key)) return {};
    const std::string expected = fmt::format("must be tables, each headed [[{}]]", key);
    if (!is_array(key)) fail(key, expected);
    std::vector<TomlTable> all;
    for (const toml::node& item : *node_->table->get(key)->as_array()) {
        if (!item.is_table()) fail(key, expected);
        all.push_back(TomlTable(std::make_shared<const Node>(Node{node_->root, item.as_table(), node_->file})));
    }
    return all;
}

}  // namespace arbitro
