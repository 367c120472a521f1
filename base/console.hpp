#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/language.hpp"
#include "base/table.hpp"

namespace arbitro {

/// A person to talk to, or a pipe in their place. Every wait throws Interrupted when a stop is requested.
class Console {
public:
    struct Traits {
        Language language;
        bool keyboard = false;     ///< ask_unseen() really hides something from the person.
        bool interactive = false;  ///< Both ends are a terminal that can move its cursor.
        bool colour = false;
        std::size_t columns = 80;
    };

    virtual ~Console() = default;

    virtual Traits traits() const = 0;
    virtual void write(std::string_view text) = 0;
    /// One paragraph, wrapped if interactive.
    virtual void say(std::string_view text, Ink ink) = 0;
    /// Starts again at the top. The first time, what was on the screen is scrolled away rather than lost.
    virtual void clear() = 0;
    /// The next line, trimmed; nothing at the end of input. Unless interactive, the question is a line of its own.
    virtual std::optional<std::string> ask(const std::string& question) = 0;
    /// As ask(), but what is typed is neither shown nor kept for the up arrow.
    virtual std::optional<std::string> ask_unseen(const std::string& question) = 0;
};

}  // namespace arbitro
