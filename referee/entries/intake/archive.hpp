#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace arbitro {

/// By its extension: zip, tar, 7z and the like.
bool has_archive_name(const Path& file);
/// "ana" for "ana.tar.gz".
std::string name_of_archive(const Path& file);

/// Unpacks archives within one allowance for them all.
class Unpacking {
public:
    Unpacking(std::int64_t max_bytes, std::int64_t max_files, std::stop_token stop)
        : max_bytes_(max_bytes), max_files_(max_files), stop_(std::move(stop)) {}

    /// Makes `folder`, which must be new, and writes nowhere else. Returns a remark on each member that it leaves out:
    /// links, devices and paths that lead outside. Throws BuildFailure, whose text goes on from "the archive ".
    std::vector<std::string> unpack(const Path& archive, const Path& folder);

private:
    std::int64_t max_bytes_;
    std::int64_t max_files_;
    std::stop_token stop_;
    std::int64_t bytes_ = 0;
    std::int64_t files_ = 0;
};

}  // namespace arbitro
