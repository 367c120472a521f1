// arbitro-shim: the keeper of one sandbox. Under bubblewrap it is pid 1, and finishes what that began. Its brief is on
// brief_fd.

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/securebits.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "referee/process/keeper/channel.hpp"
#include "referee/process/keeper/keeper.hpp"
#include "referee/process/keeper/landlock.hpp"
#include "referee/process/keeper/limits.hpp"
#include "referee/process/keeper/supervisor.hpp"

namespace {

using namespace arbitro::keeper;

/// All but the right to read, if it has that.
void drop_capabilities() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> sets{};
    require(::syscall(SYS_capget, &header, sets.data()) == 0, "capget");
    const unsigned kept = sets[0].permitted & 1U << CAP_DAC_OVERRIDE;
    sets = {{{kept, kept, kept}, {}}};
    require(::syscall(SYS_capset, &header, sets.data()) == 0, "capset");
}

// RLIMIT_NPROC does not bind root, so a root referee's bot gets a user of its own. It keeps the right to read files
// that only root may, since its own may be such; it sees nothing else but the system's, and can change none of them.
void leave_root(uid_t user) {
    require(::prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP | SECBIT_NOROOT | SECBIT_NOROOT_LOCKED) == 0,
            "securebits");
    require(::setgroups(0, nullptr) == 0 && ::setresgid(user, user, user) == 0 && ::setresuid(user, user, user) == 0,
            "setuid");
    drop_capabilities();
    require(::prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0) == 0, "capset");
}

// Outside a user namespace, or before Linux 5.14, the limit counts all of a user's processes on the machine. It is then
// only a bound on a bot that forks without end.
void limit_tasks() {
    rlimit limit{};
    ::getrlimit(RLIMIT_NPROC, &limit);
    limit.rlim_cur = 2;
    ::setrlimit(RLIMIT_NPROC, &limit);
    const pid_t child = ::fork();
    if (child == 0) ::_exit(0);
    if (child > 0) ::waitpid(child, nullptr, 0);
    limit.rlim_max =
        std::min<rlim_t>(limit.rlim_max, child > 0 ? refused_tasks : arbitro::tasks_on_machine() + 8 * refused_tasks);
    limit.rlim_cur = limit.rlim_max;
    require(::setrlimit(RLIMIT_NPROC, &limit) == 0, "setrlimit");
}

Brief read_brief() {
    std::string bytes(std::max<off_t>(::lseek(brief_fd, 0, SEEK_END), 0), '\0');
    require(::pread(brief_fd, bytes.data(), bytes.size(), 0) == std::ssize(bytes), "read its brief");
    return Brief::unpacked(bytes);
}

}  // namespace

int main() try {
    if (!has_referee()) {
        std::fputs("arbitro-shim is a part of arbitro, which starts it when it needs it.\n", stderr);
        return 2;
    }
    const Brief brief = read_brief();
    const auto change_user = [&] {
        brief.user != 0 ? leave_root(static_cast<uid_t>(brief.user)) : drop_capabilities();
    };
    require(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "prctl");
    ::umask(022);
    // bubblewrap's folders are its user's to open up, and under Landlock they are the bot's from the start.
    if (brief.landlock != 0) change_user();
    Scratch scratch(brief);
    if (brief.landlock == 0) {
        write_only_in_scratch(brief);
        change_user();
    } else {
        const rlimit size{static_cast<rlim_t>(brief.scratch_bytes), static_cast<rlim_t>(brief.scratch_bytes)};
        ::setrlimit(RLIMIT_FSIZE, &size);
    }
    ::closefrom(brief_fd);
    scratch.furnish();
    // Its programs run as the same user, and must not reach its memory or its descriptors.
    require(::prctl(PR_SET_DUMPABLE, 0) == 0, "prctl");
    limit_tasks();
    filter_and_supervise(scratch);
    require(::write(socket_fd, "", 1) == 1, "write");
    serve(&scratch);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "arbitro-shim: %s\n", error.what());
    return 3;
}
