#include "referee/arena/failure.hpp"

#include <nlohmann/json.hpp>

namespace arbitro::arena {
namespace {

/// That format has the cause's own words in place of its name, and the log's excerpt as "log".
Json from_format_1(Json failure) {
    const Json& kind = failure.at("kind");
    const bool before_its_secret = failure.at("cause").at("en").get<std::string>().find("secret") != std::string::npos;
    const std::string_view diagnosis =
        !kind.is_null() ? diagnosis_of(fault_kind_named(kind.get<std::string>()).value(), !before_its_secret).name
        : failure.at("step") == "build" ? "machine"
                                        : "repetition";
    failure.update({{"diagnosis", diagnosis}, {"secret", nullptr}, {"log_excerpt", failure.at("log")}});
    return failure;
}

Json json_with_step(const FaultReport& report, const Json& step, const Language& language) {
    Json json = json_of(report, language);
    json["step"] = step;
    return json;
}

}  // namespace

Json stored_failure(const FaultReport& report, std::string_view step) {
    return json_with_step(report, step, Language());
}

Json shown_failure(const Json& stored, const Language& language) {
    if (stored.is_null()) return stored;
    return json_with_step(fault_report_from(stored.contains("diagnosis") ? stored : from_format_1(stored)),
                          stored.at("step"), language);
}

}  // namespace arbitro::arena
