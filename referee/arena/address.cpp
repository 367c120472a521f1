#include "referee/arena/address.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "referee/web/http_server.hpp"

namespace arbitro::arena {

std::string checked_url(const std::string& url) {
    const std::size_t host = url.starts_with("https://") ? 8 : url.starts_with("http://") ? 7 : url.size();
    if (host == url.size() || url[host] == '/' || url.find_first_of(" ?#") != std::string::npos ||
        printable(url) != url) {
        throw InputError(quote(url) + " is not an address such as https://example.org/club/");
    }
    return url.ends_with('/') ? url : url + '/';
}

std::string url_of(const Reading& db) {
    return db.note("url").value_or(fmt::format("http://127.0.0.1:{}/", default_port));
}

}  // namespace arbitro::arena
