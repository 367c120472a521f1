#include "referee/process/keeper/scratch.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>

#include <algorithm>
#include <array>
#include <climits>
#include <ctime>
#include <functional>
#include <memory>

namespace arbitro::keeper {
namespace {

constexpr std::int64_t kernel_bytes_for_file = 1024;
constexpr int deepest_folder = 200;

/// Is given each thing in a folder, and the folder's descriptor.
using Visit = std::function<void(int folder, const char* name, const struct stat& file)>;

/// False if a folder is there and cannot be listed.
bool each_in(int parent, const char* name, const Visit& visit) {
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(
        ::fdopendir(::openat(parent, name, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)), ::closedir);
    if (folder == nullptr) return ::faccessat(parent, name, F_OK, AT_SYMLINK_NOFOLLOW) != 0 && errno == ENOENT;
    while (const dirent* entry = ::readdir(folder.get())) {
        const std::string_view child = entry->d_name;
        struct stat file {};
        if (child != "." && child != ".." &&
            ::fstatat(::dirfd(folder.get()), entry->d_name, &file, AT_SYMLINK_NOFOLLOW) == 0)
            visit(::dirfd(folder.get()), entry->d_name, file);
    }
    return true;
}

struct Holding {
    std::int64_t bytes = 0;
    std::int64_t files = 0;
    bool hides_some = false;

    void add(int parent, const char* name, int depth) {
        hides_some |= depth > deepest_folder ||
                      !each_in(parent, name, [&](int folder, const char* child, const struct stat& file) {
                          ++files;
                          if (S_ISDIR(file.st_mode)) return add(folder, child, depth + 1);
                          bytes += file.st_blocks * 512;
                      });
    }
};

/// What lies too deep is moved to the top, for another round.
void empty_out(int top, int parent, const char* name, int depth, int& moved) {
    ::fchmodat(parent, name, S_IRWXU, 0);
    if (depth > deepest_folder)
        return void(moved += ::renameat(parent, name, top, std::to_string(moved).c_str()) == 0 ? 1 : 0);
    each_in(parent, name, [&](int folder, const char* child, const struct stat& file) {
        if (S_ISDIR(file.st_mode)) empty_out(top, folder, child, depth + 1, moved);
        ::unlinkat(folder, child, S_ISDIR(file.st_mode) ? AT_REMOVEDIR : 0);
    });
}

void make_folders(const std::string& path) {
    if (::mkdir(path.c_str(), 0755) == 0 || errno == EEXIST) return;
    require(errno == ENOENT, path);
    make_folders(path.substr(0, path.rfind('/')));
    require(::mkdir(path.c_str(), 0755) == 0 || errno == EEXIST, path);
}

/// False if the original cannot be read, or its copy could not be run.
bool copy_file(const std::string& from, const std::string& to, bool runs_programs) {
    const Descriptor original(::open(from.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    struct stat file {};
    if (::fstat(original.fd, &file) != 0 || !S_ISREG(file.st_mode)) return false;
    if (!runs_programs && ((file.st_mode & S_IXUSR) != 0 || from.find(".so") != std::string::npos)) return false;
    const Descriptor copy(
        ::open(to.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (file.st_mode & 0111) != 0 ? 0755 : 0644));
    require(copy.fd >= 0 && ::sendfile(copy.fd, original.fd, nullptr, file.st_size) == file.st_size, to);
    return true;
}

}  // namespace

Scratch::Scratch(const Brief& brief) : brief_(brief) {
    struct stat file {};
    for (const char* name : {temporary_folder, shared_memory_folder, own_folder}) {
        const std::string path = brief.root + name;
        if (!brief.root.empty()) make_folders(path);
        if (::stat(path.c_str(), &file) != 0 && name == own_folder) continue;
        require(::chmod(path.c_str(), 01777) == 0, path);
        stamp(folders_.emplace_back(Folder{path, file.st_dev}));
    }
    if (::stat(brief.writable.c_str(), &file) == 0) writable_ = {brief.writable, file.st_dev};
}

Scratch::~Scratch() {
    const Descriptor top(::open(brief_.root.c_str(), O_PATH | O_CLOEXEC));
    for (int moved = top.fd >= 0 ? -1 : 0, now = 0; moved != now;) {
        moved = now;
        empty_out(top.fd, top.fd, ".", 0, now);
    }
    ::rmdir(brief_.root.c_str());
}

void Scratch::furnish() {
    const std::string top = brief_.root + own_folder;
    struct statvfs volume {};
    const bool runs_programs = ::statvfs(top.c_str(), &volume) == 0 && (volume.f_flag & ST_NOEXEC) == 0;
    for (const auto& [kind, path] : brief_.steps) {
        if (kind == Step::read || kind == Step::list) continue;
        const std::string place = kind == Step::redirector ? brief_.root + redirector_link : top + path;
        make_folders(kind == Step::folder ? place : place.substr(0, place.rfind('/')));
        if (kind == Step::folder || (kind == Step::copy && copy_file(path, place, runs_programs))) continue;
        require(::symlink(path.c_str(), place.c_str()) == 0, place);
    }
    each_in(AT_FDCWD, top.c_str(), [&](int /*folder*/, const char* name, const struct stat& file) {
        stamp({top + '/' + name, file.st_dev});
    });
    first_state_ = state();
}

// Changed long ago, so that any write shows; read just now, so that merely reading does not.
void Scratch::stamp(const Folder& folder) {
    paths_.push_back(folder.path);
    each_in(AT_FDCWD, folder.path.c_str(), [&](int /*folder*/, const char* name, const struct stat& file) {
        if (file.st_dev == folder.device) stamp({folder.path + '/' + name, folder.device});
    });
    const std::array<timespec, 2> times{{{.tv_sec = std::time(nullptr) + 2}, {.tv_sec = 1}}};
    require(::utimensat(AT_FDCWD, folder.path.c_str(), times.data(), AT_SYMLINK_NOFOLLOW) == 0, folder.path);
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
    return std::ranges::any_of(folders_, [&](const Folder& folder) {
        Holding held;
        if (struct statfs system{}; brief_.root.empty() && ::statfs(folder.path.c_str(), &system) == 0) {
            held = {static_cast<std::int64_t>((system.f_blocks - system.f_bfree) * system.f_bsize),
                    static_cast<std::int64_t>(system.f_files - system.f_ffree)};
        } else {
            held.add(AT_FDCWD, folder.path.c_str(), 0);
        }
        return held.hides_some ||
               std::max(held.bytes, held.files * kernel_bytes_for_file) > brief_.scratch_bytes + margin;
    });
}

bool Scratch::overflowing(std::span<const ProcessInfo> processes) const {
    if (holds_more_than_size(0)) return true;
    if (brief_.root.empty()) return false;
    std::vector<ino_t> nameless;
    std::int64_t bytes = 0;
    for (const ProcessInfo& process : processes) {
        each_in(AT_FDCWD, ("/proc/" + std::to_string(process.pid) + "/fd").c_str(),
                [&](int folder, const char* name, const struct stat& /*link*/) {
                    struct stat file {};
                    if (::fstatat(folder, name, &file, 0) != 0 || file.st_nlink > 0 || !S_ISREG(file.st_mode) ||
                        std::ranges::count(nameless, file.st_ino) > 0)
                        return;
                    nameless.push_back(file.st_ino);
                    bytes += file.st_blocks * 512;
                });
    }
    return bytes > brief_.scratch_bytes;
}

bool Scratch::holds(const Descriptor& file) const {
    std::array<char, PATH_MAX + 1> path{};
    struct stat status {};
    if (::readlink(file.path().c_str(), path.data(), PATH_MAX) <= 0 || ::fstat(file.fd, &status) != 0) return false;
    const auto has_it = [&, real = std::string(path.data()) + '/'](const Folder& folder) {
        return !folder.path.empty() && status.st_dev == folder.device && real.starts_with(folder.path + '/');
    };
    return has_it(writable_) || std::ranges::any_of(folders_, has_it);
}

}  // namespace arbitro::keeper
