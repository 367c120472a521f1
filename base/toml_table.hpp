#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "protocol/errors.hpp"

namespace arbitro {

/// A table in a TOML file that a person wrote. Whatever is wrong is an InputError that names the file, line and key.
/// A getter returns nothing, or an empty list, for a key that is left out.
class TomlTable {
public:
    static constexpr std::size_t max_file_bytes = 16 << 20;

    static TomlTable read(const Path& file);
    /// `file` is the name that messages give it.
    static TomlTable from_text(const std::string& file, std::string bytes);

    /// Any other key is an error that suggests the nearest of these.
    void allow_only(const std::vector<std::string_view>& known) const;
    std::vector<std::string> keys() const;
    bool has(std::string_view key) const;
    bool is_array(std::string_view key) const;

    std::optional<std::string> text(std::string_view key) const;
    std::optional<std::int64_t> number(std::string_view key, std::int64_t least, std::int64_t most) const;
    /// Whole or not.
    std::optional<double> real(std::string_view key, double least, double most) const;
    /// As [[5.4, 10], [15, 0]].
    std::vector<std::array<double, 2>> pairs(std::string_view key) const;
    std::optional<bool> flag(std::string_view key) const;
    /// A date and time with its offset from UTC.
    std::optional<std::chrono::sys_seconds> moment(std::string_view key) const;
    /// An array of strings; a lone string counts as one of one.
    std::vector<std::string> texts(std::string_view key) const;
    std::optional<TomlTable> table(std::string_view key) const;
    std::vector<TomlTable> tables(std::string_view key) const;

    /// Runs `action`, and puts the key's place in front of any InputError.
    template <typename Action>
    auto about(std::string_view key, Action action) const {
        try {
            return action();
        } catch (const InputError& error) {
            fail(key, error.what());
        }
    }

    /// A string through `parse`, such as parse_duration.
    template <typename Parse>
    auto parsed(std::string_view key, Parse parse) const -> std::optional<decltype(parse(std::string()))> {
        const std::optional<std::string> value = text(key);
        if (!value) return std::nullopt;
        return about(key, [&] { return parse(*value); });
    }

    /// "spring.toml:14": the key's line, or the table's own if it has no such key.
    std::string place(std::string_view key = {}) const;
    [[noreturn]] void fail(std::string_view key, const std::string& message) const;

private:
    struct Node;
    explicit TomlTable(std::shared_ptr<const Node> node) : node_(std::move(node)) {}

    std::shared_ptr<const Node> node_;
};

}  // namespace arbitro
