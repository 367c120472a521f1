#include "referee/entries/languages/runtimes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "referee/entries/languages/table.hpp"
#include "referee/entries/languages/toolchain.hpp"

namespace arbitro {
namespace {

class KnownRuntimes final : public Runtimes {
public:
    KnownRuntimes() {
        for (const SourceLanguage& language : source_languages())
            heaps_.insert(heaps_.end(), language.heap.begin(), language.heap.end());
    }

    Toolchain toolchain_of(const Path& executable) const override { return arbitro::toolchain_of(executable); }

    bool is_source(const Path& file) const override {
        return is_module(file) || std::ranges::any_of(source_languages(), [&](const SourceLanguage& language) {
                   return std::ranges::count(language.manifests, file.filename().native()) > 0;
               });
    }

    std::vector<std::string> confined_variables(const std::string& folder) const override {
        std::vector<std::string> variables{"HOME=" + folder, "TMPDIR=" + folder};
        for (const SourceLanguage& language : source_languages()) {
            if (!language.confined.empty()) variables.push_back(fmt::format(fmt::runtime(language.confined), folder));
        }
        return variables;
    }

    void tell_memory_limit(std::vector<std::string>& environment, std::int64_t memory_bytes) const override {
        const std::int64_t limit = memory_bytes >> 20;
        // The rest is for the runtime's own code, stacks and tables.
        const std::int64_t heap = std::max<std::int64_t>(limit * 85 / 100 - 40, 16);
        add_unset(environment, {fmt::format("ARBITRO_MEMORY_MB={}", limit)});
        for (const HeapSetting& setting : heaps_) {
            const std::string variable = fmt::format(fmt::runtime(setting.variable), heap, heap << 20);
            const std::string_view name(variable.data(), variable.find('=') + 1);
            const auto known =
                std::ranges::find_if(environment, [&](const std::string& other) { return other.starts_with(name); });
            if (known == environment.end()) {
                environment.push_back(variable);
            } else if (setting.is_list) {
                *known = variable + ' ' + known->substr(name.size());
            }
        }
    }

    bool tells_of_full_heap(std::string_view log) const override {
        return std::ranges::any_of(heaps_, [&](const HeapSetting& setting) {
            return !setting.last_words.empty() && log.find(setting.last_words) != log.npos;
        });
    }

    std::vector<std::string_view> echoes() const override {
        std::vector<std::string_view> all;
        for (const HeapSetting& setting : heaps_) {
            if (!setting.echo.empty()) all.push_back(setting.echo);
        }
        return all;
    }

private:
    std::vector<HeapSetting> heaps_;
};

}  // namespace

std::shared_ptr<const Sandbox> open_sandbox(SandboxMode mode, const HiddenPaths& hidden, const Context& context) {
    static const KnownRuntimes runtimes;
    return open_sandbox(mode, hidden, runtimes, context);
}

}  // namespace arbitro
