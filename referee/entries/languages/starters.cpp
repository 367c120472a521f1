#include "referee/entries/languages/starters.hpp"

#include <map>

#include "protocol/errors.hpp"

namespace arbitro {

EmbeddedFiles starter_files();

const std::vector<Starter>& all_starters() {
    static const std::vector<Starter> starters = [] {
        std::map<std::string_view, Starter> by_language;
        for (const auto& [path, bytes] : starter_files()) {
            const std::size_t slash = path.find('/');
            if (slash == std::string_view::npos) continue;
            const std::string_view name = path.substr(slash + 1);
            Starter& one = by_language[path.substr(0, slash)];
            one.language = path.substr(0, slash);
            one.files.push_back({name, bytes});
            if (name == "bot.toml") {
                one.bot_toml = bytes;
            } else if (name.starts_with("bot.") || name.starts_with("Bot.")) {
                one.source = name;
            }
        }
        std::vector<Starter> list;
        list.reserve(by_language.size());
        for (auto& [language, one] : by_language) list.push_back(std::move(one));
        return list;
    }();
    return starters;
}

void write_starter(const Starter& chosen, const Path& folder) {
    for (const EmbeddedFile& file : chosen.files) {
        std::error_code error;
        if (std::filesystem::exists(std::filesystem::symlink_status(folder / file.name, error))) {
            throw InputError(shown(folder / file.name) + " exists already; choose a new folder");
        }
    }
    for (const EmbeddedFile& file : chosen.files) {
        make_folder((folder / file.name).parent_path());
        replace_file(folder / file.name, file.bytes);
    }
}

}  // namespace arbitro
