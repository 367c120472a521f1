#include "referee/play/terminal.hpp"

#include <histedit.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <clocale>
#include <cstdlib>
#include <cwchar>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "referee/cli/terminal.hpp"
#include "referee/seats/interruption.hpp"
#include "results/files.hpp"
#include "results/unicode.hpp"

namespace arbitro::play {
namespace {

/// None if the input is not a terminal.
using Mode = std::optional<termios>;

Mode present_mode() {
    termios mode{};
    return ::tcgetattr(STDIN_FILENO, &mode) == 0 ? Mode(mode) : std::nullopt;
}

/// Nothing at the end of input, or when a stop is requested. Meanwhile it keeps the terminal in the `wanted` mode.
std::optional<char> next_typed_byte(const Mode& wanted) {
    while (!stop_requested()) {
        std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN, 0}, {stop_fd(), POLLIN, 0}}};
        ::poll(watched.data(), watched.size(), wanted ? 100 : -1);
        // After Ctrl-Z and `fg`, the shell hands the terminal back in its own mode, with the echo on.
        if (wanted && present_mode().value_or(*wanted).c_lflag != wanted->c_lflag) {
            ::tcsetattr(STDIN_FILENO, TCSANOW, &*wanted);
        }
        if (watched[0].revents == 0) continue;
        char byte = 0;
        const ssize_t count = ::read(STDIN_FILENO, &byte, 1);
        if (count == 1) return byte;
        if (count == 0 || (errno != EINTR && errno != EAGAIN)) break;
    }
    return std::nullopt;
}

std::optional<std::string> next_typed_line(const Mode& wanted) {
    constexpr std::size_t longest = 4096;
    std::string line;
    std::optional<char> byte;
    while ((byte = next_typed_byte(wanted)) && *byte != '\n') {
        if (line.size() < longest) line += *byte;
    }
    throw_if_stopped();
    if (!byte && line.empty()) return std::nullopt;
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    return std::string(trim(line));
}

class EchoOff {
public:
    EchoOff() {
        if (!silent_) return;
        silent_->c_lflag &= ~static_cast<tcflag_t>(ECHO | ECHONL);
        ::tcsetattr(STDIN_FILENO, TCSANOW, &*silent_);
    }
    EchoOff(const EchoOff&) = delete;
    ~EchoOff() {
        if (!before_) return;
        // Half a secret must not reach the shell's prompt.
        ::tcsetattr(STDIN_FILENO, stop_requested() ? TCSAFLUSH : TCSANOW, &*before_);
    }

    const Mode& mode() const { return silent_; }

private:
    Mode before_ = present_mode();
    Mode silent_ = before_;
};

/// libedit reads and writes in the thread's locale, whereas all of arbitro's text is UTF-8.
class Utf8Scope {
public:
    Utf8Scope() {
        static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        before_ = ::uselocale(utf8);
    }
    Utf8Scope(const Utf8Scope&) = delete;
    ~Utf8Scope() { ::uselocale(before_); }

private:
    locale_t before_;
};

winsize window_of(std::FILE* output) {
    winsize size{};
    if (::ioctl(::fileno(output), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return {.ws_row = 24, .ws_col = 80};
    return size;
}

}  // namespace

class Terminal::Editor {
public:
    explicit Editor(std::FILE* output) {
        const Utf8Scope utf8;
        history_.reset(::history_init());
        line_.reset(::el_init("arbitro", stdin, output, stderr));
        if (!history_ || !line_) throw MachineError("cannot start the line editor");
        HistEvent event;
        ::history(history_.get(), &event, H_SETSIZE, 200);
        ::el_set(line_.get(), EL_CLIENTDATA, this);
        ::el_set(line_.get(), EL_EDITOR, "emacs");
        ::el_set(line_.get(), EL_HIST, ::history, history_.get());
        ::el_set(line_.get(), EL_PROMPT, &Editor::prompt_of);
        ::el_wset(line_.get(), EL_GETCFN, &Editor::read_key);
        ::el_set(line_.get(), EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
        ::el_set(line_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    }

    std::optional<std::string> read(std::string prompt) {
        const Utf8Scope utf8;
        prompt_ = std::move(prompt);
        ::el_resize(line_.get());
        // This leaves the terminal's line mode before the prompt shows, so that no key is taken under the old mode.
        ::el_set(line_.get(), EL_PREP_TERM, 1);
        mode_ = present_mode();
        int count = 0;
        const char* typed = ::el_gets(line_.get(), &count);
        ::el_set(line_.get(), EL_PREP_TERM, 0);
        if (typed == nullptr || count <= 0) return std::nullopt;
        const std::string_view whole = typed;
        std::string line(trim(whole.substr(0, whole.find('\n'))));
        if (HistEvent event; !line.empty()) ::history(history_.get(), &event, H_ENTER, line.c_str());
        return line;
    }

private:
    static Editor& owner_of(EditLine* line) {
        void* self = nullptr;
        ::el_get(line, EL_CLIENTDATA, &self);
        return *static_cast<Editor*>(self);
    }

    static char* prompt_of(EditLine* line) { return owner_of(line).prompt_.data(); }

    static int read_key(EditLine* line, wchar_t* key) {
        std::mbstate_t state{};
        while (const std::optional<char> byte = next_typed_byte(owner_of(line).mode_)) {
            const auto length = static_cast<std::ptrdiff_t>(std::mbrtowc(key, &*byte, 1, &state));
            if (length >= 0) return 1;
            if (length == -1) state = {};
        }
        *key = L'\0';
        return 0;
    }

    std::unique_ptr<::History, decltype(&::history_end)> history_{nullptr, ::history_end};
    std::unique_ptr<EditLine, decltype(&::el_end)> line_{nullptr, ::el_end};
    std::string prompt_;
    Mode mode_;
};

Terminal::Terminal(std::FILE* output) : output_(output) {
    const char* kind = std::getenv("TERM");
    if (!has_keyboard() || ::isatty(::fileno(output)) == 0 || kind == nullptr || std::string_view(kind) == "dumb") {
        return;
    }
    editor_ = std::make_unique<Editor>(output);
    colour_ = wants_colour(::fileno(output));
}

Terminal::~Terminal() = default;

bool Terminal::has_keyboard() {
    return ::isatty(STDIN_FILENO) != 0;
}

std::size_t Terminal::columns() const {
    return window_of(output_).ws_col;
}

void Terminal::write(std::string_view text) {
    std::fflush(output_);
    if (write_all(::fileno(output_), text)) return;
    if (errno != EPIPE && errno != EIO) fail_system("write to the terminal");
    unheard_ = true;
}

void Terminal::say(std::string_view text, Ink ink) {
    write(inked(interactive() ? folded(text, columns()) : std::string(text), ink, colour_) + '\n');
}

void Terminal::clear() {
    if (!std::exchange(cleared_, true)) write(std::string(window_of(output_).ws_row, '\n'));
    write("\x1b[H\x1b[J");
}

std::optional<std::string> Terminal::ask(const std::string& question) {
    if (!editor_) {
        write(question + '\n');
        throw_if_stopped();
        return unheard_ ? std::nullopt : next_typed_line(std::nullopt);
    }
    std::optional<std::string> line = editor_->read(question + ' ');
    if (!line) write("\n");
    throw_if_stopped();
    return line;
}

std::optional<std::string> Terminal::ask_unseen(const std::string& question) {
    const EchoOff echo_off;
    write(question + (editor_ ? ' ' : '\n'));
    throw_if_stopped();
    std::optional<std::string> line = unheard_ ? std::nullopt : next_typed_line(echo_off.mode());
    if (editor_) write("\n");
    return line;
}

}  // namespace arbitro::play
