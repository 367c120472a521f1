#pragma once

// Descriptors, paths, and files that are written whole or not at all. A failure to write is a MachineError.

#include <cerrno>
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

/// Writes beside its path until put_in_place(), and may go on growing afterwards.
class OutputFile {
public:
    explicit OutputFile(Path path);
    OutputFile(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void flush();
    /// Atomically replaces whatever was at the path.
    void put_in_place();

private:
    Path path_;
    Path draft_;  ///< Empty once in place.
    Fd fd_;
    std::string buffer_;
};

void replace_file(const Path& path, std::string_view bytes);

/// A regular file or a pipe of at most `limit` bytes. Throws InputError.
std::string read_file(const Path& path, std::size_t limit);

/// In order. None if the folder cannot be read.
std::vector<Path> children_of(const Path& folder);
/// With its parents. A path that cannot be a folder is an InputError.
void make_folder(const Path& path);

/// Keeps every other arbitro from writing to a folder for as long as the descriptor is open. Throws InputError.
Fd lock_folder(const Path& folder);

/// {read end, write end}, both closed on exec.
std::pair<Fd, Fd> make_pipe();
void make_nonblocking(const Fd& fd);

/// Whether `path` is `folder` or lies below it, by their spelling alone.
bool is_within(const Path& path, const Path& folder);

/// A private folder that goes with its contents.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const Path& path() const { return path_; }

private:
    Path path_;
};

}  // namespace arbitro
