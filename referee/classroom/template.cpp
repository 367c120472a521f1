#include "referee/classroom/template.hpp"

#include <algorithm>
#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include "base/embedded.hpp"
#include "protocol/text.hpp"

namespace arbitro {
EmbeddedFiles classroom_templates();
}

namespace arbitro::classroom {
namespace {

using kainjow::mustache::data;

data data_of(const Json& json) {
    if (json.is_null() || json.is_boolean()) return json == true;
    if (const auto* text = json.get_ptr<const std::string*>())
        return text->empty() ? data(false) : data(printable_lines(*text));
    if (json.is_number()) return json.dump();
    data all(json.is_array() ? data::type::list : data::type::object);
    for (const auto& [key, value] : json.items())
        json.is_array() ? all.push_back(data_of(value)) : all.set(key, data_of(value));
    return all;
}

}  // namespace

std::string rendered(std::string_view name, Json values, const Language& language) {
    values[language({"en", "es"})] = true;
    kainjow::mustache::mustache page(
        std::string(std::ranges::find(classroom_templates(), name, &EmbeddedFile::name)->bytes));
    if (!page.is_valid()) throw std::logic_error(page.error_message());
    return page.render(data_of(values));
}

}  // namespace arbitro::classroom
