#include "referee/arena/play/failure.hpp"

#include <nlohmann/json.hpp>

#include "protocol/text.hpp"
#include "referee/process/log.hpp"

namespace arbitro::arena {
namespace {

constexpr std::size_t evidence_at_each_end = 4 << 10;

constexpr marks::Diagnosis too_little_variety{
    {"Your program's secrets or first guesses repeat too often.",
     "Los secretos o los primeros intentos de tu programa se repiten demasiado."},
    {"Draw both at random in each game, from a generator seeded with ARBITRO_SEED, which is a 64-bit number.",
     "Elige ambos al azar en cada partida, con un generador cuya semilla sea ARBITRO_SEED, un número de 64 bits."}};

Json in_both_languages(const Phrase& phrase) {
    return {{"en", phrase.english}, {"es", phrase.spanish}};
}

}  // namespace

Setback setback_in(const Check& failed) {
    const bool started = failed.name != "start" && failed.name != "seed";
    return {
        .step = failed.name == "build" ? "build" : "check",
        .kind = failed.fault,
        .diagnosis = failed.fault ? marks::diagnosis_of({*failed.fault, failed.detail}, started) : too_little_variety,
        .detail = failed.detail,
        .dialogue = failed.transcript,
        .log = failed.log};
}

Json json_of(const Setback& setback) {
    return {{"step", setback.step},
            {"kind", setback.kind ? Json(name_of(*setback.kind)) : Json()},
            {"detail", setback.detail},
            {"game", setback.game ? Json(*setback.game) : Json()},
            {"cause", in_both_languages(setback.diagnosis.cause)},
            {"cure", in_both_languages(setback.diagnosis.cure)},
            {"dialogue", excerpt_of(setback.dialogue, evidence_at_each_end)},
            {"log", excerpt_of(setback.log, evidence_at_each_end)}};
}

std::string excerpt_of(std::string_view text, std::size_t each_end) {
    Excerpt excerpt(each_end);
    excerpt.append(printable_lines(text));
    return printable_lines(excerpt.text());  // A cut may fall inside a character.
}

}  // namespace arbitro::arena
