#include "referee/tournament/secret_list.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {

void read_secret_list(Rules& rules, const Path& file) {
    take_secret_list(rules, file, read_file(file, 16 << 20));
}

void take_secret_list(Rules& rules, const Path& file, std::string_view bytes) {
    if (!rules.is_exam())
        throw InputError("a list of secrets is for an exam or an arena; elsewhere each bot has its own");
    const std::string text = normalised_text(decoded(bytes)) + '\n';
    std::vector<Code> codes;
    for (int number = 0; std::string_view line : lines_of(text)) {
        ++number;
        line = trim(line);
        if (line.empty() || line.starts_with('#')) continue;
        if (const std::string flaw = rules.variant.flaw_in(line); !flaw.empty())
            throw InputError(fmt::format("{}:{}: {} is not {}: {}", shown(file), number, quote(line, 30),
                                         rules.variant.describe(), flaw));
        if (codes.size() == max_listed_secrets)
            throw InputError(fmt::format("{}: the limit is {} secrets", shown(file), max_listed_secrets));
        codes.push_back(*Code::parse(line));
    }
    if (codes.empty()) throw InputError(shown(file) + " has no secrets; write one code a line");
    rules.secrets = std::make_shared<const std::vector<Code>>(std::move(codes));
}

}  // namespace arbitro
