#include "base/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <system_error>

#include "protocol/errors.hpp"
#include "protocol/text.hpp"
#include "protocol/units.hpp"

namespace arbitro {
namespace {

std::string cannot(const std::string& action, int error) {
    return "cannot " + action + ": " + std::generic_category().message(error);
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

OutputFile::OutputFile(Path path)
    : path_(std::move(path)),
      draft_(path_.parent_path() / ("." + path_.filename().native() + ".new")),
      fd_(::open(draft_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666)) {
    if (!fd_) fail_system("write " + shown(path_));
}

OutputFile::~OutputFile() {
    if (!draft_.empty()) ::unlink(draft_.c_str());
}

void OutputFile::write(std::string_view bytes) {
    constexpr std::size_t worth_a_write = 1 << 16;
    if (buffer_.size() + bytes.size() > worth_a_write) flush();
    if (bytes.size() <= worth_a_write) {
        buffer_ += bytes;
    } else if (!write_all(fd_.get(), bytes)) {
        fail_system("write " + shown(path_));
    }
}

void OutputFile::flush() {
    if (!write_all(fd_.get(), buffer_)) fail_system("write " + shown(path_));
    buffer_.clear();
}

void OutputFile::put_in_place() {
    flush();
    if (::rename(draft_.c_str(), path_.c_str()) != 0) fail_system("write " + shown(path_));
    draft_.clear();
}

void replace_file(const Path& path, std::string_view bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.put_in_place();
}

std::string read_file(const Path& path, std::size_t limit) {
    const Fd fd(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!fd) fail_on_users_path("read " + shown(path), errno);
    std::string bytes;
    std::array<char, 1 << 16> block;
    while (const ssize_t count = ::read(fd.get(), block.data(), block.size())) {
        if (count < 0 && errno != EINTR) fail_on_users_path("read " + shown(path), errno);
        if (count > 0) bytes.append(block.data(), count);
        if (bytes.size() > limit) {
            throw InputError(shown(path) + " is over the limit of " + size_text(static_cast<std::int64_t>(limit)));
        }
    }
    return bytes;
}

void make_folder(const Path& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    if (error) fail_on_users_path("make the folder " + shown(path), error.value());
}

Fd lock_folder(const Path& folder) {
    Fd fd(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!fd) fail_on_users_path("open the folder " + shown(folder), errno);
    if (::flock(fd.get(), LOCK_EX | LOCK_NB) == 0) return fd;
    if (errno == EWOULDBLOCK) throw InputError("another arbitro is at work in " + shown(folder) + "; wait, or stop it");
    // NFS locks only what is open for writing, which a folder never is.
    fd = Fd(::open((folder / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (fd && ::flock(fd.get(), LOCK_EX | LOCK_NB) == 0) return fd;
    fail_on_users_path("lock " + shown(folder), errno == EWOULDBLOCK ? EBUSY : errno);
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

TemporaryFolder::TemporaryFolder() {
    const char* parent = std::getenv("TMPDIR");
    std::string pattern = std::string(parent != nullptr && *parent == '/' ? parent : "/tmp") + "/arbitro-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr) fail_system("make a temporary folder");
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
