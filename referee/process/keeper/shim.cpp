// arbitro-shim: the last step inside the sandbox. It gives up root, sets the limits and becomes the bot.
//
//   arbitro-shim UID MAX_TASKS MAX_DATA EXECUTABLE ARGV0 [ARGUMENT…]

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "referee/process/keeper/channel.hpp"

namespace {

using namespace arbitro::keeper;

void require(bool done, const char* step) {
    if (done) return;
    std::perror(step);
    std::_Exit(1);
}

void limit(int resource, rlim_t most) {
    rlimit present{};
    ::getrlimit(resource, &present);
    const rlim_t lower = most < present.rlim_max ? most : present.rlim_max;
    const rlimit both{lower, lower};
    require(::setrlimit(resource, &both) == 0, "arbitro-shim: setrlimit");
}

// RLIMIT_NPROC does not bind root, so a root referee's bot gets a user of its own. It keeps the right to read files
// that only root may, since its own may be such; it sees nothing else but the system's, and every mount is read-only.
void leave_root(uid_t user) {
    constexpr unsigned kept = 1U << CAP_DAC_OVERRIDE;
    require(::prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP | SECBIT_NOROOT | SECBIT_NOROOT_LOCKED) == 0,
            "arbitro-shim: securebits");
    require(::setgroups(0, nullptr) == 0 && ::setresgid(user, user, user) == 0 && ::setresuid(user, user, user) == 0,
            "arbitro-shim: setuid");
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> sets{{{kept, kept, kept}, {}}};
    require(::syscall(SYS_capset, &header, sets.data()) == 0 &&
                ::prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0) == 0,
            "arbitro-shim: capset");
}

void report(std::int32_t word) {
    require(::write(shim_status, &word, sizeof word) == sizeof word, "arbitro-shim: report");
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 6) {
        std::fputs("arbitro-shim is a part of arbitro, which starts it when it needs it.\n", stderr);
        return 2;
    }
    require(::dup2(shim_input, 0) == 0 && ::dup2(shim_output, 1) == 1 && ::fcntl(shim_status, F_SETFD, FD_CLOEXEC) == 0,
            "arbitro-shim: descriptors");
    for (const int fd : {shim_input, shim_output, bwrap_arguments, bwrap_seccomp}) ::close(fd);

    if (const auto user = static_cast<uid_t>(std::atoll(argv[1]))) leave_root(user);
    limit(RLIMIT_NPROC, std::atoll(argv[2]));
    if (const rlim_t data = std::atoll(argv[3])) limit(RLIMIT_DATA, data);
    limit(RLIMIT_NOFILE, 1024);
    limit(RLIMIT_MSGQUEUE, 0);

    report(ready);
    ::execv(argv[4], argv + 5);
    report(errno);
    return 127;
}
