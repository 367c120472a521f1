#include "results/audit/json_node.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

std::string abridged(std::string_view text) {
    const std::string quoted = quote(text, 300);
    return quoted.substr(1, quoted.size() - 2);
}

// The last digits of a logarithm differ between C libraries.
bool same_value(const Json& found, const Json& expected) {
    if (!expected.is_number_float() || !found.is_number()) return found == expected;
    return std::abs(found.get<double>() - expected.get<double>()) <= 1e-9;
}

}  // namespace

std::string brief_reason(std::string_view message) {
    if (message.starts_with("[json.exception.")) message.remove_prefix(message.find("] ") + 2);
    return abridged(message);
}

std::string JsonNode::path_to(const std::string& key) const {
    return path_.empty() ? key : path_ + '.' + key;
}

JsonNode JsonNode::operator[](const std::string& key) const {
    if (!json_->is_object()) fail("is not an object");
    if (!json_->contains(key)) throw InputError(path_to(key) + " is missing");
    return JsonNode(json_->at(key), path_to(key));
}

std::vector<JsonNode> JsonNode::items() const {
    if (!json_->is_array()) fail("is not a list");
    std::vector<JsonNode> nodes;
    nodes.reserve(json_->size());
    for (const Json& item : *json_) nodes.emplace_back(item, fmt::format("{}[{}]", path_, nodes.size()));
    return nodes;
}

std::vector<JsonNode> JsonNode::pair() const {
    if (json_->size() != 2) fail("is not a pair");
    return items();
}

bool JsonNode::has(const std::string& key) const {
    return json_->contains(key);
}

bool JsonNode::is_null() const {
    return json_->is_null();
}

bool JsonNode::flag() const {
    if (!json_->is_boolean()) fail("is not true or false");
    return *json_;
}

const std::string& JsonNode::text() const {
    if (!json_->is_string()) fail("is not text");
    return json_->get_ref<const std::string&>();
}

std::int64_t JsonNode::number(std::int64_t least, std::int64_t most) const {
    const double value = json_->is_number() ? json_->get<double>() : NAN;
    if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most)) {
        fail(fmt::format("is not a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(value);
}

std::optional<std::string> JsonNode::difference_from(const Json& expected,
                                                     std::span<const std::string_view> optional) const {
    if (expected.is_object() && json_->is_object()) {
        for (const auto& [key, value] : expected.items()) {
            if (!has(key) && std::ranges::count(optional, key) > 0) continue;
            if (!has(key)) return path_to(key) + " is missing";
            if (auto difference = (*this)[key].difference_from(value, optional)) return difference;
        }
    } else if (expected.is_array() && json_->is_array()) {
        const std::vector<JsonNode> nodes = items();
        for (std::size_t i = 0; i < std::min(nodes.size(), expected.size()); ++i) {
            if (auto difference = nodes[i].difference_from(expected[i], optional)) return difference;
        }
        if (nodes.size() > expected.size()) return nodes[expected.size()].path_ + " should not be there";
        if (nodes.size() < expected.size()) return path_ + " lacks " + abridged(dump(expected[nodes.size()]));
    } else if (!same_value(*json_, expected)) {
        return fmt::format("{} is {}, but should be {}", path_, abridged(dump(*json_)), abridged(dump(expected)));
    }
    return std::nullopt;
}

void JsonNode::fail(const std::string& complaint) const {
    throw InputError((path_.empty() ? "its top level" : path_) + ' ' + complaint);
}

void JsonNode::fail_with(const std::exception& error) const {
    fail("is wrong: " + brief_reason(error.what()));
}

}  // namespace arbitro
