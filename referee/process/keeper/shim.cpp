// arbitro-shim: pid 1 of a sandbox. It finishes what bubblewrap began, and is then the keeper of the programs inside.
//
//   arbitro-shim UID SCRATCH_BYTES [WRITABLE_FOLDER]

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include "referee/process/keeper/channel.hpp"
#include "referee/process/keeper/keeper.hpp"
#include "referee/process/keeper/landlock.hpp"
#include "referee/process/keeper/limits.hpp"

namespace {

using namespace arbitro::keeper;

void require(bool done, const char* step) {
    if (!done) throw std::system_error(errno, std::generic_category(), step);
}

// A read-only mount does not keep a named pipe from being written.
void write_only_beneath(const std::vector<const char*>& folders) {
    if (!has_landlock()) return;
    constexpr std::uint64_t rights = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REFER;
    const auto allow = [](long rules, int fd, std::uint64_t allowed) {
        const landlock_path_beneath_attr rule{.allowed_access = allowed, .parent_fd = fd};
        require(::syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0, "Landlock");
    };
    const landlock_ruleset_attr handled{.handled_access_fs = rights};
    const long rules = ::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    require(rules >= 0, "Landlock");
    for (const char* folder : folders) allow(rules, ::open(folder, O_PATH), rights);
    allow(rules, terminals_fd, LANDLOCK_ACCESS_FS_WRITE_FILE);  // A terminal may be opened again as /dev/stdout.
    require(::syscall(SYS_landlock_restrict_self, rules, 0) == 0, "Landlock");
}

// RLIMIT_NPROC does not bind root, so a root referee's bot gets a user of its own. It keeps the right to read files
// that only root may, since its own may be such; it sees nothing else but the system's, and every mount is read-only.
void leave_root(uid_t user) {
    constexpr unsigned kept = 1U << CAP_DAC_OVERRIDE;
    require(::prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP | SECBIT_NOROOT | SECBIT_NOROOT_LOCKED) == 0,
            "securebits");
    require(::setgroups(0, nullptr) == 0 && ::setresgid(user, user, user) == 0 && ::setresuid(user, user, user) == 0,
            "setuid");
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> sets{{{kept, kept, kept}, {}}};
    require(::syscall(SYS_capset, &header, sets.data()) == 0 &&
                ::prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0) == 0,
            "capset");
}

// Before Linux 5.14 the limit counts all of a user's processes on the machine, and would strike an honest bot.
void limit_tasks() {
    rlimit limit{};
    ::getrlimit(RLIMIT_NPROC, &limit);
    limit.rlim_cur = 2;
    ::setrlimit(RLIMIT_NPROC, &limit);
    const pid_t child = ::fork();
    if (child == 0) ::_exit(0);
    if (child > 0) {
        ::waitpid(child, nullptr, 0);
        limit.rlim_max = std::min<rlim_t>(limit.rlim_max, refused_tasks);
    }
    limit.rlim_cur = limit.rlim_max;
    require(::setrlimit(RLIMIT_NPROC, &limit) == 0, "setrlimit");
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 3 || ::getpid() != 1 || !has_referee()) {
        std::fputs("arbitro-shim is a part of arbitro, which starts it when it needs it.\n", stderr);
        return 2;
    }
    const Scratch scratch(std::atoll(argv[2]));
    std::vector<const char*> writable{"/dev", "/tmp"};
    writable.insert(writable.end(), argv + 3, argv + argc);
    write_only_beneath(writable);
    ::closefrom(terminals_fd);
    if (const auto user = static_cast<uid_t>(std::atoll(argv[1]))) leave_root(user);
    // Its programs run as the same user, and must not reach its memory or its descriptors.
    require(::prctl(PR_SET_DUMPABLE, 0) == 0, "prctl");
    limit_tasks();
    require(::write(socket_fd, "", 1) == 1, "write");
    serve(&scratch);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "arbitro-shim: %s\n", error.what());
    return 3;
}
