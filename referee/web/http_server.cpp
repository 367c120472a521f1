#include "referee/web/http_server.hpp"

#include <fmt/chrono.h>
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

#include "base/thread_pool.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"

// NOLINTBEGIN(clang-analyzer-core.NullDereference): the analyser does not see how a coroutine's frame is made.
namespace arbitro {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::awaitable, asio::use_awaitable, asio::ip::tcp;
using Time = std::chrono::steady_clock::time_point;
using Head = http::response<http::empty_body>;
using Parser = http::request_parser<http::empty_body>;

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

HttpRequest request_for(const Parser& parser, std::string peer) {
    const http::request<http::empty_body>& asked = parser.get();
    HttpRequest request{.post = asked.method() == http::verb::post,
                        .body_bytes = parser.content_length().value_or(0),
                        .peer = std::move(peer),
                        .authorization = std::string(asked[http::field::authorization]),
                        .accept_language = std::string(asked[http::field::accept_language])};
    for (auto [field, end] = asked.equal_range("X-Forwarded-For"); field != end; ++field)
        request.forwarded_for = std::string(field->value());
    return request;
}

/// Ends a socket's input when the time is up. Beast's own timeout would close it before the client could be told.
class InputDeadline {
public:
    InputDeadline(tcp::socket& socket, std::chrono::seconds time)
        : waiting_(std::make_shared<tcp::socket*>(&socket)), timer_(socket.get_executor(), time) {
        timer_.async_wait([weak = std::weak_ptr(waiting_)](boost::system::error_code error) {
            if (const auto late = weak.lock(); late && !error) (*late)->shutdown(tcp::socket::shutdown_receive, error);
        });
    }

    bool passed() const { return timer_.expiry() <= std::chrono::steady_clock::now(); }

private:
    std::shared_ptr<tcp::socket*> waiting_;
    asio::steady_timer timer_;
};

struct Connection {
    boost::beast::tcp_stream stream;
    /// Since when the client has kept the server waiting; Time::max() if it does not.
    Time waiting_since = std::chrono::steady_clock::now();
    std::string unread;
    std::uint64_t body_left = 0;  ///< Of the request in hand.

    template <typename Write>
    awaitable<void> in_time(Write write) {
        waiting_since = std::chrono::steady_clock::now();
        stream.expires_after(http_limits::piece_time);
        co_await std::move(write);
        waiting_since = Time::max();
    }

    awaitable<void> send(Head& head) {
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

    /// False at the end of its input.
    awaitable<bool> read_more() {
        boost::system::error_code error;
        const std::size_t old = unread.size();
        unread.resize(old + (16 << 10));
        const std::size_t size = co_await stream.socket().async_read_some(asio::buffer(unread) + old,
                                                                          asio::redirect_error(use_awaitable, error));
        unread.resize(old + size);
        co_return !error;
    }

    /// Returns the status of a refusal, if the body does not all come.
    awaitable<std::optional<http::status>> read_body(const std::function<void(std::string_view)>& take) {
        while (body_left > 0) {
            waiting_since = std::chrono::steady_clock::now();
            const InputDeadline deadline(stream.socket(), http_limits::piece_time);
            for (std::size_t piece = 0; piece < http_limits::piece_bytes && body_left > 0;) {
                bool open = true;
                if (unread.empty()) open = co_await read_more();
                if (deadline.passed()) co_return http::status::request_timeout;
                if (!open) co_return http::status::bad_request;
                const std::size_t size = std::min<std::uint64_t>(unread.size(), body_left);
                take(std::string_view(unread).substr(0, size));
                unread.erase(0, size);
                body_left -= size;
                piece += size;
            }
        }
        waiting_since = Time::max();
        co_return std::nullopt;
    }

    /// Closing a socket with input unread resets it, and the client may lose the reply.
    awaitable<void> drain() {
        waiting_since = std::chrono::steady_clock::now();
        stream.socket().shutdown(tcp::socket::shutdown_send);
        const InputDeadline deadline(stream.socket(), http_limits::longest_drain);
        for (bool open = true; open && !deadline.passed(); unread.clear()) open = co_await read_more();
    }
};

}  // namespace

class HttpServer::Service {
public:
    HttpOptions options;
    asio::io_context sockets;
    asio::io_context slow_work;
    asio::io_context intake;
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
    /// False if it is full of clients who are all being served.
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

    // An exception, as when a client leaves or a download fails half way, closes the connection.
    awaitable<void> converse(tcp::socket socket, const Handler& handler) {
        const std::string peer = socket.remote_endpoint().address().to_string();
        const auto connection = std::make_shared<Connection>(Connection{boost::beast::tcp_stream(std::move(socket))});
        const bool has_room = make_room();
        if (has_room) connections_.push_back(connection);
        for (bool open = true; open;) {
            Parser parser;
            std::optional<http::status> refusal = http::status::service_unavailable;
            if (has_room) refusal = co_await read_head(*connection, parser);
            HttpRequest request = parser.is_header_done() ? request_for(parser, peer) : HttpRequest();
            if (!refusal && !request.aim_at(parser.get().target())) refusal = http::status::bad_request;
            connection->body_left = parser.is_header_done() && parser.chunked() ? 1 : request.body_bytes;
            HttpReply reply;
            if (refusal) reply = refusal_of(request, *refusal);
            if (!refusal) reply = co_await reply_to(*connection, parser, request, handler);
            Head head(http::status::ok, refusal ? 11 : parser.get().version());
            head.keep_alive(!refusal && connection->body_left == 0 && parser.get().keep_alive());
            head.set(http::field::content_type, media_type(request.path));
            co_await send(*connection, head, reply, parser.get().method() == http::verb::head);
            open = head.keep_alive();
        }
        if (connection->body_left > 0) co_await connection->drain();
    }

    // Beast's own limit is on each part of a header as it arrives.
    awaitable<std::optional<http::status>> read_head(Connection& connection, Parser& parser) const {
        std::string& unread = connection.unread;
        parser.header_limit(http_limits::request_bytes);
        parser.body_limit(std::numeric_limits<std::uint64_t>::max());
        connection.waiting_since = std::chrono::steady_clock::now();
        const InputDeadline deadline(connection.stream.socket(), http_limits::request_time);
        boost::system::error_code error;
        const std::size_t size = co_await asio::async_read_until(
            connection.stream.socket(), asio::dynamic_buffer(unread, http_limits::request_bytes), "\r\n\r\n",
            asio::redirect_error(use_awaitable, error));
        connection.waiting_since = Time::max();
        if (error == asio::error::not_found) co_return http::status::request_header_fields_too_large;
        if (error && unread.empty()) throw boost::system::system_error(error);
        if (error) co_return http::status::request_timeout;
        unread.erase(0, parser.put(asio::buffer(unread, size), error));
        if (error) co_return http::status::bad_request;
        const http::verb method = parser.get().method();
        if (method == http::verb::post && options.takes_posts)
            co_return parser.chunked() ? std::optional(http::status::length_required) : std::nullopt;
        if (method != http::verb::get && method != http::verb::head) co_return http::status::method_not_allowed;
        co_return parser.is_done() ? std::nullopt : std::optional(http::status::bad_request);
    }

    HttpReply refusal_of(const HttpRequest& request, http::status status) const {
        const int number = static_cast<int>(status);
        HttpReply reply = options.explain ? options.explain(request, number) : HttpReply{.status = number};
        if (status == http::status::method_not_allowed)
            reply.headers.emplace_back("Allow", options.takes_posts ? "GET, HEAD, POST" : "GET, HEAD");
        return reply;
    }

    template <typename Result>
    static awaitable<Result> apart(asio::io_context& threads, const std::function<Result()>& work) {
        const auto call = [&]() -> awaitable<Result> { co_return work(); };
        co_return co_await asio::co_spawn(threads, call(), use_awaitable);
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

    awaitable<HttpReply> reply_to(Connection& connection, const Parser& parser, const HttpRequest& request,
                                  const Handler& handler) {
        HttpReply reply;
        try {
            for (bool held = false;; held = true) {
                reply = handler(request);
                while (const auto make = reply.later) reply = co_await apart(slow_work, make);
                if (!reply.hold || held) break;
                co_await hold();
            }
            if (!reply.taken) co_return reply;
            if (boost::beast::iequals(parser.get()[http::field::expect], "100-continue"))
                co_await connection.send("HTTP/1.1 100 Continue\r\n\r\n", false);
            const std::optional<http::status> refusal = co_await connection.read_body(reply.take);
            if (refusal) co_return refusal_of(request, *refusal);
            co_return co_await apart(intake, reply.taken);
        } catch (const std::exception&) {  // Its text may hold a path.
            co_return refusal_of(request, http::status::service_unavailable);
        }
    }

    awaitable<void> send(Connection& connection, Head& head, const HttpReply& reply, bool head_only) {
        head.result(reply.status != 0 ? reply.status : reply.body || reply.pieces ? 200 : 404);
        head.set(http::field::date, fmt::format("{:%a, %d %b %Y %T} GMT", fmt::gmtime(std::time(nullptr))));
        head.set(http::field::cache_control, "no-store");
        head.set("X-Content-Type-Options", "nosniff");
        for (const auto& [name, value] : options.headers) head.set(name, value);
        for (const auto& [name, value] : reply.headers) head.set(name, value);
        const bool chunked = reply.pieces && head.version() >= 11;
        if (reply.pieces && !chunked) head.keep_alive(false);
        head.chunked(chunked);
        if (!reply.pieces) head.content_length(reply.body ? reply.body->size() : 0);
        co_await connection.send(head);
        if (head_only) co_return;

        if (reply.body) co_await connection.send(*reply.body, false);
        while (reply.pieces) {
            const std::optional<std::string> piece = co_await apart(slow_work, reply.pieces);
            if (!piece) break;
            co_await connection.send(*piece, chunked);
        }
        if (chunked) co_await connection.send("0\r\n\r\n", false);
    }

    std::list<std::weak_ptr<Connection>> connections_;
};

HttpServer::HttpServer(const std::string& host, int port, HttpOptions options) : service_(std::make_unique<Service>()) {
    service_->options = std::move(options);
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
    const std::array busy{asio::make_work_guard(service_->slow_work), asio::make_work_guard(service_->intake)};
    ThreadPool pool(stop);
    const std::stop_callback on_stop(pool.token(), [&] {
        service_->sockets.stop();
        service_->slow_work.stop();
        service_->intake.stop();
    });
    while (pool.size() < service_->options.threads) pool.start([&] { service_->slow_work.run(); });
    if (service_->options.takes_posts) pool.start([&] { service_->intake.run(); });
    asio::co_spawn(service_->sockets, service_->accept(handler),
                   [](const std::exception_ptr& failure) { std::rethrow_exception(failure); });
    pool.run(1, [&] { service_->sockets.run(); });
}

}  // namespace arbitro
// NOLINTEND(clang-analyzer-core.NullDereference)
