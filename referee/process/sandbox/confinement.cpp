#include "referee/process/sandbox/confinement.hpp"

#include <linux/capability.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "referee/process/installation.hpp"
#include "referee/process/sandbox/filter.hpp"
#include "referee/process/sandbox/own_folder.hpp"

namespace arbitro {
namespace {

/// A range that no distribution gives to real users.
constexpr std::int64_t first_bot_user = 0x7F000000;
constexpr std::int64_t bot_users = 1 << 23;

/// Root with all users at its command, as against root by name in a user namespace, whom process limits do bind.
bool is_real_root() {
    std::int64_t inside = -1;
    std::int64_t outside = -1;
    std::int64_t count = 0;
    std::ifstream("/proc/self/uid_map") >> inside >> outside >> count;
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> sets{};
    constexpr unsigned needed =
        1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_SETPCAP | 1U << CAP_DAC_OVERRIDE | 1U << CAP_KILL;
    if (::syscall(SYS_capget, &header, sets.data()) != 0 || (sets[0].effective & needed) != needed) return false;
    return ::geteuid() == 0 && outside == 0 && count > first_bot_user + bot_users;
}

const std::string& filter_for(int landlock) {
    if (landlock == 0) {
        static const std::string under_bubblewrap = system_call_filter(0);
        return under_bubblewrap;
    }
    static const std::string under_landlock = system_call_filter(landlock);
    return under_landlock;
}

}  // namespace

std::int64_t scratch_bytes_for(const Invocation& program) {
    return program.writes_directory ? 1 << 30 : 64 << 20;
}

Fd file_in_memory(std::string_view bytes) {
    Fd fd(::memfd_create("arbitro", MFD_CLOEXEC));
    if (!fd || !write_all(fd.get(), bytes) || ::lseek(fd.get(), 0, SEEK_SET) != 0) fail_system("prepare the sandbox");
    return fd;
}

Confinement::Confinement(const HiddenPaths& hidden, const Runtimes& runtimes, int landlock)
    : Sandbox(runtimes),
      sights_(hidden, runtimes),
      shim_(companion("arbitro-shim")),
      landlock_(landlock),
      as_root_(is_real_root()) {}

keeper::Brief Confinement::brief_for(const Invocation& program, const Sight& sight) const {
    return {.user = as_root_ ? first_bot_user + std::random_device()() % bot_users : 0,
            .scratch_bytes = scratch_bytes_for(program),
            .landlock = landlock_,
            .writable = program.writes_directory ? program.directory : "",
            .filter = filter_for(landlock_),
            .steps = own_folder_steps(program, sight, sights_.hidden())};
}

std::unique_ptr<KeeperLink> Confinement::start_keeper(const Words& command, const keeper::Brief& brief,
                                                      std::vector<Fd> files, Words environment,
                                                      const std::stop_token& stop) const {
    files.insert(files.begin(), file_in_memory(brief.packed()));
    auto keeper = std::make_unique<KeeperLink>(command, files, stop);
    keeper->start_folder = brief.root + keeper::temporary_folder;
    keeper->environment = std::move(environment);
    add_unset(keeper->environment, runtimes().confined_variables(keeper->start_folder));
    if (std::ranges::any_of(brief.steps, &keeper::Step::lays_out)) keeper->own_folder = brief.root + keeper::own_folder;
    return keeper;
}

// Runtimes meet harmless refusals as they start, so only a bot's last words can tell one that mattered.
std::string Confinement::cause_of_failure(const Invocation& program, std::string_view log) const {
    constexpr std::array refusals{"Read-only file system",
                                  "Permission denied",
                                  "Operation not permitted",
                                  "Function not implemented",
                                  "Operation not supported",
                                  "in name resolution",
                                  "AccessDenied",
                                  "EACCES",
                                  "EPERM",
                                  "EROFS"};
    constexpr std::size_t last_words = 2000;
    log.remove_prefix(log.size() - std::min(log.size(), last_words));
    if (sights_.names_unseen_file(program, log)) {
        return "perhaps for want of a file that the sandbox hides: put the bot in a folder of its own, or give it a "
               "directory or a read in a tournament file";
    }
    if (std::ranges::none_of(refusals, [&](const char* words) { return log.find(words) != log.npos; })) return "";
    return "perhaps because the sandbox refused it something: it has no network, reads only its own files, and writes "
           "only beside them and in $TMPDIR";
}

}  // namespace arbitro
