#include "referee/arena/service/attempt_limit.hpp"

#include <arpa/inet.h>

#include "protocol/text.hpp"
#include "referee/arena/refusal.hpp"

namespace arbitro::arena {
namespace {

constexpr Moment minute = 60;
/// Any further clients count as one.
constexpr std::size_t most_clients = 10'000;

/// Whoever has one IPv6 address has all that share its first half.
std::string client_at(const std::string& address) {
    in6_addr six{};
    if (::inet_pton(AF_INET6, address.c_str(), &six) != 1 || IN6_IS_ADDR_V4MAPPED(&six))
        return address.substr(0, INET6_ADDRSTRLEN);
    return {std::begin(six.s6_addr), std::begin(six.s6_addr) + 8};
}

bool is_loopback(const std::string& address) {
    return address == "::1" || address.starts_with("127.") || address.starts_with("::ffff:127.");
}

}  // namespace

int& AttemptLimit::count_for(const HttpRequest& request) {
    if (const Moment now = present(); now >= minute_began_ + minute || now < minute_began_) {
        minute_began_ = now;
        counts_.clear();
    }
    // A proxy adds its client at the end of whatever that client sent.
    const std::string_view chain = request.forwarded_for;
    const bool named = behind_proxy_ && is_loopback(request.peer) && !chain.empty();
    const std::string client = client_at(named ? std::string(trim(chain.substr(chain.rfind(',') + 1))) : request.peer);
    return counts_[counts_.size() < most_clients || counts_.contains(client) ? client : ""];
}

void AttemptLimit::require_few(const HttpRequest& request) {
    const std::scoped_lock lock(mutex_);
    if (count_for(request) < most_a_minute) return;
    throw Refusal(429, {"too many wrong keys or codes have come from your address; try again in a minute",
                        "han llegado demasiadas claves o códigos erróneos desde tu dirección; vuelve en un minuto"})
        .retry_in(std::max<Moment>(minute_began_ + minute - present(), 1));
}

void AttemptLimit::count(const HttpRequest& request) {
    const std::scoped_lock lock(mutex_);
    ++count_for(request);
}

}  // namespace arbitro::arena
