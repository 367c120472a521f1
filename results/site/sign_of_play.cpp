#include "results/site/sign_of_play.hpp"

#include <fcntl.h>

namespace arbitro {
namespace {

struct flock lock_of_whole_file(short type) {
    struct flock lock {};
    lock.l_type = type;
    lock.l_whence = SEEK_SET;
    return lock;
}

}  // namespace

Fd raise_sign_of_play(const Path& folder) {
    Fd fd(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    struct flock lock = lock_of_whole_file(F_RDLCK);
    if (fd) ::fcntl(fd.get(), F_OFD_SETLK, &lock);
    return fd;
}

bool has_sign_of_play(const Path& folder) {
    const Fd fd(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    struct flock lock = lock_of_whole_file(F_WRLCK);
    return fd && (::fcntl(fd.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK);
}

}  // namespace arbitro
