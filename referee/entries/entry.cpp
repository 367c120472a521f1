#include "referee/entries/entry.hpp"

#include "base/unicode.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {

Entrant Entry::public_entrant() const {
    Entrant shown = entrant;
    if (shown.real_name && shown.build_fault) shown.build_fault->withhold();
    return shown;
}

std::string name_after(const Path& file) {
    return file.extension().native().find(' ') == std::string::npos ? file.stem() : file.filename();
}

std::string checked_name(std::string_view name) {
    name = trim(name);
    if (name.empty()) throw InputError("a name cannot be empty");
    if (name.size() > max_name_bytes) {
        throw InputError("the name " + quote(name, 40) + " is over the limit of " + std::to_string(max_name_bytes) +
                         " bytes");
    }
    if (printable(name) != name)
        throw InputError("the name " + quote(name) + " holds a control character, or is not UTF-8");
    return composed(std::string(name));
}

}  // namespace arbitro
