#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "results/text_table.hpp"

namespace arbitro::play {

/// A person at standard input, or a pipe in their place. It never reads past the end of a line, so several may take
/// turns. Every wait throws Interrupted when a stop is requested, and leaves the terminal as it found it.
class Terminal {
public:
    explicit Terminal(std::FILE* output);
    ~Terminal();

    /// Both ends are a terminal that can move its cursor.
    bool interactive() const { return editor_ != nullptr; }
    bool colour() const { return colour_; }
    /// Whether ask_unseen() really hides something from the person.
    static bool has_keyboard();
    std::size_t columns() const;

    void write(std::string_view text);
    /// One paragraph, wrapped if interactive.
    void say(std::string_view text, Ink ink = Ink::plain);
    /// Starts again at the top. The first time, what was on the screen is scrolled away rather than lost.
    void clear();

    /// The next line, trimmed; nothing at the end of input. Unless interactive, the question is a line of its own.
    std::optional<std::string> ask(const std::string& question);
    /// As ask(), but what is typed is neither shown nor kept for the up arrow.
    std::optional<std::string> ask_unseen(const std::string& question);

private:
    class Editor;

    std::FILE* output_;
    std::unique_ptr<Editor> editor_;
    bool colour_ = false;
    bool cleared_ = false;
    bool unheard_ = false;  ///< The output has lost its reader, which counts as the end of input.
};

}  // namespace arbitro::play
