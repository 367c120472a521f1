#include "referee/process/sandbox/mirror.hpp"

#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace arbitro {
namespace {

constexpr std::uintmax_t most_copied_bytes = 256 << 10;
constexpr int most_in_small_folder = 32;

bool is_small_folder(const Path& folder) {
    int count = 0;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator item(folder, error), end; !error && item != end;
         item.increment(error)) {
        if (++count > most_in_small_folder) return false;
    }
    return !error;
}

}  // namespace

Mirror::Mirror(const Path& real, Path place, const std::set<Path>& hidden) : place_(std::move(place)) {
    make_room("", true);
    struct statvfs volume {};
    runs_programs_ = ::statvfs(place_.c_str(), &volume) == 0 && (volume.f_flag & ST_NOEXEC) == 0;
    take_in(real, "", hidden);
}

void Mirror::take_in(const Path& real, const Path& relative, const std::set<Path>& hidden) {
    using std::filesystem::file_type;
    for (const Path& child : children_of(real)) {
        if (hidden.contains(child)) continue;
        const Path name = relative / child.filename();
        std::error_code error;
        const file_type type = std::filesystem::symlink_status(child, error).type();
        if (type == file_type::symlink) {
            std::filesystem::copy_symlink(child, place_ / name, error);
            if (is_shortage(error.value())) fail_system("write in " + shown(place_), error.value());
        } else if (type == file_type::directory && is_small_folder(child)) {
            make_room(name, true);
            take_in(child, name, hidden);
        } else if (type == file_type::directory ||
                   (type == file_type::regular && !take_in_file(child, place_ / name))) {
            make_room(name, type == file_type::directory);
            left_to_mount_.push_back(name);
        }
    }
}

bool Mirror::take_in_file(const Path& file, const Path& to) const {
    if (!runs_programs_ &&
        (::access(file.c_str(), X_OK) == 0 || file.filename().native().find(".so") != std::string::npos)) {
        return false;
    }
    std::error_code error;
    return ::link(file.c_str(), to.c_str()) == 0 || (std::filesystem::file_size(file, error) <= most_copied_bytes &&
                                                     std::filesystem::copy_file(file, to, error));
}

void Mirror::make_room(const Path& relative, bool for_folder) const {
    const Path path = place_ / relative;
    std::error_code error;
    if (!is_within(std::filesystem::weakly_canonical(path, error), place_)) return;  // It lies beyond a link.
    if (std::filesystem::exists(path, error)) return;
    std::filesystem::create_directories(for_folder ? path : path.parent_path(), error);
    if (error) fail_system("write in " + shown(place_), error.value());
    if (!for_folder && !Fd(::open(path.c_str(), O_RDONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0444)))
        fail_system("write in " + shown(place_));
}

}  // namespace arbitro
