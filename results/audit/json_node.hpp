#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "results/json.hpp"

namespace arbitro {

/// A place in a stranger's JSON. What is missing or of the wrong type is an InputError that gives the way to it.
class JsonNode {
public:
    explicit JsonNode(const Json& json, std::string path = "") : json_(&json), path_(std::move(path)) {}

    JsonNode operator[](const std::string& key) const;
    std::vector<JsonNode> items() const;
    std::vector<JsonNode> pair() const;

    bool has(const std::string& key) const;
    bool is_null() const;
    bool flag() const;
    const std::string& text() const;
    std::int64_t number(std::int64_t least, std::int64_t most) const;

    /// Through a reader of results/json.hpp, such as rules_from.
    template <typename Read>
    auto read(Read reader) const {
        try {
            return reader(*json_);
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& error) {
            fail_with(error);
        }
    }

    /// The first place where this lacks or contradicts something in `expected`. Further keys here are no difference.
    /// Nor is the lack of one of `optional`.
    std::optional<std::string> difference_from(const Json& expected,
                                               std::span<const std::string_view> optional = {}) const;

    [[noreturn]] void fail(const std::string& complaint) const;

private:
    [[noreturn]] void fail_with(const std::exception& error) const;
    std::string path_to(const std::string& key) const;

    const Json* json_;
    std::string path_;
};

/// A JSON library's message, without its error code, printable and of a bounded length.
std::string brief_reason(std::string_view message);

}  // namespace arbitro
