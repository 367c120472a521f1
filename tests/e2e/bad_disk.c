// For LD_PRELOAD: a disk that fails, or that seems to be on NFS, for the files in the folder BAD_DISK.
//
//   BAD_DISK_CALL=N   The Nth write, sync, close or rename fails, with the errno BAD_DISK_ERROR
//   BAD_DISK_STAYS    So do all after it
//   BAD_DISK_NFS      statfs says NFS, and a folder's flock keeps nobody out, as between two machines
//   BAD_DISK_DIARY    A file that gets a line for each such call: its name, its path, and "failed" if it did

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_long calls;

__attribute__((constructor)) static void spare_the_bots(void) {
    unsetenv("LD_PRELOAD");
}

static long setting(const char* name) {
    const char* text = getenv(name);
    return text == NULL ? 0 : strtol(text, NULL, 10);
}

static int fails_on_path(const char* call, const char* path) {
    const char* folder = getenv("BAD_DISK");
    if (folder == NULL || strncmp(path, folder, strlen(folder)) != 0) return 0;
    const long number = ++calls;
    const long first = setting("BAD_DISK_CALL");
    const int fails = first > 0 && (number == first || (number > first && setting("BAD_DISK_STAYS")));
    const char* diary = getenv("BAD_DISK_DIARY");
    if (diary != NULL) {
        char line[PATH_MAX + 32];
        const int length = snprintf(line, sizeof line, "%s %s%s\n", call, path, fails ? " failed" : "");
        const int fd = open(diary, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0644);
        syscall(SYS_write, fd, line, length);
        syscall(SYS_close, fd);
    }
    return fails;
}

static int fails(const char* call, int fd) {
    char link[32];
    char path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    return readlink(link, path, sizeof path - 1) > 0 && fails_on_path(call, path);
}

static int failure(void) {
    errno = (int)setting("BAD_DISK_ERROR");
    return -1;
}

// A write that fails gets half way.
ssize_t write(int fd, const void* bytes, size_t count) {
    const int failed = fails("write", fd);
    const ssize_t written = syscall(SYS_write, fd, bytes, failed ? count / 2 : count);
    return failed ? failure() : written;
}

ssize_t pwrite64(int fd, const void* bytes, size_t count, off64_t offset) {
    const int failed = fails("write", fd);
    const ssize_t written = syscall(SYS_pwrite64, fd, bytes, failed ? count / 2 : count, offset);
    return failed ? failure() : written;
}

// No test cuts the power, so none need wait for the disk.
int fsync(int fd) {
    return fails("sync", fd) ? failure() : 0;
}

int fdatasync(int fd) {
    return fsync(fd);
}

// As over quota on NFS: a draft turns out never to have been written.
int close(int fd) {
    char link[32];
    char path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    const int is_draft = readlink(link, path, sizeof path - 1) > 0 && strstr(path, ".new") && !strstr(path, ".db");
    const int failed = is_draft && fails_on_path("close", path) && ftruncate(fd, 0) == 0;
    const int status = (int)syscall(SYS_close, fd);
    return failed ? failure() : status;
}

int rename(const char* from, const char* to) {
    return fails_on_path("rename", to) ? failure() : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int statfs(const char* path, struct statfs* status) {
    const int result = (int)syscall(SYS_statfs, path, status);
    if (setting("BAD_DISK_NFS")) status->f_type = NFS_SUPER_MAGIC;
    return result;
}

int flock(int fd, int operation) {
    struct stat status;
    if (setting("BAD_DISK_NFS") && fstat(fd, &status) == 0 && S_ISDIR(status.st_mode)) return 0;
    return (int)syscall(SYS_flock, fd, operation);
}
