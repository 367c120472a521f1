// Preloaded into arbitro, makes the kernel's Landlock seem no newer than LANDLOCK_VERSION, or missing if that is 0.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/syscall.h>

long syscall(long number, ...) {
    long words[6];
    va_list more;
    va_start(more, number);
    for (int i = 0; i < 6; ++i) words[i] = va_arg(more, long);
    va_end(more);
    long (*real)(long, ...) = dlsym(RTLD_NEXT, "syscall");
    const long result = real(number, words[0], words[1], words[2], words[3], words[4], words[5]);
    if (number != SYS_landlock_create_ruleset || words[0] != 0) return result;
    const long newest = atol(getenv("LANDLOCK_VERSION"));
    if (newest == 0) errno = ENOSYS;
    return newest == 0 ? -1 : result < newest ? result : newest;
}
