#pragma once

// How work that may take long is told to stop, and says how it goes. Only the command line prints.

#include <exception>
#include <functional>
#include <memory>
#include <stop_token>
#include <string_view>

#include "base/console.hpp"
#include "base/files.hpp"
#include "base/units.hpp"

namespace arbitro {

/// Any thread may call it. This one ignores all that it is told, and has no console.
class Observer {
public:
    virtual ~Observer() = default;

    virtual void note(std::string_view /*text*/) {}
    /// A note that is worth showing only the first time that it is made.
    virtual void note_once(std::string_view text) { note(text); }
    /// `share` is from 0 to 1.
    virtual void progress(double /*share*/, std::string_view /*text*/) {}
    /// For the operator of a `console` entrant. Throws InputError if there is nobody to ask.
    virtual std::unique_ptr<Console> open_console(const std::stop_token& stop);
};

/// Unwinds work that was asked to stop.
struct Interrupted : std::exception {
    const char* what() const noexcept override { return "interrupted"; }
};

struct Context {
    std::stop_token stop;
    Observer& observer;
};

void throw_if_stopped(const std::stop_token& stop);
/// Throws Interrupted as soon as a stop is requested.
void sleep_for(Duration time, const std::stop_token& stop);

/// A descriptor that can be read once a stop is requested, to poll beside others.
class StopDescriptor {
public:
    explicit StopDescriptor(const std::stop_token& stop);

    int get() const { return event_.get(); }

private:
    Fd event_;
    std::stop_callback<std::function<void()>> on_stop_;
};

}  // namespace arbitro
