#include "referee/cli/console.hpp"

#include <histedit.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <clocale>
#include <cstdlib>
#include <cwchar>

#include "base/unicode.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "referee/cli/signals.hpp"
#include "referee/cli/terminal.hpp"

namespace arbitro {
namespace {

/// None if the input is not a terminal.
using Mode = std::optional<termios>;

Mode present_mode() {
    termios mode{};
    return ::tcgetattr(STDIN_FILENO, &mode) == 0 ? Mode(mode) : std::nullopt;
}

/// Nothing at the end of input, or when a stop is requested. Meanwhile it keeps the terminal in the `wanted` mode.
std::optional<char> next_typed_byte(const Mode& wanted, const std::stop_token& stop) {
    const StopDescriptor stopped(stop);
    while (!stop.stop_requested()) {
        std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN, 0}, {stopped.get(), POLLIN, 0}}};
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

std::optional<std::string> next_typed_line(const Mode& wanted, const std::stop_token& stop) {
    constexpr std::size_t longest = 4096;
    std::string line;
    std::optional<char> byte;
    while ((byte = next_typed_byte(wanted, stop)) && *byte != '\n') {
        if (line.size() < longest) line += *byte;
    }
    throw_if_stopped(stop);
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
        ::tcsetattr(STDIN_FILENO, caught_signal() != 0 ? TCSAFLUSH : TCSANOW, &*before_);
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

/// By the environment, as gettext reads it. The locale need not be installed.
Language language_of_locale() {
    const auto variable = [](const char* name) {
        return std::string_view(std::getenv(name) != nullptr ? std::getenv(name) : "");
    };
    for (const char* name : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
        const std::string_view locale = variable(name);
        if (locale.empty()) continue;
        const std::string_view preferred = variable("LANGUAGE");
        return Language(preferred.empty() || locale == "C" || locale == "POSIX" ? locale : preferred);
    }
    return Language();
}

class Editor {
public:
    Editor(std::FILE* output, std::stop_token stop) : stop_(std::move(stop)) {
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
        while (const std::optional<char> byte = next_typed_byte(owner_of(line).mode_, owner_of(line).stop_)) {
            const auto length = static_cast<std::ptrdiff_t>(std::mbrtowc(key, &*byte, 1, &state));
            if (length >= 0) return 1;
            if (length == -1) state = {};
        }
        *key = L'\0';
        return 0;
    }

    std::stop_token stop_;
    std::unique_ptr<::History, decltype(&::history_end)> history_{nullptr, ::history_end};
    std::unique_ptr<EditLine, decltype(&::el_end)> line_{nullptr, ::el_end};
    std::string prompt_;
    Mode mode_;
};

class TerminalConsole final : public Console {
public:
    TerminalConsole(std::FILE* output, const std::stop_token& stop) : output_(output), stop_(stop) {
        const char* kind = std::getenv("TERM");
        if (::isatty(STDIN_FILENO) != 0 && ::isatty(::fileno(output)) != 0 && kind != nullptr &&
            std::string_view(kind) != "dumb") {
            editor_.emplace(output, stop);
        }
    }

    Traits traits() const override {
        return {.language = language_of_locale(),
                .keyboard = ::isatty(STDIN_FILENO) != 0,
                .interactive = editor_.has_value(),
                .colour = editor_ && wants_colour(::fileno(output_)),
                .columns = window_of(::fileno(output_)).ws_col};
    }

    void write(std::string_view text) override {
        clear_progress();
        std::fflush(output_);
        if (write_all(::fileno(output_), text)) return;
        if (errno != EPIPE && errno != EIO) fail_system("write to the terminal");
        unheard_ = true;
    }

    void say(std::string_view text, Ink ink) override {
        write(inked(editor_ ? folded(text, traits().columns) : std::string(text), ink, traits().colour) + '\n');
    }

    void clear() override {
        if (!std::exchange(cleared_, true)) write(std::string(window_of(::fileno(output_)).ws_row, '\n'));
        write("\x1b[H\x1b[J");
    }

    std::optional<std::string> ask(const std::string& question) override {
        if (!editor_) {
            write(question + '\n');
            throw_if_stopped(stop_);
            return unheard_ ? std::nullopt : next_typed_line(std::nullopt, stop_);
        }
        std::optional<std::string> line = editor_->read(question + ' ');
        if (!line) write("\n");
        throw_if_stopped(stop_);
        return line;
    }

    std::optional<std::string> ask_unseen(const std::string& question) override {
        const EchoOff echo_off;
        write(question + (editor_ ? ' ' : '\n'));
        throw_if_stopped(stop_);
        std::optional<std::string> line = unheard_ ? std::nullopt : next_typed_line(echo_off.mode(), stop_);
        if (editor_) write("\n");
        return line;
    }

private:
    std::FILE* output_;
    std::stop_token stop_;
    std::optional<Editor> editor_;
    bool cleared_ = false;
    bool unheard_ = false;  ///< The output has lost its reader, which counts as the end of input.
};

}  // namespace

std::unique_ptr<Console> make_console(std::FILE* output, const std::stop_token& stop) {
    return std::make_unique<TerminalConsole>(output, stop);
}

}  // namespace arbitro
