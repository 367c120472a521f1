// arbitro-redirect.so is loaded into programs under Landlock, where /dev/shm and /tmp are the machine's and so out of
// reach. It takes the place of the C library's functions that have those paths built in.

#include <fcntl.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace {

std::array<char, PATH_MAX> place_of(const char* folder, const char* name) {
    const char* root = std::getenv("ARBITRO_SCRATCH");
    std::array<char, PATH_MAX> path{};
    std::snprintf(path.data(), path.size(), "%s%s%s", root != nullptr ? root : "", folder,
                  name + std::strspn(name, "/"));
    return path;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's own names are reserved ones.
extern "C" {

int shm_open(const char* name, int flags, mode_t mode) {
    return ::open(place_of("/dev/shm/", name).data(), flags | O_NOFOLLOW | O_CLOEXEC, mode);
}

int shm_unlink(const char* name) {
    return ::unlink(place_of("/dev/shm/", name).data());
}

sem_t* sem_open(const char* name, int flags, ...) noexcept {
    const auto path = place_of("/dev/shm/sem.", name);
    int fd = (flags & O_CREAT) != 0 ? ::open(path.data(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    const bool is_new = fd >= 0;
    if (!is_new && (flags & (O_CREAT | O_EXCL)) != (O_CREAT | O_EXCL)) fd = ::open(path.data(), O_RDWR | O_CLOEXEC);
    if (fd < 0) return SEM_FAILED;
    void* memory = ::ftruncate(fd, sizeof(sem_t)) == 0
                       ? ::mmap(nullptr, sizeof(sem_t), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0)
                       : MAP_FAILED;
    ::close(fd);
    if (memory == MAP_FAILED) return SEM_FAILED;
    if (is_new) {
        std::va_list more;
        va_start(more, flags);
        va_arg(more, mode_t);
        ::sem_init(static_cast<sem_t*>(memory), 1, va_arg(more, unsigned));
        va_end(more);
    }
    return static_cast<sem_t*>(memory);
}

int sem_close(sem_t* semaphore) noexcept {
    return ::munmap(semaphore, sizeof(sem_t));
}

int sem_unlink(const char* name) noexcept {
    return ::unlink(place_of("/dev/shm/sem.", name).data());
}

std::FILE* tmpfile() {
    auto path = place_of("/tmp/", "XXXXXX");
    const int fd = ::mkstemp(path.data());
    return fd >= 0 && ::unlink(path.data()) == 0 ? ::fdopen(fd, "w+") : nullptr;
}

std::FILE* tmpfile64() {
    return tmpfile();
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
