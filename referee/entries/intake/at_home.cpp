#include "referee/entries/intake/at_home.hpp"

#include <map>

#include "base/unicode.hpp"
#include "protocol/text.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/table.hpp"

namespace arbitro {
namespace {

constexpr std::size_t longest_path_named = 200;
constexpr int most_links = 500;

std::string spelling_of(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return plain_letters(Path(path).lexically_normal());
}

/// What stands in quotes and might be a file's name.
std::vector<std::string> paths_named_in(std::string_view text) {
    std::vector<std::string> named;
    for (std::size_t at = 0; (at = text.find_first_of("\"'", at)) != std::string_view::npos; ++at) {
        const std::string_view rest = text.substr(at + 1, longest_path_named);
        const std::string_view words = rest.substr(0, rest.find(text[at]));
        if (words.size() == rest.size() || printable(words) != words || words.find('.') == std::string_view::npos)
            continue;
        std::string& name = named.emplace_back(words);
        for (std::size_t twice = 0; (twice = name.find("\\\\", twice)) != std::string::npos;) name.erase(twice++, 1);
    }
    return named;
}

bool add_link(const Path& folder, const Path& link, const Path& file) {
    std::error_code error;
    if (!is_within(std::filesystem::weakly_canonical(folder / link, error), std::filesystem::canonical(folder)))
        return false;
    std::filesystem::create_directories((folder / link).parent_path(), error);
    std::filesystem::create_symlink(
        (folder / file).lexically_relative((folder / link).lexically_normal().parent_path()), folder / link, error);
    return !error;
}

}  // namespace

void link_as_at_home(const Path& folder, const Path& directory, const std::vector<SourceFile>& sources,
                     const std::vector<Path>& files) {
    int links = 0;
    // By every ending of its path. The files come shallowest first.
    std::map<std::string, const Path*> by_ending;
    for (const Path& file : files) {
        const std::string path = '/' + file.native();
        for (std::size_t at = 0; at != std::string::npos; at = path.find('/', at + 1))
            by_ending.emplace(spelling_of(path.substr(at + 1)), &file);
        constexpr std::string_view resources = "/src/main/resources/";
        if (const std::size_t at = path.find(resources); at != std::string::npos && links < most_links)
            links +=
                static_cast<int>(add_link(folder, directory / "classes" / path.substr(at + resources.size()), file));
    }
    for (const SourceFile& source : sources) {
        for (const std::string& name : paths_named_in(source.text)) {
            const auto found = by_ending.find(spelling_of(name));
            if (found == by_ending.end() || links == most_links) continue;
            const bool is_code = !language_of(name).name.empty() || is_one_of(extension_of(name), {"h", "hpp", "hh"});
            if (is_code && found->second->native().ends_with(Path(name).lexically_normal().native())) continue;
            links += static_cast<int>(
                add_link(folder, (is_code ? source.path.parent_path() : directory) / name, *found->second));
        }
    }
}

}  // namespace arbitro
