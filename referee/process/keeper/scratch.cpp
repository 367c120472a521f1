#include "referee/process/keeper/scratch.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/xattr.h>

#include <algorithm>
#include <cerrno>
#include <ctime>
#include <memory>
#include <system_error>

namespace arbitro::keeper {
namespace {

void require_for(const std::string& path, bool done) {
    if (!done) throw std::system_error(errno, std::generic_category(), path);
}

/// Adds a path and all below it, but for what is mounted there.
void list_own(const std::string& path, dev_t device, std::vector<std::string>& paths) {
    struct stat file {};
    if (::lstat(path.c_str(), &file) != 0 || file.st_dev != device) return;
    paths.push_back(path);
    if (!S_ISDIR(file.st_mode)) return;
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(::opendir(path.c_str()), ::closedir);
    require_for(path, folder != nullptr);
    while (const dirent* entry = ::readdir(folder.get())) {
        const std::string name = entry->d_name;
        if (name != "." && name != "..") list_own((path + '/') += name, device, paths);
    }
}

}  // namespace

Scratch::Scratch(std::int64_t bytes_each) : bytes_each_(bytes_each) {
    for (const char* folder : folders) {
        struct stat file {};
        require_for(folder, ::chmod(folder, 01777) == 0 && ::stat(folder, &file) == 0);
        list_own(folder, file.st_dev, paths_);
    }
    // Changed long ago, so that any write shows; read just now, so that merely listing a folder does not.
    const std::array<timespec, 2> times{{{.tv_sec = std::time(nullptr) + 2}, {.tv_sec = 1}}};
    for (const std::string& path : paths_)
        require_for(path, ::utimensat(AT_FDCWD, path.c_str(), times.data(), AT_SYMLINK_NOFOLLOW) == 0);
    first_state_ = state();
}

// The time of the last change would tell all, but for a change within the same tick of the kernel's clock.
std::vector<std::int64_t> Scratch::state() const {
    std::vector<std::int64_t> facts;
    for (const std::string& path : paths_) {
        struct stat file {};
        facts.insert(facts.end(), {::lstat(path.c_str(), &file), ::llistxattr(path.c_str(), nullptr, 0)});
        facts.insert(facts.end(),
                     {file.st_mode, file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_ctim.tv_sec,
                      file.st_ctim.tv_nsec, file.st_atim.tv_sec, file.st_atim.tv_nsec});
    }
    return facts;
}

bool Scratch::holds_more_than_size(std::int64_t margin) const {
    return std::ranges::any_of(folders, [&](const char* folder) {
        struct statfs system {};
        if (::statfs(folder, &system) != 0) return false;
        constexpr std::uint64_t kernel_bytes_for_file = 1024;
        const std::uint64_t held = std::max<std::uint64_t>((system.f_blocks - system.f_bfree) * system.f_bsize,
                                                           (system.f_files - system.f_ffree) * kernel_bytes_for_file);
        return static_cast<std::int64_t>(held) > bytes_each_ + margin;
    });
}

}  // namespace arbitro::keeper
