#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace arbitro {

/// Whether a descriptor is a terminal that may be given colour: NO_COLOR is not set, and TERM is not "dumb".
bool wants_colour(int fd);

/// Writes a result to standard output. A failure, such as a full disk, is a MachineError; a closed pipe is not one.
void print_result(std::string_view text);
/// A line on standard error, after "arbitro: ".
void print_note(std::string_view text);

/// One line on standard error that is redrawn in place. Anywhere but on a terminal it shows nothing.
class ProgressBar {
public:
    explicit ProgressBar(bool wanted = true);
    ProgressBar(const ProgressBar&) = delete;
    ~ProgressBar() { clear(); }

    /// `share` is from 0 to 1. Cheap to call often: it redraws ten times a second at most.
    void show(double share, std::string_view text);
    void clear();

private:
    bool enabled_;
    std::size_t on_screen_ = 0;  ///< Columns.
    std::chrono::steady_clock::time_point drawn_;
};

}  // namespace arbitro
