#pragma once

#include <sys/ioctl.h>

#include <mutex>
#include <set>
#include <string>

#include "base/context.hpp"

namespace arbitro {

/// Whether a descriptor is a terminal that may be given colour: NO_COLOR is not set, and TERM is not "dumb".
bool wants_colour(int fd);

/// 80 by 24 if it is not a terminal.
winsize window_of(int fd);

/// Writes a result to standard output. A failure, such as a full disk, is a MachineError; a closed pipe is not one.
void print_result(std::string_view text);
/// A line on standard error, after "arbitro: ".
void print_note(std::string_view text);

/// Erases the line of progress. Printing a result or a note does so too.
void clear_progress();
/// From now on, no progress is shown.
void hide_progress();

/// Shows notes on standard error and, if that is a terminal, progress as one line that is redrawn in place.
class TerminalObserver final : public Observer {
public:
    ~TerminalObserver() override { clear_progress(); }

    void note(std::string_view text) override { print_note(text); }
    void note_once(std::string_view text) override;
    /// Adds the time left, by the pace since the share last went back. Cheap to call often: it redraws ten times a
    /// second at most.
    void progress(double share, std::string_view text) override;
    std::unique_ptr<Console> open_console(const std::stop_token& stop) override;

private:
    std::mutex mutex_;
    std::set<std::string> noted_;
};

}  // namespace arbitro
