#pragma once

#include "base/json.hpp"
#include "referee/arena/refusal.hpp"
#include "referee/web/http_server.hpp"

namespace arbitro::arena {

HttpReply json_reply(const Json& json, int status = 200);
Language language_of(const HttpRequest& request);
/// In the language that the request asks for.
HttpReply error_reply(const HttpRequest& request, const Refusal& refusal);
/// For the statuses with which the web server itself refuses.
Refusal refusal_with(int status);

/// A browser saves it, and never shows it.
HttpHeaders attachment(const std::string& file_name, const std::string& media_type);
/// Of every reply.
HttpHeaders protective_headers();

}  // namespace arbitro::arena
