#include "referee/entries/intake/archive.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/json.hpp"
#include "base/units.hpp"
#include "protocol/text.hpp"
#include "referee/entries/build/copy.hpp"
#include "referee/entries/languages/source_text.hpp"
#include "referee/process/child.hpp"
#include "referee/process/installation.hpp"

namespace arbitro {

bool has_archive_name(const Path& file) {
    constexpr std::array extensions{"zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "tbz2", "xz", "txz", "zst"};
    return std::ranges::count(extensions, extension_of(file)) > 0;
}

std::string name_of_archive(const Path& file) {
    return extension_of(file.stem()) == "tar" ? file.stem().stem() : file.stem();
}

std::vector<std::string> Unpacking::unpack(const Path& archive, const Path& folder) {
    make_folder(folder);
    const Json outcome =
        parse_json(output_of({companion("arbitro-unpack"), archive, folder, std::to_string(max_bytes_ - bytes_),
                              std::to_string(max_files_ - files_)},
                             {}, std::chrono::hours(1), stop_));
    if (outcome.contains("refused")) {
        std::error_code ignored;
        std::filesystem::remove_all(folder, ignored);
        const auto kind = outcome.at("refused").get<std::string>();
        if (kind == "bytes") throw BuildFailure("unpacks to over " + size_text(max_bytes_));
        if (kind == "files") throw BuildFailure(fmt::format("holds over {} files", max_files_));
        if (kind == "depth") throw BuildFailure("has folders over 40 deep");
        if (kind == "encrypted") throw BuildFailure("is encrypted; pack it again with no password");
        if (kind == "method") {
            throw BuildFailure("has a compression that cannot be read here, " +
                               quote(outcome.at("reason").get<std::string>()) + "; pack it again as an ordinary zip");
        }
        throw BuildFailure("is damaged or cut short: " + quote(outcome.at("reason").get<std::string>()));
    }
    bytes_ += outcome.at("bytes").get<std::int64_t>();
    files_ += outcome.at("files").get<std::int64_t>();
    std::vector<std::string> remarks;
    for (const Json& name : outcome.at("left_out")) {
        remarks.push_back(quote(name.get<std::string>()) + " is not a plain file inside the archive, and was left out");
    }
    return remarks;
}

}  // namespace arbitro
