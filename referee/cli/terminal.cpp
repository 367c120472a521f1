#include "referee/cli/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/table.hpp"
#include "base/unicode.hpp"
#include "protocol/text.hpp"
#include "referee/cli/console.hpp"

namespace arbitro {
namespace {

bool is_capable_terminal(int fd) {
    const char* term = std::getenv("TERM");
    return ::isatty(fd) == 1 && (term == nullptr || std::string_view(term) != "dumb");
}

/// Follows one stretch of work, such as a phase, from 0 to 1.
class Pace {
public:
    void note(double share, std::chrono::steady_clock::time_point now) {
        constexpr double jitter = 0.05;  // Threads report a little out of order.
        if (share < first_share_ || share < share_ - jitter) {
            first_share_ = share;
            began_ = now;
        }
        share_ = share;
        seconds_ = std::chrono::duration<double>(now - began_).count();
    }

    /// Empty until there is something to go by.
    std::string time_left() const {
        if (seconds_ < 1 || share_ <= first_share_ || share_ >= 1) return "";
        const double left = seconds_ * (1 - share_) / (share_ - first_share_);
        if (left < 90) return fmt::format(", {:.0f} s left", std::ceil(left));
        if (left < 90 * 60) return fmt::format(", {:.0f} min left", left / 60);
        return left < 48 * 3600 ? fmt::format(", {:.1f} h left", left / 3600)
                                : fmt::format(", {:.0f} days left", left / 86400);
    }

private:
    std::chrono::steady_clock::time_point began_;
    double first_share_ = 1;
    double share_ = 1;
    double seconds_ = 0;
};

struct ProgressLine {
    Pace pace;
    std::mutex mutex;
    bool enabled = is_capable_terminal(STDERR_FILENO);
    std::size_t columns_used = 0;
    std::chrono::steady_clock::time_point drawn;
} progress_line;

}  // namespace

bool wants_colour(int fd) {
    const char* refusal = std::getenv("NO_COLOR");
    return is_capable_terminal(fd) && (refusal == nullptr || *refusal == '\0');
}

winsize window_of(int fd) {
    winsize size{};
    if (::ioctl(fd, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return {.ws_row = 24, .ws_col = 80};
    return size;
}

void print_result(std::string_view text) {
    clear_progress();
    std::fflush(stdout);
    if (!write_all(STDOUT_FILENO, text) && errno != EPIPE) fail_system("write to standard output");
}

void print_note(std::string_view text) {
    clear_progress();
    write_all(STDERR_FILENO, "arbitro: " + printable_lines(text) + '\n');
}

void TerminalObserver::note_once(std::string_view text) {
    const std::scoped_lock lock(mutex_);
    if (noted_.emplace(text).second) note(text);
}

std::unique_ptr<Console> TerminalObserver::open_console(const std::stop_token& stop) {
    return make_console(stderr, stop);
}

void hide_progress() {
    progress_line.enabled = false;
}

// It is drawn and erased with spaces and carriage returns alone, so under NO_COLOR it holds no escape at all.
void TerminalObserver::progress(double share, std::string_view text) {
    const std::scoped_lock lock(progress_line.mutex);
    const auto now = std::chrono::steady_clock::now();
    progress_line.pace.note(share, now);
    if (!progress_line.enabled ||
        (progress_line.columns_used > 0 && now - progress_line.drawn < std::chrono::milliseconds(90)))
        return;
    const std::size_t columns = window_of(STDERR_FILENO).ws_col;
    const std::size_t cells = std::min<std::size_t>(20, columns / 4);
    std::string bar;
    for (std::size_t cell = 0; cell < cells; ++cell)
        bar += static_cast<double>(cell + 1) <= share * static_cast<double>(cells) ? "█" : "░";
    std::string label = ' ' + printable(text);
    std::string time_left = progress_line.pace.time_left();
    if (cells + time_left.size() >= columns) time_left.clear();
    while (!label.empty() && (cells + display_width(label) + time_left.size() >= columns ||
                              find_invalid_utf8(label) != std::string::npos))
        label.pop_back();
    label += time_left;

    const std::size_t width = cells + display_width(label);
    label.append(std::max(progress_line.columns_used, width) - width, ' ');
    write_all(STDERR_FILENO, '\r' + inked(bar, Ink::green, wants_colour(STDERR_FILENO)) + label);
    progress_line.columns_used = width;
    progress_line.drawn = now;
}

void clear_progress() {
    const std::scoped_lock lock(progress_line.mutex);
    if (progress_line.columns_used > 0)
        write_all(STDERR_FILENO, '\r' + std::string(std::exchange(progress_line.columns_used, 0), ' ') + '\r');
}

}  // namespace arbitro
