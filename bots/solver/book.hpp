#pragma once

// A book is text with one line for each position, in sorted order, so that it is searched as it lies and costs nothing
// to open. A line is the way to the position, a space, and what to play there.

#include <optional>
#include <string>
#include <string_view>

#include "bots/solver/tree.hpp"

namespace arbitro::solver {

class Book {
public:
    /// The one compiled in from bots/solver/books/, if there is one.
    static std::optional<Book> stored(std::string_view bot, const Variant& variant);
    /// "deep-5-123456789.txt"
    static std::string file_name(std::string_view bot, const Variant& variant);

    /// "30/" for 3H 0M.
    static std::string step_for(Clue clue);
    /// Each line ends with LF.
    static std::string text_of(std::vector<std::string> lines);

    explicit Book(std::string_view text) : text_(text) {}

    /// The rest of the line that starts with this way and a space.
    std::optional<std::string_view> find(std::string_view way) const;

private:
    std::string_view text_;
};

/// A whole strategy as a book. The way is the clues ("/30/21/" for 3H 0M, then 2H 1M), and a position in which the
/// guess is the lowest code that fits is left out.
std::string book_text(const Space& space, const Tree& tree);
Strategy strategy_in(Book book);

}  // namespace arbitro::solver
