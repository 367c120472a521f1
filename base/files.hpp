#pragma once

// Descriptors, paths, and files that are written whole or not at all. A failure to write is a MachineError.

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace arbitro {

using Path = std::filesystem::path;

/// A path as it may be shown in a message.
std::string shown(const Path& path);
/// The same, for a command that a message advises: a shell reads it as one word.
std::string shown_for_shell(const Path& path);

/// Throws a MachineError: "cannot ACTION: the system's reason".
[[noreturn]] void fail_system(const std::string& action, int error = errno);
/// The same for a shortage, and otherwise an InputError.
[[noreturn]] void fail_on_users_path(const std::string& action, int error);
/// Whether an errno says that the machine ran out of something, rather than that a request was wrong.
bool is_shortage(int error);

/// Owns a descriptor.
class Fd {
public:
    Fd() = default;
    explicit Fd(int fd) : fd_(fd) {}
    Fd(Fd&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
    Fd& operator=(Fd other) noexcept {
        std::swap(fd_, other.fd_);
        return *this;
    }
    ~Fd();

    int get() const { return fd_; }
    explicit operator bool() const { return fd_ >= 0; }

private:
    int fd_ = -1;
};

/// False, with errno set, if it could not write it all.
bool write_all(int fd, std::string_view bytes);

/// Waits until a file's contents, or a folder's list of names, would outlast a power cut.
void sync_path(const Path& path);

/// Whether a file must be on the disk before it gets its name, which takes milliseconds.
enum class Sync { never, if_replacing, always };

/// Writes beside its path until put_in_place(), and may go on growing afterwards. After a failure it holds what it did
/// at the last commit, and takes no more.
class OutputFile {
public:
    explicit OutputFile(Path path, Sync sync = Sync::if_replacing);
    OutputFile(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    /// Makes sure that the file system has taken all that was written.
    void commit();
    /// Commits, and atomically replaces whatever was at the path.
    void put_in_place();

private:
    void send(std::string_view bytes);
    void check(bool succeeded);

    Path path_;
    Path draft_;  ///< Empty once in place.
    bool synced_;
    Fd fd_;
    std::string buffer_;
    std::int64_t sent_ = 0;
    std::int64_t committed_ = 0;
    int error_ = 0;
};

void replace_file(const Path& path, std::string_view bytes, Sync sync = Sync::if_replacing);

/// A regular file or a pipe of at most `limit` bytes. Throws InputError.
std::string read_file(const Path& path, std::size_t limit);
/// The last `most` bytes of a regular file. Empty if there is none.
std::string read_end_of(const Path& path, std::size_t most);

/// In order. None if the folder cannot be read.
std::vector<Path> children_of(const Path& folder);
/// With its parents. A path that cannot be a folder is an InputError.
void make_folder(const Path& path);

/// Keeps every other arbitro, on any machine, from writing to a folder for as long as the descriptor is open. It leaves
/// an empty file there, ".lock". Throws InputError.
Fd lock_folder(const Path& folder);

/// {read end, write end}, both closed on exec.
std::pair<Fd, Fd> make_pipe();
void make_nonblocking(const Fd& fd);

/// Whether `path` is `folder` or lies below it, by their spelling alone.
bool is_within(const Path& path, const Path& folder);

/// In lower case, without the dot.
std::string extension_of(const Path& file);

/// A private folder that goes with its contents.
class TemporaryFolder {
public:
    TemporaryFolder();
    /// A hidden one, in a folder that the user has named.
    explicit TemporaryFolder(const Path& parent);
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const Path& path() const { return path_; }

private:
    Path path_;
};

}  // namespace arbitro
