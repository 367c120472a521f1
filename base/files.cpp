#include "base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <system_error>

#include "base/units.hpp"
#include "protocol/errors.hpp"
#include "protocol/text.hpp"

namespace arbitro {
namespace {

std::string cannot(const std::string& action, int error) {
    return "cannot " + action + ": " + std::generic_category().message(error);
}

/// Some file systems have no such thing as a sync.
bool synced(const Fd& fd) {
    return ::fsync(fd.get()) == 0 || errno == EINVAL || errno == ENOTSUP;
}

}  // namespace

std::string shown(const Path& path) {
    return printable(path.native());
}

std::string shown_for_shell(const Path& path) {
    std::string text = shown(path);
    if (text.find_first_of(" !\"#$&'()*;<>?[\\]`{|}~") == std::string::npos) return text;
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
    return word + '\'';
}

void fail_system(const std::string& action, int error) {
    throw MachineError(cannot(action, error));
}

void fail_on_users_path(const std::string& action, int error) {
    if (is_shortage(error)) fail_system(action, error);
    throw InputError(cannot(action, error));
}

bool is_shortage(int error) {
    return error == ENOMEM || error == EAGAIN || error == EMFILE || error == ENFILE || error == ENOSPC ||
           error == EDQUOT || error == EIO;
}

Fd::~Fd() {
    if (fd_ >= 0) ::close(fd_);
}

bool write_all(int fd, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(fd, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes.remove_prefix(count);
    }
    return true;
}

void sync_path(const Path& path) {
    const Fd fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!(fd ? synced(fd) : errno == EACCES)) fail_system("write " + shown(path));
}

OutputFile::OutputFile(Path path, Sync sync)
    : path_(std::move(path)),
      draft_(path_.parent_path() / ("." + path_.filename().native() + ".new")),
      synced_(sync == Sync::always || (sync == Sync::if_replacing && ::access(path_.c_str(), F_OK) == 0)),
      fd_(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666)) {
    if (!fd_) fail_system("write " + shown(path_));
}

OutputFile::~OutputFile() {
    if (!draft_.empty()) ::unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
    constexpr std::size_t worth_a_write = 1 << 16;
    if (buffer_.size() + bytes.size() > worth_a_write) {
        send(buffer_);
        buffer_.clear();
    }
    if (bytes.size() > worth_a_write) return send(bytes);
    buffer_ += bytes;
}

void OutputFile::send(std::string_view bytes) {
    check(error_ == 0 && write_all(fd_.get(), bytes));
    sent_ += std::ssize(bytes);
}

void OutputFile::check(bool succeeded) {
    if (succeeded) return;
    if (error_ == 0) error_ = errno;
    [[maybe_unused]] const int ignored = ::ftruncate(fd_.get(), committed_);
    fail_system("write " + shown(path_), error_);
}

void OutputFile::commit() {
    send(buffer_);
    buffer_.clear();
    if (sent_ == committed_) return;
    if (synced_) check(synced(fd_));
    // A network file system tells of a full quota only when a descriptor is closed, and any one will do.
    const int twin = ::fcntl(fd_.get(), F_DUPFD_CLOEXEC, 0);
    check(twin >= 0 && ::close(twin) == 0);
    committed_ = sent_;
}

void OutputFile::put_in_place() {
    commit();
    check(::rename(draft_.c_str(), path_.c_str()) == 0);
    draft_.clear();
}

void replace_file(const Path& path, std::string_view bytes, Sync sync) {
    OutputFile file(path, sync);
    file.write(bytes);
    file.put_in_place();
}

std::string read_file(const Path& path, std::size_t limit) {
    const Fd fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!fd) fail_on_users_path("read " + shown(path), errno);
    const auto check_size = [&](std::size_t size) {
        if (size <= limit) return;
        throw InputError(shown(path) + " is over the limit of " + size_text(static_cast<std::int64_t>(limit)));
    };
    if (struct stat status{}; ::fstat(fd.get(), &status) == 0 && S_ISREG(status.st_mode)) check_size(status.st_size);
    std::string bytes;
    std::array<char, 1 << 16> block;
    while (const ssize_t count = ::read(fd.get(), block.data(), block.size())) {
        if (count < 0 && errno != EINTR) fail_on_users_path("read " + shown(path), errno);
        if (count > 0) bytes.append(block.data(), count);
        check_size(bytes.size());
    }
    return bytes;
}

std::string read_end_of(const Path& path, std::size_t most) {
    const Fd fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!fd && is_shortage(errno)) fail_system("read " + shown(path));
    struct stat status {};
    if (!fd || ::fstat(fd.get(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
    std::string bytes(std::min<std::size_t>(most, status.st_size), '\0');
    const ssize_t count = ::pread(fd.get(), bytes.data(), bytes.size(), status.st_size - std::ssize(bytes));
    if (count < 0) fail_system("read " + shown(path));
    bytes.resize(count);
    return bytes;
}

void make_folder(const Path& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) fail_on_users_path("make the folder " + shown(path), error.value());
}

// NFS shows other machines the locks on a file that is open for writing, and keeps a folder's to this one.
Fd lock_folder(const Path& folder) {
    const Fd itself(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!itself) fail_on_users_path("open the folder " + shown(folder), errno);
    Fd fd(::openat(itself.get(), ".lock", O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
    if (!fd) fail_system("write in " + shown(folder));
    const struct flock whole { .l_type = F_WRLCK };
    if (::fcntl(fd.get(), F_OFD_SETLK, &whole) == 0) return fd;
    if (errno == EAGAIN || errno == EACCES)
        throw InputError("another arbitro is at work in " + shown(folder) + "; wait, or stop it");
    fail_system("lock " + shown(folder));
}

std::pair<Fd, Fd> make_pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_system("make a pipe");
    return {Fd(ends[0]), Fd(ends[1])};
}

void make_nonblocking(const Fd& fd) {
    ::fcntl(fd.get(), F_SETFL, O_NONBLOCK);
}

bool is_within(const Path& path, const Path& folder) {
    const std::string& inner = path.native();
    const std::string& outer = folder.native();
    return !outer.empty() && inner.starts_with(outer) &&
           (inner.size() == outer.size() || outer.back() == '/' || inner[outer.size()] == '/');
}

std::string extension_of(const Path& file) {
    std::string extension = file.extension();
    for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return extension.empty() ? "" : extension.substr(1);
}

TemporaryFolder::TemporaryFolder() {
    const char* parent = std::getenv("TMPDIR");
    std::string pattern = std::string(parent != nullptr && *parent == '/' ? parent : "/tmp") + "/arbitro-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) fail_system("make a temporary folder");
    path_ = std::filesystem::canonical(pattern);
}

TemporaryFolder::TemporaryFolder(const Path& parent) {
    std::string pattern = parent / ".arbitro-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) fail_on_users_path("write in " + shown(parent), errno);
    path_ = std::filesystem::canonical(pattern);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::vector<Path> children_of(const Path& folder) {
    std::error_code error;
    std::vector<Path> children;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) children.push_back(entry.path());
    if (is_shortage(error.value())) fail_system("list " + shown(folder), error.value());
    std::ranges::sort(children);
    return children;
}

}  // namespace arbitro
