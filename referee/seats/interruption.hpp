#pragma once

// One switch that stops all play: thrown by a signal, or by the referee itself when it has seen enough.

#include <exception>

namespace arbitro {

/// Unwinds whatever was waiting when the switch was thrown.
struct Interrupted : std::exception {
    const char* what() const noexcept override { return "interrupted"; }
};

/// From now on SIGINT, SIGTERM and SIGHUP throw the switch instead of ending the process. A later one ends it.
void catch_signals();
/// The signal that was caught, or 0.
int caught_signal();

void request_stop();
/// Allows play again after request_stop(), unless a signal was caught.
void clear_stop();
bool stop_requested();
void throw_if_stopped();
/// Readable while a stop is requested: add it to every poll.
int stop_fd();

}  // namespace arbitro
