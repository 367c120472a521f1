#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/context.hpp"

namespace arbitro {

inline constexpr int default_port = 8048;

namespace http_limits {
inline constexpr std::size_t request_bytes = 16 << 10;
/// For a request's whole header to arrive, however it trickles.
inline constexpr std::chrono::seconds request_time{5};
/// Each `piece_bytes` of a body, sent or received, must pass within `piece_time`: 16 KiB a second.
inline constexpr std::size_t piece_bytes = 160 << 10;
inline constexpr std::chrono::seconds piece_time{10};
/// How long the rest of a refused body is read and dropped, since many clients read no answer until it is all sent.
inline constexpr std::chrono::seconds longest_drain{30};
/// How long a request for news is held when there is none.
inline constexpr std::chrono::seconds longest_hold{10};
/// At this many, a newcomer takes the place of whoever has kept the server waiting longest. It keeps descriptors
/// below 1024, the usual limit.
inline constexpr std::size_t connections = 900;
}  // namespace http_limits

struct HttpRequest {
    std::string path;  ///< Decoded, as are the parameters.
    std::map<std::string, std::string> parameters;
    bool post = false;
    std::uint64_t body_bytes = 0;  ///< As announced. None of it has been read.
    std::string peer;              ///< Its IP address.
    std::string authorization;
    std::string accept_language;
    std::string forwarded_for;

    /// Takes `path` and `parameters` from a request's target. False if an escape in it is wrong.
    bool aim_at(std::string_view target);
    /// Empty if there is none.
    std::string parameter(const std::string& name) const;
};

using HttpHeaders = std::vector<std::pair<std::string, std::string>>;

/// With no status, body or pieces, it is "not found".
struct HttpReply {
    std::shared_ptr<const std::string> body;
    /// For a body too large to hold: gives the next piece, and nothing at the end.
    std::function<std::optional<std::string>()> pieces;
    /// For a reply that takes time to make. Like `pieces`, it is called on a thread apart, and delays only its like.
    std::function<HttpReply()> later;
    /// There is no news: the handler is asked once more after HttpServer::wake(), or after the longest hold.
    bool hold = false;
    /// The request's body is wanted: `take` gets each piece, and must not block. If all of it comes, `taken` gives the
    /// real reply. Calls of `taken` have one thread to themselves.
    std::function<void(std::string_view)> take;
    std::function<HttpReply()> taken;
    int status = 0;
    HttpHeaders headers;  ///< The Content-Type is otherwise that of the path's extension.
};

struct HttpOptions {
    bool takes_posts = false;
    int threads = 1;      ///< For `later` and `pieces`.
    HttpHeaders headers;  ///< Of every reply.
    /// Words a refusal of the server's own, such as 408. The request is empty if it could not be read.
    std::function<HttpReply(const HttpRequest&, int status)> explain;
};

/// One thread serves every connection, so the handler must not block.
class HttpServer {
public:
    using Handler = std::function<HttpReply(const HttpRequest&)>;

    /// Listens at once. Port 0 is any free one. Throws InputError.
    HttpServer(const std::string& host, int port, HttpOptions options = {});
    ~HttpServer();

    /// "http://127.0.0.1:8048/"
    std::string url() const;
    /// Until a stop is requested.
    void run(const Handler& handler, const std::stop_token& stop);
    /// Ends every hold. For any thread.
    void wake();

private:
    class Service;
    std::unique_ptr<Service> service_;
};

}  // namespace arbitro
