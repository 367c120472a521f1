// cpp-httplib parses requests and frames replies. The sockets are kept here, since its own loop bounds neither the
// size of a request nor its time, and a few idle connections fill its pool of threads.

#include "referee/spectators/http_server.hpp"

#include <fmt/core.h>
#include <httplib.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <list>
#include <thread>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "referee/seats/interruption.hpp"
#include "referee/spectators/http_connection.hpp"

namespace arbitro {
namespace {

/// One request that has arrived whole, and the way back. Versions of the library differ in which of these methods
/// they declare, so the later ones are not marked as overrides.
class Exchange : public httplib::Stream {
public:
    Exchange(HttpConnection& connection, std::string_view request) : connection_(connection), request_(request) {}

    bool is_readable() const override { return true; }
    ssize_t read(char* bytes, std::size_t size) override {
        size = request_.copy(bytes, size);
        request_.remove_prefix(size);
        return static_cast<ssize_t>(size);
    }
    ssize_t write(const char* bytes, std::size_t size) override {
        return connection_.send({bytes, size}) ? static_cast<ssize_t>(size) : -1;
    }
    void get_remote_ip_and_port(std::string&, int&) const override {}
    void get_local_ip_and_port(std::string&, int&) const override {}
    socket_t socket() const override { return connection_.socket(); }

    // NOLINTBEGIN(modernize-use-override)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Winconsistent-missing-override"
    bool is_writable() const {
        return true;
    }
    bool wait_readable() const {
        return true;
    }
    bool wait_writable() const {
        return true;
    }
    time_t duration() const {
        return 0;
    }
#pragma GCC diagnostic pop
    // NOLINTEND(modernize-use-override)

private:
    HttpConnection& connection_;
    std::string_view request_;
};

std::string media_type(const std::string& path) {
    static const std::map<std::string, std::string> types{
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".jsonl", "application/jsonl"},
        {".png", "image/png"},
        {".ics", "text/calendar; charset=utf-8"},
        {".svg", "image/svg+xml"},
    };
    const auto found = types.find(Path(path).extension());
    return found == types.end() ? "text/html; charset=utf-8" : found->second;
}

void fill_response(const HttpReply& reply, const std::string& type, httplib::Response& response) {
    response.status = reply.body || reply.pieces ? 200 : 404;
    if (reply.pieces) {
        response.set_chunked_content_provider(type, [next = reply.pieces](std::size_t, httplib::DataSink& sink) {
            const std::optional<std::string> piece = next();
            if (!piece) sink.done();
            return !piece || piece->empty() || sink.write(piece->data(), piece->size());
        });
    } else if (reply.body && !reply.body->empty()) {
        response.set_content_provider(reply.body->size(), type,
                                      [body = reply.body](std::size_t at, std::size_t size, httplib::DataSink& sink) {
                                          return sink.write(body->data() + at, size);
                                      });
    }
}

class Responder : public httplib::Server {
public:
    Responder(int listener, const HttpServer::Handler& handler) {
        svr_sock_ = listener;  // Without one it takes itself to be stopping, and cuts replies short.
        set_keep_alive_max_count(1'000'000);
        set_default_headers({{"Cache-Control", "no-store"}, {"X-Content-Type-Options", "nosniff"}});
        set_pre_routing_handler([&handler](const httplib::Request& request, httplib::Response& response) {
            if (request.method == "GET" || request.method == "HEAD") {
                fill_response(handler({request.path, request.get_param_value("after")}), media_type(request.path),
                              response);
            } else {
                response.status = 405;
                response.set_header("Allow", "GET, HEAD");
            }
            return HandlerResponse::Handled;
        });
        // By default the exception's text, which may hold a path, would go to the spectator.
        set_exception_handler([](const auto&, httplib::Response& response, const auto&) { response.status = 503; });
    }

    void converse(HttpConnection& connection) {
        while (const std::optional<std::string> request = connection.read_request()) {
            Exchange exchange(connection, *request);
            bool closed = !request->starts_with("GET ") && !request->starts_with("HEAD ");
            if (!answer(*this, exchange, closed) || closed) return;
        }
    }

private:
    template <typename Self>
    static bool answer(Self& self, Exchange& exchange, bool& closed) {
        // Ranges and compression would let a short request ask for much work.
        const auto simplify = [](httplib::Request& request) {
            request.ranges.clear();
            request.headers.erase("Accept-Encoding");
        };
        if constexpr (requires { self.process_request(exchange, closed, closed, simplify); }) {
            return self.process_request(exchange, closed, closed, simplify);
        } else {
            return self.process_request(exchange, "", 0, "", 0, closed, closed, simplify);
        }
    }
};

struct Spectator {
    explicit Spectator(Fd socket) : connection(std::move(socket)) {}

    HttpConnection connection;
    std::atomic<bool> gone = false;
    std::jthread thread;
};

/// False if it is full of spectators who are all being served.
bool make_room(std::list<Spectator>& spectators) {
    if (spectators.size() < http_limits::connections) return true;
    const auto waiting = [](const Spectator& spectator) { return spectator.connection.waiting_since(); };
    const auto slowest = std::ranges::min_element(spectators, {}, waiting);
    if (waiting(*slowest) == HttpConnection::Time::max()) return false;
    slowest->connection.hang_up();
    return true;
}

void admit(Fd socket, std::list<Spectator>& spectators, Responder& responder) {
    const int on = 1;
    ::setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    if (!make_room(spectators)) return HttpConnection(std::move(socket)).refuse("503 Service Unavailable");
    Spectator& spectator = spectators.emplace_back(std::move(socket));
    try {
        spectator.thread = std::jthread([&] {
            try {
                responder.converse(spectator.connection);
            } catch (const std::exception&) {
                // A download failed half way. Hanging up tells the spectator so.
                spectator.connection.hang_up();
            }
            ::shutdown(spectator.connection.socket(), SHUT_WR);
            spectator.gone = true;
        });
    } catch (const std::system_error&) {
        spectators.pop_back();
    }
}

}  // namespace

HttpServer::HttpServer(const std::string& host, int port) {
    const addrinfo wanted{.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (::getaddrinfo(host == "localhost" ? "127.0.0.1" : host.c_str(), std::to_string(port).c_str(), &wanted,
                      &found) != 0) {
        throw InputError("--host: " + quote(host) + " is not an IP address, such as 127.0.0.1 or 0.0.0.0");
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> address(found, ::freeaddrinfo);
    listener_ = Fd(::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    const int on = 1;
    if (!listener_ || ::setsockopt(listener_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        ::bind(listener_.get(), address->ai_addr, address->ai_addrlen) != 0 ||
        ::listen(listener_.get(), SOMAXCONN) != 0 ||
        ::getsockname(listener_.get(), address->ai_addr, &address->ai_addrlen) != 0) {
        const int error = errno;
        const std::string action = fmt::format("listen on {}, port {}", printable(host), port);
        if (is_shortage(error)) fail_system(action, error);
        throw InputError(fmt::format("cannot {}: {}; try another {}", action, std::generic_category().message(error),
                                     error == EADDRINUSE || error == EACCES ? "--port" : "--host"));
    }
    std::array<char, NI_MAXSERV> chosen{};
    ::getnameinfo(address->ai_addr, address->ai_addrlen, nullptr, 0, chosen.data(), chosen.size(), NI_NUMERICSERV);
    url_ = fmt::format("http://{}:{}/", address->ai_family == AF_INET6 ? "[" + host + "]" : host, chosen.data());
}

void HttpServer::run(const Handler& handler, const std::function<void()>& on_stop) {
    Responder responder(listener_.get(), handler);
    std::list<Spectator> spectators;
    while (!stop_requested()) {
        std::array<pollfd, 2> watched{{{.fd = listener_.get(), .events = POLLIN}, {.fd = stop_fd(), .events = POLLIN}}};
        ::poll(watched.data(), watched.size(), 1000);
        spectators.remove_if([](const Spectator& spectator) { return spectator.gone.load(); });
        if (Fd socket{::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)}) {
            admit(std::move(socket), spectators, responder);
        } else if (errno != EAGAIN && is_shortage(errno)) {
            std::this_thread::sleep_for(std::chrono::milliseconds(50));
        }
    }
    on_stop();
    for (Spectator& spectator : spectators) spectator.connection.hang_up();
}

}  // namespace arbitro
