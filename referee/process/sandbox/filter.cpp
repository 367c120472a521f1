#include "referee/process/sandbox/filter.hpp"

#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <memory>

#include "base/files.hpp"

namespace arbitro {
namespace {

// These fail as if the kernel lacked them, which makes libraries fall back on something else.
constexpr auto missing_calls = {
    // Their arguments cannot be inspected, or they act out of the filter's sight.
    "clone3", "io_uring_setup", "io_uring_enter", "io_uring_register",
    // Memory that no limit counts.
    "memfd_create", "memfd_secret", "shmget", "msgget", "semget"};

constexpr auto refused_calls = {
    // A socket file can be reached even through a read-only mount.
    "socket", "connect", "bind",
    // Other processes, and the kernel's shared state.
    "ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "keyctl", "add_key", "request_key", "bpf",
    "perf_event_open", "userfaultfd", "syslog", "fanotify_init",
    // Ways to another view of the files.
    "unshare", "setns", "mount", "umount2", "pivot_root", "chroot", "fsopen", "open_tree", "move_mount",
    "open_by_handle_at"};

// These succeed and do nothing, since Mono and .NET take a refusal badly.
constexpr auto ignored_calls = {
    // A priority so low that the fair clock would hardly run.
    "sched_setscheduler", "sched_setattr", "sched_setparam", "setpriority", "ioprio_set",
    // Each session may be given as much of a core as a whole other bot.
    "setsid"};

scmp_arg_cmp masked(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

}  // namespace

std::string system_call_filter() {
    const std::unique_ptr<void, void (*)(scmp_filter_ctx)> filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
    const auto require = [](int status) {
        if (status < 0) fail_system("prepare the sandbox's filter", -status);
    };
    if (!filter) require(-ENOMEM);
    const auto deny = [&](const char* name, int error, std::initializer_list<scmp_arg_cmp> when = {}) {
        const int call = seccomp_syscall_resolve_name(name);
        if (call == __NR_SCMP_ERROR) return;
        require(seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(error), call, when.size(), when.begin()));
    };
    require(seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
    for (const char* name : missing_calls) deny(name, ENOSYS);
    for (const char* name : refused_calls) deny(name, EPERM);
    for (const char* name : ignored_calls) deny(name, 0);
    // Only the keeper, pid 1, has a core to choose, and it chooses afresh for each program. Its limits are handed down.
    deny("sched_setaffinity", 0, {{0, SCMP_CMP_NE, 1, 0}});
    deny("prlimit64", EPERM, {masked(0, 0xFFFFFFFF, 1)});
    deny("clone", EPERM, {masked(0, CLONE_NEWUSER, CLONE_NEWUSER)});
    deny("ioctl", EPERM, {masked(1, 0xFFFFFFFF, TIOCSTI)});
    // One of a datagram pair could still send to any socket file by its name.
    deny("socketpair", EACCES, {masked(1, 0xF, SOCK_DGRAM)});
    deny("socketpair", EACCES, {masked(1, 0xF, SOCK_RAW)});

    const Fd file(::memfd_create("filter", MFD_CLOEXEC));
    if (!file) require(-errno);
    require(seccomp_export_bpf(filter.get(), file.get()));
    std::string program(::lseek(file.get(), 0, SEEK_CUR), '\0');
    if (::pread(file.get(), program.data(), program.size(), 0) != std::ssize(program)) require(-EIO);
    return program;
}

}  // namespace arbitro
