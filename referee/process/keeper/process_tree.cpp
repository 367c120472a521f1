#include "referee/process/keeper/process_tree.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <system_error>

namespace arbitro {
namespace {

void fail_if_short() {
    if (errno == EMFILE || errno == ENFILE || errno == ENOMEM) {
        throw std::system_error(errno, std::generic_category(), "cannot read /proc");
    }
}

std::string proc_file(const std::string& path) {
    const int fd = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (fd < 0) return fail_if_short(), "";
    std::string text;
    std::array<char, 4096> block;
    for (ssize_t count = 0; (count = ::read(fd, block.data(), block.size())) > 0;) text.append(block.data(), count);
    ::close(fd);
    return text;
}

std::vector<pid_t> numbered_entries(const std::string& path) {
    std::vector<pid_t> numbers;
    DIR* folder = ::opendir(path.c_str());
    if (folder == nullptr) return fail_if_short(), numbers;
    while (const dirent* entry = ::readdir(folder)) {
        if (const int number = std::atoi(entry->d_name); number > 0) numbers.push_back(number);
    }
    ::closedir(folder);
    return numbers;
}

/// A stat file, by the field numbers of proc(5). The name in field 2 may hold anything, brackets included.
struct StatFile {
    explicit StatFile(const std::string& path) {
        std::string text = proc_file(path);
        const std::size_t name_end = text.rfind(')');
        if (name_end == std::string::npos || name_end + 4 > text.size()) return;
        state = text[name_end + 2];
        char* at = &text[name_end + 3];
        for (std::size_t number = 4; number < field.size(); ++number) field[number] = std::strtoll(at, &at, 10);
    }

    char state = 0;  ///< 0 if the process is gone.
    std::array<std::int64_t, 25> field{};
};

std::int64_t value_after(const std::string& text, std::string_view label) {
    const std::size_t at = text.find(label);
    return at == std::string::npos ? -1 : std::atoll(text.c_str() + at + label.size());
}

}  // namespace

ProcessInfo process_info(pid_t pid) {
    static const std::int64_t page_bytes = ::sysconf(_SC_PAGESIZE);
    static const std::int64_t tick_ns = 1'000'000'000 / ::sysconf(_SC_CLK_TCK);
    const StatFile stat("/proc/" + std::to_string(pid) + "/stat");
    if (stat.state == 0) return {};
    return {.pid = pid,
            .parent = static_cast<pid_t>(stat.field[4]),
            .threads = static_cast<int>(stat.field[20]),
            .stopped = stat.state == 'T',
            .resident_bytes = stat.field[24] * page_bytes,
            .collected_cpu_ns = (stat.field[16] + stat.field[17]) * tick_ns,
            .collected_faults = stat.field[11]};
}

std::vector<ProcessInfo> descendants_of(pid_t root) {
    // Not every kernel lists a process's children, so this reads every process's parent.
    std::vector<ProcessInfo> all;
    for (const pid_t pid : numbered_entries("/proc")) {
        if (const ProcessInfo process = process_info(pid); process.pid != 0 && pid != root) all.push_back(process);
    }
    std::ranges::sort(all, {}, &ProcessInfo::parent);

    std::vector<ProcessInfo> found;
    for (std::size_t done = 0; done <= found.size(); ++done) {
        const pid_t parent = done == 0 ? root : found[done - 1].pid;
        auto child = std::ranges::lower_bound(all, parent, {}, &ProcessInfo::parent);
        for (; child != all.end() && child->parent == parent; ++child) found.push_back(*child);
    }
    return found;
}

std::vector<ThreadInfo> threads_of(pid_t pid) {
    const std::string tasks = "/proc/" + std::to_string(pid) + "/task/";
    std::vector<ThreadInfo> threads;
    for (const pid_t tid : numbered_entries(tasks)) {
        const std::string status = proc_file(tasks + std::to_string(tid) + "/status");
        std::string times = proc_file(tasks + std::to_string(tid) + "/schedstat");
        if (status.empty() || (times.empty() && waits_are_counted())) continue;
        char* at = times.data();
        const std::int64_t cpu_ns = std::strtoll(at, &at, 10);
        threads.push_back({tid, status.find("\nState:\tR") != std::string::npos, cpu_ns, std::strtoll(at, &at, 10),
                           value_after(status, "\nvoluntary_ctxt_switches:")});
    }
    return threads;
}

std::int64_t private_bytes_of(pid_t pid) {
    const std::string text = proc_file("/proc/" + std::to_string(pid) + "/smaps_rollup");
    const std::int64_t anonymous = value_after(text, "Pss_Anon:");
    return anonymous < 0 ? -1 : (anonymous + value_after(text, "Pss_Shmem:")) * 1024;
}

pid_t newest_pid() {
    const std::string text = proc_file("/proc/loadavg");
    return std::atoi(text.c_str() + (text.rfind(' ') + 1));
}

int tasks_on_machine() {
    return static_cast<int>(value_after(proc_file("/proc/loadavg"), "/"));
}

bool waits_are_counted() {
    static const std::string times = proc_file("/proc/self/schedstat");
    return times.find_first_of("123456789") != std::string::npos;
}

std::int64_t out_of_memory_kills() {
    return value_after(proc_file("/proc/vmstat"), "\noom_kill ");
}

}  // namespace arbitro
