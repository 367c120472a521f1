#include "referee/process/sandbox/filter.hpp"

#include <fcntl.h>
#include <linux/fs.h>
#include <linux/sockios.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include <memory>

#include "base/files.hpp"
#include "referee/process/keeper/landlock.hpp"

namespace arbitro {
namespace {

// These fail as if the kernel lacked them, which makes libraries fall back on something else.
constexpr auto missing_calls = {
    // Their arguments cannot be inspected, or they act out of the filter's sight.
    "clone3", "io_uring_setup", "io_uring_enter", "io_uring_register",
    // Memory that no limit counts.
    "memfd_create", "memfd_secret", "shmget", "msgget", "semget"};

constexpr auto refused_calls = {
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

// With no namespaces, these would reach the machine's own.
constexpr auto refused_under_landlock = {
    "shmat", "shmctl", "msgsnd", "msgrcv", "msgctl", "semop", "semtimedop", "semctl", "mq_open", "mq_unlink",
    // Landlock has no say in these.
    "chown", "fchown", "lchown", "fchownat", "utime", "utimes", "futimesat", "inotify_add_watch"};

// Tools take these for a plain file system's answer. Room that is taken in an instant cannot be watched.
constexpr auto unsupported_under_landlock = {"fallocate", "getxattr",  "lgetxattr",   "fgetxattr",    "setxattr",
                                             "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"};

/// Calls from Linux 6.5 on, which this filter was written without.
constexpr int first_unknown_call = 451;
constexpr int last_unknown_call = 511;

scmp_arg_cmp masked(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

}  // namespace

std::string system_call_filter(int landlock) {
    const std::unique_ptr<void, void (*)(scmp_filter_ctx)> filter(seccomp_init(SCMP_ACT_ALLOW), seccomp_release);
    const auto require = [](int status) {
        if (status < 0) fail_system("prepare the sandbox's filter", -status);
    };
    if (!filter) require(-ENOMEM);
    using Conditions = std::initializer_list<scmp_arg_cmp>;
    const auto add = [&](int call, std::uint32_t action, Conditions when) {
        if (call != __NR_SCMP_ERROR)
            require(seccomp_rule_add_array(filter.get(), action, call, when.size(), when.begin()));
    };
    const auto deny = [&](const char* name, int error, Conditions when = {}) {
        add(seccomp_syscall_resolve_name(name), SCMP_ACT_ERRNO(error), when);
    };
    // See keeper/supervisor.cpp.
    const auto supervise = [&](const char* name, Conditions when = {}) {
        add(seccomp_syscall_resolve_name(name), SCMP_ACT_NOTIFY, when);
    };
    require(seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
    for (const char* name : missing_calls) deny(name, ENOSYS);
    for (const char* name : refused_calls) deny(name, EPERM);
    for (const char* name : ignored_calls) deny(name, 0);
    for (int call = first_unknown_call; call <= last_unknown_call; ++call) add(call, SCMP_ACT_ERRNO(ENOSYS), {});
    // Only the keeper has a core to choose, and it chooses afresh for each program. Its limits are handed down.
    deny("sched_setaffinity", 0, {{0, SCMP_CMP_NE, keeper::keepers_pid, 0}});
    supervise("prlimit64", {{0, SCMP_CMP_NE, 0, 0}});
    deny("clone", EPERM, {masked(0, CLONE_NEWUSER, CLONE_NEWUSER)});
    deny("ioctl", EPERM, {masked(1, 0xFFFFFFFF, TIOCSTI)});
    // A socket file can be reached even through a read-only mount, and a datagram sent to one without connecting.
    deny("socket", EPERM, {{0, SCMP_CMP_NE, AF_UNIX, 0}});
    for (const int type : {SOCK_DGRAM, SOCK_RAW, SOCK_SEQPACKET}) deny("socket", EPERM, {masked(1, 0xF, type)});
    for (const int type : {SOCK_DGRAM, SOCK_RAW}) deny("socketpair", EACCES, {masked(1, 0xF, type)});
    for (const char* name : {"bind", "connect"}) supervise(name);

    if (landlock != 0) {
        for (const char* name : refused_under_landlock) deny(name, EPERM);
        for (const char* name : unsupported_under_landlock) deny(name, EOPNOTSUPP);
        for (const char* name : {"chmod", "fchmod", "fchmodat", "truncate", "utimensat"}) supervise(name);
        // Ways to empty a file that is opened only to read, and to open one with no right at all.
        deny("openat2", ENOSYS);
        for (const auto& [name, flags] : {std::pair{"open", 1}, {"openat", 2}}) {
            deny(name, EACCES, {masked(flags, O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC)});
            deny(name, EACCES, {masked(flags, O_ACCMODE, O_ACCMODE)});
        }
        // Ways to change a file's flags, to hold up whoever opens it, and to have the kernel signal a stranger.
        for (const scmp_datum_t request : std::initializer_list<scmp_datum_t>{FS_IOC_SETFLAGS, FS_IOC_FSSETXATTR,
                                                                              FS_IOC_SETVERSION, FIOSETOWN, SIOCSPGRP})
            deny("ioctl", EPERM, {masked(1, 0xFFFFFFFF, request)});
        for (const int request : {F_SETOWN, F_SETOWN_EX, F_SETLEASE, F_NOTIFY})
            deny("fcntl", EPERM, {masked(1, 0xFFFFFFFF, request)});
        deny("setpgid", EPERM, {masked(1, 0xFFFFFFFF, keeper::keepers_pid)});
    }
    if (landlock != 0 && landlock < keeper::landlock_with_signals) {
        for (const char* name : {"kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo", "pidfd_open"})
            supervise(name);
    }

    const Fd file(::memfd_create("filter", MFD_CLOEXEC));
    if (!file) require(-errno);
    require(seccomp_export_bpf(filter.get(), file.get()));
    std::string program(::lseek(file.get(), 0, SEEK_CUR), '\0');
    if (::pread(file.get(), program.data(), program.size(), 0) != std::ssize(program)) require(-EIO);
    return program;
}

}  // namespace arbitro
