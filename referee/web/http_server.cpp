#include "referee/web/http_server.hpp"

#include <fmt/core.h>

#include <boost/asio/bind_cancellation_slot.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http.hpp>
#include <list>
#include <map>

#include "base/thread_pool.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::awaitable, asio::use_awaitable, asio::ip::tcp;
using Time = std::chrono::steady_clock::time_point;
using Head = http::response<http::empty_body>;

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

HttpRequest request_for(const std::string& target) {
    const std::size_t query = std::min(target.find('?'), target.size());
    const std::size_t name = std::min(target.find("?after=", query), target.find("&after=", query));
    const std::string after = name == std::string::npos ? "" : target.substr(target.find('=', name) + 1);
    return {target.substr(0, query), after.substr(0, after.find('&'))};
}

struct Connection {
    boost::beast::tcp_stream stream;
    /// Since when the spectator has kept the server waiting; Time::max() if it does not.
    Time waiting_since = std::chrono::steady_clock::now();

    template <typename Write>
    awaitable<void> in_time(Write write) {
        waiting_since = std::chrono::steady_clock::now();
        stream.expires_after(http_limits::piece_time);
        co_await std::move(write);
        waiting_since = Time::max();
    }

    awaitable<void> send(Head& head) {
        head.set(http::field::cache_control, "no-store");
        head.set("X-Content-Type-Options", "nosniff");
        http::response_serializer<http::empty_body> serializer(head);
        co_await in_time(http::async_write_header(stream, serializer, use_awaitable));
    }

    awaitable<void> send(std::string_view bytes, bool chunked) {
        for (std::size_t at = 0; at < bytes.size(); at += http_limits::piece_bytes) {
            const auto piece = asio::buffer(bytes.substr(at), http_limits::piece_bytes);
            if (chunked) co_await in_time(asio::async_write(stream, http::make_chunk(piece), use_awaitable));
            if (!chunked) co_await in_time(asio::async_write(stream, piece, use_awaitable));
        }
    }

    /// The connection's last reply.
    awaitable<void> refuse(http::status status) {
        Head head(status, 11);
        if (status == http::status::method_not_allowed) head.set(http::field::allow, "GET, HEAD");
        head.keep_alive(false);
        head.content_length(0);
        co_await send(head);
    }
};

}  // namespace

class HttpServer::Service {
public:
    asio::io_context sockets;
    asio::io_context slow_work;
    tcp::acceptor acceptor{sockets};
    asio::steady_timer news{sockets, Time::max()};  ///< Never expires: a wake cancels the waits on it.

    awaitable<void> accept(const Handler& handler) {
        for (boost::system::error_code error;;) {
            tcp::socket socket = co_await acceptor.async_accept(asio::redirect_error(use_awaitable, error));
            if (!error) socket.set_option(tcp::no_delay(true), error);
            if (!error) asio::co_spawn(sockets, converse(std::move(socket), handler), asio::detached);
            asio::steady_timer pause(sockets, Milliseconds(error ? 50 : 0));  // Descriptors may have run out.
            co_await pause.async_wait(use_awaitable);
        }
    }

private:
    /// False if it is full of spectators who are all being served.
    bool make_room() {
        std::erase_if(connections_, [](const auto& connection) { return connection.expired(); });
        if (connections_.size() < http_limits::connections) return true;
        const auto slowest =
            std::ranges::min_element(connections_, {}, [](const auto& one) { return one.lock()->waiting_since; });
        if (slowest->lock()->waiting_since == Time::max()) return false;
        slowest->lock()->stream.close();
        connections_.erase(slowest);
        return true;
    }

    // An exception, as when a spectator leaves or a download fails half way, closes the connection.
    awaitable<void> converse(tcp::socket socket, const Handler& handler) {
        const auto connection = std::make_shared<Connection>(Connection{boost::beast::tcp_stream(std::move(socket))});
        if (!make_room()) co_return co_await connection->refuse(http::status::service_unavailable);
        connections_.push_back(connection);
        std::string unread;
        for (bool open = true; open;) {
            http::request_parser<http::empty_body> parser;
            parser.header_limit(http_limits::request_bytes);
            connection->waiting_since = std::chrono::steady_clock::now();
            const std::optional<http::status> refusal = co_await read(connection->stream.socket(), unread, parser);
            connection->waiting_since = Time::max();
            if (refusal) co_return co_await connection->refuse(*refusal);
            open = co_await answer(*connection, parser.get(), handler);
        }
    }

    // Beast's own limit is on each part of a header as it arrives, and its timeout would close the socket before the
    // spectator could be told.
    awaitable<std::optional<http::status>> read(tcp::socket& socket, std::string& unread,
                                                http::request_parser<http::empty_body>& parser) {
        const auto waiting = std::make_shared<tcp::socket*>(&socket);
        asio::steady_timer deadline(sockets, http_limits::request_time);
        deadline.async_wait([weak = std::weak_ptr(waiting)](boost::system::error_code error) {
            if (const auto late = weak.lock(); late && !error) (*late)->shutdown(tcp::socket::shutdown_receive, error);
        });
        boost::system::error_code error;
        const std::size_t size =
            co_await asio::async_read_until(socket, asio::dynamic_buffer(unread, http_limits::request_bytes),
                                            "\r\n\r\n", asio::redirect_error(use_awaitable, error));
        if (error == asio::error::not_found) co_return http::status::request_header_fields_too_large;
        if (error && unread.empty()) throw boost::system::system_error(error);
        if (error) co_return http::status::request_timeout;
        unread.erase(0, parser.put(asio::buffer(unread, size), error));
        if (error) co_return http::status::bad_request;
        const http::verb method = parser.get().method();
        if (method != http::verb::get && method != http::verb::head) co_return http::status::method_not_allowed;
        co_return parser.is_done() ? std::nullopt : std::optional(http::status::bad_request);
    }

    template <typename Result>
    awaitable<Result> apart(const std::function<Result()>& work) {
        const auto call = [&]() -> awaitable<Result> { co_return work(); };
        co_return co_await asio::co_spawn(slow_work, call(), use_awaitable);
    }

    awaitable<void> hold() {
        asio::steady_timer limit(sockets, http_limits::longest_hold);
        const auto cancellation = std::make_shared<asio::cancellation_signal>();
        limit.async_wait([cancellation](boost::system::error_code error) {
            if (!error) cancellation->emit(asio::cancellation_type::all);
        });
        boost::system::error_code woken;
        co_await news.async_wait(
            asio::bind_cancellation_slot(cancellation->slot(), asio::redirect_error(use_awaitable, woken)));
        cancellation->slot().clear();
    }

    /// False if the connection ends with it.
    awaitable<bool> answer(Connection& connection, const http::request<http::empty_body>& asked,
                           const Handler& handler) {
        const HttpRequest request = request_for(std::string(asked.target()));
        HttpReply reply = handler(request);
        if (reply.hold) {
            co_await hold();
            reply = handler(request);
        }
        Head head(http::status::not_found, asked.version());
        try {
            if (const auto make = reply.later) reply = co_await apart(make);
            if (reply.body || reply.pieces) head.result(http::status::ok);
        } catch (const std::exception&) {  // Its text may hold a path.
            head.result(http::status::service_unavailable);
        }
        const bool chunked = reply.pieces && asked.version() >= 11;
        head.set(http::field::content_type, media_type(request.path));
        head.keep_alive(asked.keep_alive() && (chunked || !reply.pieces));
        head.chunked(chunked);
        if (!reply.pieces) head.content_length(reply.body ? reply.body->size() : 0);
        co_await connection.send(head);
        if (asked.method() == http::verb::head) co_return head.keep_alive();

        if (reply.body) co_await connection.send(*reply.body, false);
        while (reply.pieces) {
            const std::optional<std::string> piece = co_await apart(reply.pieces);
            if (!piece) break;
            co_await connection.send(*piece, chunked);
        }
        if (chunked) co_await connection.send("0\r\n\r\n", false);
        co_return head.keep_alive();
    }

    std::list<std::weak_ptr<Connection>> connections_;
};

HttpServer::HttpServer(const std::string& host, int port) : service_(std::make_unique<Service>()) {
    boost::system::error_code wrong;
    const auto address = asio::ip::make_address(host == "localhost" ? "127.0.0.1" : host, wrong);
    if (wrong) throw InputError("--host: " + quote(host) + " is not an IP address, such as 127.0.0.1 or 0.0.0.0");
    try {
        service_->acceptor = tcp::acceptor(service_->sockets, {address, static_cast<std::uint16_t>(port)});
    } catch (const boost::system::system_error& failure) {
        const int error = failure.code().value();
        const std::string action = fmt::format("listen on {}, port {}", printable(host), port);
        if (is_shortage(error)) fail_system(action, error);
        throw InputError(fmt::format("cannot {}: {}; try another {}", action, failure.code().message(),
                                     error == EADDRINUSE || error == EACCES ? "--port" : "--host"));
    }
}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
    const tcp::endpoint place = service_->acceptor.local_endpoint();
    const std::string host = place.address().to_string();
    return fmt::format("http://{}:{}/", place.address().is_v6() ? '[' + host + ']' : host, place.port());
}

void HttpServer::wake() {
    asio::post(service_->sockets, [this] { service_->news.cancel(); });
}

void HttpServer::run(const Handler& handler, const std::stop_token& stop) {
    const auto busy = asio::make_work_guard(service_->slow_work);
    ThreadPool pool(stop);
    const std::stop_callback on_stop(pool.token(), [&] {
        service_->sockets.stop();
        service_->slow_work.stop();
    });
    pool.start([&] { service_->slow_work.run(); });
    asio::co_spawn(service_->sockets, service_->accept(handler),
                   [](const std::exception_ptr& failure) { std::rethrow_exception(failure); });
    pool.run(1, [&] { service_->sockets.run(); });
}

}  // namespace arbitro
