#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "results/files.hpp"

namespace arbitro {

/// A spectator's socket, held to the limits of http_server.hpp.
class HttpConnection {
public:
    using Time = std::chrono::steady_clock::time_point;

    explicit HttpConnection(Fd socket) : socket_(std::move(socket)) {}

    int socket() const { return socket_.get(); }

    /// The next request, as far as its blank line. Nothing if the spectator left or passed a limit.
    std::optional<std::string> read_request();
    /// False if the spectator left or fell behind.
    bool send(std::string_view bytes);
    /// Answers with a bare status, such as "503 Service Unavailable", after which the connection must be closed.
    void refuse(std::string_view status);

    /// Since when the spectator has kept the server waiting; Time::max() if it does not. For any thread.
    Time waiting_since() const { return waiting_since_; }
    /// Makes every wait fail. For any thread.
    void hang_up();

private:
    bool wait_for(short event, Time deadline);

    Fd socket_;
    std::string unread_;
    std::optional<Time> send_deadline_;
    std::atomic<Time> waiting_since_ = std::chrono::steady_clock::now();
};

}  // namespace arbitro
