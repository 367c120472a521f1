#pragma once

// The folders of bots/starters/, compiled into the program. Each is a language.

#include <string_view>
#include <vector>

#include "base/embedded.hpp"
#include "base/files.hpp"

namespace arbitro {

struct Starter {
    std::string_view language;
    std::vector<EmbeddedFile> files;  ///< Named from its folder.
    std::string_view source;          ///< The name of the file that its author changes.
    std::string_view bot_toml;
};

/// By name.
const std::vector<Starter>& all_starters();

/// Makes the folder if need be. Throws InputError, having written nothing, if any of the files is there already.
void write_starter(const Starter& chosen, const Path& folder);

}  // namespace arbitro
