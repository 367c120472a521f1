#include "referee/cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "protocol/text.hpp"
#include "results/files.hpp"
#include "results/text_table.hpp"
#include "results/unicode.hpp"

namespace arbitro {
namespace {

bool is_capable_terminal(int fd) {
    const char* term = std::getenv("TERM");
    return ::isatty(fd) == 1 && (term == nullptr || std::string_view(term) != "dumb");
}

}  // namespace

bool wants_colour(int fd) {
    const char* refusal = std::getenv("NO_COLOR");
    return is_capable_terminal(fd) && (refusal == nullptr || *refusal == '\0');
}

void print_result(std::string_view text) {
    std::fflush(stdout);
    if (!write_all(STDOUT_FILENO, text) && errno != EPIPE) fail_system("write to standard output");
}

void print_note(std::string_view text) {
    write_all(STDERR_FILENO, "arbitro: " + printable_lines(text) + '\n');
}

ProgressBar::ProgressBar(bool wanted) : enabled_(wanted && is_capable_terminal(STDERR_FILENO)) {}

// It is drawn and erased with spaces and carriage returns alone, so under NO_COLOR it holds no escape at all.
void ProgressBar::show(double share, std::string_view text) {
    const auto now = std::chrono::steady_clock::now();
    if (!enabled_ || (on_screen_ > 0 && now - drawn_ < std::chrono::milliseconds(90))) return;
    winsize size{};
    const std::size_t columns = ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
    const std::size_t cells = std::min<std::size_t>(20, columns / 4);
    std::string bar;
    for (std::size_t cell = 0; cell < cells; ++cell)
        bar += static_cast<double>(cell + 1) <= share * static_cast<double>(cells) ? "█" : "░";
    std::string label = ' ' + printable(text);
    while (!label.empty() && (cells + display_width(label) >= columns || find_invalid_utf8(label) != std::string::npos))
        label.pop_back();

    const std::size_t width = cells + display_width(label);
    label.append(std::max(on_screen_, width) - width, ' ');
    write_all(STDERR_FILENO, '\r' + inked(bar, Ink::green, wants_colour(STDERR_FILENO)) + label);
    on_screen_ = width;
    drawn_ = now;
}

void ProgressBar::clear() {
    if (on_screen_ > 0) write_all(STDERR_FILENO, '\r' + std::string(std::exchange(on_screen_, 0), ' ') + '\r');
}

}  // namespace arbitro
