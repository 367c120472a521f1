#include "referee/process/keeper/landlock.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "referee/process/keeper/channel.hpp"

namespace arbitro::keeper {
namespace {

// Debian 12's headers end at version 2.
constexpr std::uint64_t truncate_right = 1 << 14;
constexpr std::uint64_t sockets_and_signals = 3;
struct Handled {
    std::uint64_t files = 0;
    std::uint64_t network = 0;
    std::uint64_t scoped = 0;
};

constexpr std::uint64_t read_file = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_EXECUTE;
constexpr std::uint64_t use_device = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;

std::uint64_t all_rights(int version) {
    return (2 * LANDLOCK_ACCESS_FS_REFER - 1) | (version >= 3 ? truncate_right : 0);
}

long new_ruleset(const Handled& handled) {
    const long rules = ::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    require(rules >= 0, "Landlock");
    return rules;
}

bool add_rule(int rules, int fd, std::uint64_t rights) {
    const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = fd};
    return ::syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

/// A path that is not there is passed over. A file gets those of the rights that a file can have.
void allow(int rules, const std::string& path, std::uint64_t rights) {
    const Descriptor place(::open(path.c_str(), O_PATH | O_CLOEXEC));
    require(place.fd >= 0 || (errno != EMFILE && errno != ENFILE && errno != ENOMEM), path);
    struct stat file {};
    if (::fstat(place.fd, &file) != 0) return;
    if (!S_ISDIR(file.st_mode)) rights &= read_file | use_device;
    require(rights == 0 || add_rule(rules, place.fd, rights), "Landlock");
}

}  // namespace

void write_only_in_scratch(const Brief& brief) {
    if (landlock_version() == 0) return;
    constexpr std::uint64_t rights = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_REFER;
    const Descriptor rules(new_ruleset({rights}));
    for (const char* folder : {"/dev", temporary_folder, own_folder, brief.writable.c_str()})
        allow(rules.fd, folder, rights);
    // A terminal may be opened again as /dev/stdout.
    require(add_rule(rules.fd, terminals_fd, LANDLOCK_ACCESS_FS_WRITE_FILE) &&
                ::syscall(SYS_landlock_restrict_self, rules.fd, 0) == 0,
            "Landlock");
}

Ruleset::Ruleset(const Brief& brief, std::span<const int> streams)
    : rules_(new_ruleset(
          {all_rights(brief.landlock), 0, brief.landlock >= landlock_with_signals ? sockets_and_signals : 0})) {
    for (const auto& [kind, path] : brief.steps) {
        if (kind == Step::read || kind == Step::redirector)
            allow(rules_.fd, path, read_file | LANDLOCK_ACCESS_FS_READ_DIR);
        if (kind == Step::list) allow(rules_.fd, path, LANDLOCK_ACCESS_FS_READ_DIR);
    }
    const std::uint64_t change =
        all_rights(brief.landlock) & ~(LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK);
    for (const char* folder : {temporary_folder, shared_memory_folder, own_folder})
        allow(rules_.fd, brief.root + folder, change);
    allow(rules_.fd, brief.writable, change);
    for (const char* device : {"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"})
        allow(rules_.fd, device, use_device);
    for (const int stream : streams) {
        if (::isatty(stream) != 0) require(add_rule(rules_.fd, stream, use_device), "Landlock");
    }
}

// Runtimes look themselves up in /proc. The rest of it has the referee's command line.
bool Ruleset::enter() const {
    add_rule(rules_.fd, ::open("/proc/self", O_PATH | O_CLOEXEC),
             LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR);
    return ::syscall(SYS_landlock_restrict_self, rules_.fd, 0) == 0;
}

}  // namespace arbitro::keeper
