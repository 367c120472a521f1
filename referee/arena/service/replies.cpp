#include "referee/arena/service/replies.hpp"

#include <fmt/core.h>

#include <cctype>
#include <nlohmann/json.hpp>

namespace arbitro::arena {

HttpReply json_reply(const Json& json, int status) {
    return {.body = std::make_shared<const std::string>(dump(json) + '\n'),
            .status = status,
            .headers = {{"Content-Type", "application/json"}}};
}

Language language_of(const HttpRequest& request) {
    return Language(request.accept_language.substr(0, 2));
}

HttpReply error_reply(const HttpRequest& request, const Refusal& refusal) {
    HttpReply reply =
        json_reply({{"error", language_of(request).is_spanish() ? refusal.spanish : refusal.what()}}, refusal.status);
    if (refusal.retry_after > 0) reply.headers.emplace_back("Retry-After", std::to_string(refusal.retry_after));
    if (refusal.status == 401) reply.headers.emplace_back("WWW-Authenticate", "Bearer");
    return reply;
}

Refusal refusal_with(int status) {
    switch (status) {
        case 404:
            return {404,
                    {"there is no such thing here; check the address", "aquí no hay tal cosa; revisa la dirección"}};
        case 405:
            return {405,
                    {"this route does not take that method; see whether it is for GET or POST",
                     "esta ruta no admite ese método; mira si es para GET o para POST"}};
        case 408:
            return {408,
                    {"it came too slowly, and nothing of it was kept; send it again, at 16 KiB a second or more",
                     "llegó demasiado despacio y no se ha guardado; reenvíalo a 16 KiB por segundo o más"}};
        case 411:
            return {411,
                    {"the request does not say its length; send it with Content-Length, and not in chunks",
                     "la petición no dice su tamaño; envíala con Content-Length, y no por trozos"}};
        case 431:
            return {431,
                    {"the request's header is over 16 KiB; send less", "la cabecera supera los 16 KiB; envía menos"}};
        case 503:
            return Refusal(503, {"the arena cannot answer just now; try again in a moment",
                                 "la arena no puede responder ahora; vuelve a intentarlo en un momento"})
                .retry_in(2);
        case 507:
            return {507,
                    {"the arena could not write to its disk, which may be full, so nothing has changed; tell the "
                     "organiser, and try again later",
                     "la arena no pudo escribir en su disco, que quizá esté lleno, y nada ha cambiado; avisa a "
                     "quien la organiza e inténtalo más tarde"}};
        default:
            return {status,
                    {"the request was cut short or is not HTTP, and nothing of it was kept; send it again",
                     "la petición llegó cortada o no es HTTP, y no se ha guardado; vuelve a enviarla"}};
    }
}

HttpHeaders attachment(const std::string& file_name, const std::string& media_type) {
    std::string plain;
    std::string encoded;
    for (const unsigned char byte : file_name) {
        const bool safe = std::isalnum(byte) != 0 || byte == '.' || byte == '-' || byte == '_';
        plain += safe ? static_cast<char>(byte) : '_';
        encoded += safe ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    }
    return {{"Content-Type", media_type},
            {"Content-Disposition", fmt::format("attachment; filename=\"{}\"; filename*=UTF-8''{}", plain, encoded)}};
}

HttpHeaders protective_headers() {
    return {{"Content-Security-Policy",
             "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
             "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
            {"Referrer-Policy", "no-referrer"},
            {"Cross-Origin-Opener-Policy", "same-origin"},
            {"Cross-Origin-Resource-Policy", "same-origin"}};
}

}  // namespace arbitro::arena
