#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace arbitro {

/// With more, the search for who imports whom would be slow, and its answer a guess.
inline constexpr std::size_t max_project_sources = 300;

/// One of the files that a student has handed in, as far as it tells how the whole is run.
struct SourceFile {
    Path path;
    std::string family;  ///< Its language's usual extension, but "c" for C++ too.
    std::string text;

    SourceFile(const Path& folder, Path relative);

    bool has(std::string_view words) const { return text.find(words) != std::string::npos; }
    bool names(std::string_view word) const;
    bool needs_main() const;
    bool has_main() const;
    bool uses(const SourceFile& other) const;
    bool is_test() const;
};

/// The other files that a compiler is given with the one that starts the program.
std::vector<const SourceFile*> compiled_with(const SourceFile& start, const std::vector<SourceFile>& sources);

std::string family_of(const Path& file);
/// A file as a word of a command that runs in `directory`.
std::string word_for_file(const Path& file, const Path& directory);
/// A compiler's -I for each folder above a header among the files.
std::vector<std::string> include_options(const std::vector<Path>& files, const Path& directory);
/// Throws BuildFailure unless there is one choice.
Path only_program(const std::vector<Path>& choices, std::vector<std::string>& remarks);

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

/// Leaves those that pass, unless none does.
template <typename Item, typename Test>
void prefer(std::vector<Item>& items, Test passes) {
    if (std::ranges::any_of(items, passes)) std::erase_if(items, std::not_fn(passes));
}

}  // namespace arbitro
