#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "results/files.hpp"

namespace arbitro {

namespace http_limits {
inline constexpr std::size_t request_bytes = 16 << 10;
/// For a whole request to arrive, however it trickles.
inline constexpr std::chrono::seconds request_time{5};
/// How far a reader may fall behind `least_bytes_per_second`.
inline constexpr std::chrono::seconds reading_grace{10};
inline constexpr std::int64_t least_bytes_per_second = 16 << 10;
/// At this many, a newcomer takes the place of whoever has kept the server waiting longest. It keeps descriptors
/// below 1024, past which cpp-httplib refuses them.
inline constexpr std::size_t connections = 900;
}  // namespace http_limits

struct HttpRequest {
    std::string path;
    std::string after;  ///< The parameter of that name.
};

/// With neither a body nor pieces, it is "not found".
struct HttpReply {
    std::shared_ptr<const std::string> body;
    /// For a body too large to hold: gives the next piece, and nothing at the end.
    std::function<std::optional<std::string>()> pieces;
};

/// Answers GET and HEAD. Each connection has a thread of its own, so a slow one delays nobody else.
class HttpServer {
public:
    using Handler = std::function<HttpReply(const HttpRequest&)>;

    /// Listens at once. Port 0 is any free one. Throws InputError.
    HttpServer(const std::string& host, int port);

    /// "http://127.0.0.1:8048/"
    const std::string& url() const { return url_; }

    /// Until a stop is requested. `on_stop` must release any handler that is waiting.
    void run(const Handler& handler, const std::function<void()>& on_stop);

private:
    Fd listener_;
    std::string url_;
};

}  // namespace arbitro
