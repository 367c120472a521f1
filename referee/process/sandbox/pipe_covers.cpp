#include "referee/process/sandbox/pipe_covers.hpp"

namespace arbitro {

const std::vector<Path>& PipeCovers::pipes_in(const Path& folder) const {
    const std::scoped_lock lock(mutex_);
    const auto [known, is_new] = pipes_.try_emplace(folder);
    if (!is_new) return known->second;
    std::error_code error;
    std::filesystem::recursive_directory_iterator entry(
        folder, std::filesystem::directory_options::skip_permission_denied, error);
    for (; !error && entry != end(entry); entry.increment(error)) {
        std::error_code gone;
        if (!entry->is_symlink(gone) && entry->is_fifo(gone))
            known->second.push_back(entry->path().lexically_relative(folder));
    }
    return known->second;
}

Words PipeCovers::added_to(const Words& mounts) const {
    Words covered;
    for (std::size_t i = 0; i < mounts.size(); ++i) {
        covered.push_back(mounts[i]);
        if (i < 2 || !mounts[i - 2].starts_with("--ro-bind")) continue;
        const Path real = mounts[i - 1];
        const Path seen = mounts[i];
        if (!is_within(seen, "/tmp") && !is_within(seen, "/dev")) continue;
        std::error_code error;
        if (std::filesystem::is_fifo(real, error)) covered[covered.size() - 2] = "/dev/null";
        for (const Path& pipe : pipes_in(real)) {
            if (std::filesystem::is_fifo(real / pipe, error))
                covered.insert(covered.end(), {"--ro-bind", "/dev/null", seen / pipe});
        }
    }
    return covered;
}

}  // namespace arbitro
