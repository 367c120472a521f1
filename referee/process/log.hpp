#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace arbitro {

/// The first and the last of a stream of any length.
class StreamEnds {
public:
    explicit StreamEnds(std::size_t each_end) : each_end_(each_end) {}

    void append(std::string_view bytes);
    /// With a line that says how much was left out between the ends.
    std::string text() const;

private:
    std::size_t each_end_;
    std::size_t total_ = 0;
    std::string head_;
    std::string tail_;
};

/// A bot's standard error and remarks, over all its processes in one match. The background thread empties the pipe,
/// so a bot never blocks on it.
class Log {
public:
    static constexpr std::size_t kept_at_each_end = 64 << 10;

    static std::shared_ptr<Log> open();

    /// The pipe's end for a process's standard error.
    int sink() const { return sink_.get(); }
    /// Lines that start with one of these are not kept, and neither is the `prefix` of any path.
    void leave_out(std::vector<std::string_view> echoes, std::string prefix);
    void add_line(std::string_view line);
    /// The line will stand before whatever is written next, if anything is before the next section starts.
    void start_section(std::string heading);
    /// No further process will get the sink.
    void close_sink() { sink_ = Fd(); }

    /// All that has been written so far, raw.
    std::string text();
    /// The sink is closed, and so is every process's copy.
    bool complete();

private:
    bool drain();
    std::string without_echoes(std::string_view bytes) const;
    void append(std::string_view bytes);

    Fd source_;
    Fd sink_;
    std::mutex mutex_;
    StreamEnds kept_{kept_at_each_end};
    std::vector<std::string_view> echoes_;
    std::string prefix_;
    std::string heading_;
    bool line_open_ = false;
    bool complete_ = false;
};

}  // namespace arbitro
