// arbitro-unpack ARCHIVE FOLDER BYTES FILES: unpacks an archive into an empty folder, and prints what came of it as
// JSON, which archive.cpp reads. It is a program apart because libarchive is slow to load, and reads strangers' bytes.
//
// It makes only plain files and folders, and never a link. So a path that is inside by its spelling is inside.

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <system_error>
#include <vector>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "protocol/text.hpp"

namespace {

namespace fs = std::filesystem;

constexpr int max_folder_depth = 40;
constexpr rlim_t max_cpu_seconds = 120;

/// Why the archive is given up: "damaged", "encrypted", "method", "bytes", "files" or "depth".
struct Refusal {
    std::string kind;
    std::string reason;
};

void throw_if_shortage(int error) {
    if (error == ENOSPC || error == EDQUOT || error == EIO || error == EROFS || error == EMFILE || error == ENFILE) {
        throw std::system_error(error, std::generic_category());
    }
}

class Unpacker {
public:
    Unpacker(fs::path folder, std::int64_t max_bytes, std::int64_t max_files)
        : folder_(std::move(folder)), max_bytes_(max_bytes), max_files_(max_files) {
        // Without its index a zip has been cut short, and read as a stream it could lose students unnoticed.
        for (const auto support :
             {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
              archive_read_support_format_7zip, archive_read_support_format_rar, archive_read_support_format_rar5,
              archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
              archive_read_support_filter_zstd}) {
            support(reader_.get());
        }
    }

    /// With no folder, it only adds up what the headers say.
    nlohmann::json unpack(const char* file) try {
        if (archive_read_open_filename(reader_.get(), file, block_.size()) != ARCHIVE_OK)
            throw Refusal{"damaged", reason()};
        archive_entry* member = nullptr;
        for (int status = 0; (status = archive_read_next_header(reader_.get(), &member)) != ARCHIVE_EOF;) {
            if (status != ARCHIVE_OK && status != ARCHIVE_WARN) refuse_as_unreadable();
            take(member);
        }
        // libarchive is content with a tar that stops between two members, with none of the blocks that end one.
        if ((archive_format(reader_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
            archive_filter_bytes(reader_.get(), 0) == archive_read_header_position(reader_.get())) {
            throw Refusal{"damaged", "its end is missing"};
        }
        return {{"bytes", bytes_}, {"files", files_}, {"left_out", left_out_}};
    } catch (const Refusal& refusal) {
        return {{"refused", refusal.kind}, {"reason", refusal.reason}};
    }

private:
    std::string reason() const {
        const char* text = archive_error_string(reader_.get());
        return text != nullptr ? text : "";
    }

    /// Only once the archive is open: before that, libarchive crashes if it is asked about encryption.
    [[noreturn]] void refuse_as_unreadable() {
        if (reason().starts_with("Unsupported")) throw Refusal{"method", reason()};
        throw Refusal{archive_read_has_encrypted_entries(reader_.get()) > 0 ? "encrypted" : "damaged", reason()};
    }

    void take(archive_entry* member) {
        if (++files_ > max_files_) throw Refusal{"files"};
        if (archive_entry_size(member) > max_bytes_ - bytes_) throw Refusal{"bytes"};
        if (archive_entry_is_encrypted(member) != 0) throw Refusal{"encrypted"};
        if (folder_.empty()) return void(bytes_ += archive_entry_size(member));
        // A zip's names that are not UTF-8 are in the code page of DOS.
        const char* spelled = archive_entry_pathname(member);
        std::string name = arbitro::decoded(spelled != nullptr ? spelled : "",
                                            archive_format(reader_.get()) == ARCHIVE_FORMAT_ZIP ? "IBM850" : nullptr);
        if (arbitro::find_invalid_utf8(name) == std::string::npos)
            name = arbitro::composed(name);  // macOS splits accents.
        std::ranges::replace(name, '\\', '/');
        if (std::ranges::count(name, '/') > max_folder_depth) throw Refusal{"depth"};
        const fs::path path = name;
        const bool inside = path.is_relative() && std::find(path.begin(), path.end(), "..") == path.end();
        const bool is_folder = archive_entry_filetype(member) == AE_IFDIR;
        const bool is_file = archive_entry_filetype(member) == AE_IFREG && archive_entry_hardlink(member) == nullptr;
        if (inside && is_folder && make_folders(folder_ / path)) return;
        const bool wanted = inside && is_file && make_folders((folder_ / path).parent_path());
        const mode_t mode = (archive_entry_perm(member) & S_IXUSR) != 0 ? 0755 : 0644;
        const int fd = wanted ? ::open((folder_ / path).c_str(), O_WRONLY | O_CREAT | O_TRUNC, mode) : -1;
        if (wanted && fd < 0) throw_if_shortage(errno);
        if (fd < 0) left_out_.push_back(name.substr(0, 300));
        copy_data(fd);
        if (fd >= 0) ::close(fd);
    }

    bool make_folders(const fs::path& path) {
        std::error_code error;
        fs::path made;
        for (const fs::path& step : path) {
            // Folders that the archive only implies count too. One that it lists is counted twice.
            if (fs::create_directory(made /= step, error) && ++files_ > max_files_) throw Refusal{"files"};
            throw_if_shortage(error.value());
        }
        return !error;
    }

    /// A header's size may lie, so the bytes are counted as they come, even those that are left out.
    void copy_data(int fd) {
        while (const la_ssize_t count = archive_read_data(reader_.get(), block_.data(), block_.size())) {
            if (count < 0) refuse_as_unreadable();
            if ((bytes_ += count) > max_bytes_) throw Refusal{"bytes"};
            for (la_ssize_t done = 0, more = 0; fd >= 0 && done < count; done += more) {
                more = ::write(fd, block_.data() + done, count - done);
                if (more < 0) throw std::system_error(errno, std::generic_category());
            }
        }
    }

    std::unique_ptr<archive, int (*)(archive*)> reader_{archive_read_new(), archive_read_free};
    fs::path folder_;
    std::int64_t max_bytes_;
    std::int64_t max_files_;
    std::int64_t bytes_ = 0;
    std::int64_t files_ = 0;
    std::vector<std::string> left_out_;
    std::array<char, 1 << 16> block_{};
};

/// An archive that breaks its reader, or keeps it busy for ever, is a damaged one.
extern "C" void give_up(int /*signal*/) {
    static constexpr char verdict[] = R"({"refused": "damaged", "reason": "it could not be read to its end"})";
    ::_exit(::write(STDOUT_FILENO, verdict, sizeof verdict - 1) < 0 ? 1 : 0);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 5) {
        std::fputs("arbitro-unpack is a part of arbitro; see arbitro run --help\n", stderr);
        return 2;
    }
    std::setlocale(LC_CTYPE, "C.UTF-8");  // libarchive gives names in the locale's encoding.
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGXCPU}) std::signal(signal, give_up);
    const rlimit cpu{max_cpu_seconds, max_cpu_seconds + 5};
    ::setrlimit(RLIMIT_CPU, &cpu);
    nlohmann::json outcome;
    for (const char* folder : {"", static_cast<const char*>(argv[2])}) {
        outcome = Unpacker(folder, std::stoll(argv[3]), std::stoll(argv[4])).unpack(argv[1]);
        if (outcome.contains("refused")) break;
    }
    std::puts(outcome.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace).c_str());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "cannot unpack an archive into the temporary folder: %s\n", error.what());
    return 1;
}
