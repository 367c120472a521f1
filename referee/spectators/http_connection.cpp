#include "referee/spectators/http_connection.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <array>

#include "referee/spectators/http_server.hpp"

namespace arbitro {

std::optional<std::string> HttpConnection::read_request() {
    constexpr std::string_view blank_line = "\r\n\r\n";
    const Time begun = std::chrono::steady_clock::now();
    waiting_since_ = begun;
    send_deadline_.reset();
    std::size_t end = 0;
    while ((end = unread_.find(blank_line)) == std::string::npos) {
        if (unread_.size() >= http_limits::request_bytes) {
            refuse("431 Request Header Fields Too Large");
            return std::nullopt;
        }
        if (!wait_for(POLLIN, begun + http_limits::request_time)) {
            if (!unread_.empty()) refuse("408 Request Timeout");
            return std::nullopt;
        }
        std::array<char, http_limits::request_bytes> block;
        const ssize_t count = ::recv(socket(), block.data(), block.size() - unread_.size(), MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) return std::nullopt;
        if (count > 0) unread_.append(block.data(), count);
    }
    waiting_since_ = Time::max();
    std::string request = unread_.substr(0, end + blank_line.size());
    unread_.erase(0, request.size());
    return request;
}

bool HttpConnection::send(std::string_view bytes) {
    const auto furthest = [] { return std::chrono::steady_clock::now() + http_limits::reading_grace; };
    if (!send_deadline_) send_deadline_ = furthest();
    while (!bytes.empty()) {
        const ssize_t count = ::send(socket(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count >= 0) {
            bytes.remove_prefix(count);
            const std::chrono::microseconds earned(count * 1'000'000 / http_limits::least_bytes_per_second);
            send_deadline_ = std::min(*send_deadline_ + earned, furthest());
            continue;
        }
        if (errno != EAGAIN && errno != EINTR) return false;
        waiting_since_ = std::chrono::steady_clock::now();
        if (!wait_for(POLLOUT, *send_deadline_)) return false;
        waiting_since_ = Time::max();
    }
    return true;
}

void HttpConnection::refuse(std::string_view status) {
    send("HTTP/1.1 " + std::string(status) + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
}

void HttpConnection::hang_up() {
    waiting_since_ = Time::max();
    ::shutdown(socket(), SHUT_RDWR);
}

bool HttpConnection::wait_for(short event, Time deadline) {
    for (;;) {
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
        if (left.count() <= 0) return false;
        pollfd watched{.fd = socket(), .events = event};
        const int ready = ::poll(&watched, 1, static_cast<int>(left.count()));
        if (ready >= 0 || errno != EINTR) return ready > 0;
    }
}

}  // namespace arbitro
