#pragma once

#include <map>
#include <mutex>

#include "referee/arena/settings.hpp"
#include "referee/web/http_server.hpp"

namespace arbitro::arena {

/// Counts each client's wrong attempts at a key or a code, a minute at a time. For any thread.
class AttemptLimit {
public:
    static constexpr int most_a_minute = 10;

    /// Behind a proxy on this machine, the client is the one that the proxy names.
    explicit AttemptLimit(bool behind_proxy) : behind_proxy_(behind_proxy) {}

    /// Throws Refusal if the client has had too many.
    void require_few(const HttpRequest& request);
    void count(const HttpRequest& request);

private:
    /// With the mutex.
    int& count_for(const HttpRequest& request);

    bool behind_proxy_;
    std::mutex mutex_;
    Moment minute_began_ = 0;
    std::map<std::string, int> counts_;
};

}  // namespace arbitro::arena
