#include "referee/entries/intake/notebook.hpp"

#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/text.hpp"
#include "protocol/text.hpp"
#include "referee/entries/build/copy.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/source_text.hpp"

namespace arbitro {

bool is_notebook(const Path& file) {
    return extension_of(file) == "ipynb";
}

std::string script_of_notebook(const Path& file) try {
    const Json notebook = Json::parse(normalised_text(read_file(file, max_entry_bytes)));
    std::string script;
    for (const Json& cell : notebook.at("cells")) {
        if (cell.at("cell_type") != "code") continue;
        std::string code;
        for (const Json& piece : cell.at("source")) code += piece.get<std::string>();
        // These leave the rest of a cell as Python.
        if (code.starts_with("%%") && !code.starts_with("%%time") && !code.starts_with("%%writefile") &&
            !code.starts_with("%%capture"))
            continue;
        code += '\n';
        for (const std::string_view line : lines_of(code)) {
            const std::size_t start = std::min(line.find_first_not_of(" \t"), line.size());
            const std::string_view words = line.substr(start);
            const bool is_magic = words.size() > 1 && (words[0] == '%' || words[0] == '!') && words[1] != ' ' &&
                                  words[1] != '=' && words[1] != '(';
            script.append(line.substr(0, start)).append(is_magic ? "pass  # " : "").append(words) += '\n';
        }
    }
    return script;
} catch (const Json::exception&) {
    throw BuildFailure("its notebook " + quote(file.filename().native()) +
                       " is damaged; save it again, or export it as a Python file");
}

}  // namespace arbitro
