#include <boost/url/url.hpp>

#include "referee/web/http_server.hpp"

namespace arbitro {

// Browsers and curl send some signs unescaped, which the parser would refuse and the setter escapes.
bool HttpRequest::aim_at(std::string_view target) {
    if (const std::size_t host = target.find("://"); !target.starts_with('/') && host != std::string_view::npos)
        target.remove_prefix(std::min(target.find_first_of("/?", host + 3), target.size()));
    path = target.substr(0, target.find('?'));
    const auto query = boost::urls::make_pct_string_view(target.substr(std::min(path.size() + 1, target.size())));
    const auto plain = boost::urls::make_pct_string_view(path);
    if (!query || !plain) return false;
    path = path.empty() ? "/" : plain->decode();
    boost::urls::url url;
    for (const auto& pair : url.set_encoded_query(*query).encoded_params())
        parameters.emplace(pair.key.decode(), pair.value.decode());
    return true;
}

std::string HttpRequest::parameter(const std::string& name) const {
    const auto found = parameters.find(name);
    return found == parameters.end() ? "" : found->second;
}

}  // namespace arbitro
