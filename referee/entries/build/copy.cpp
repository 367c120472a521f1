#include "referee/entries/build/copy.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <climits>

#include "base/units.hpp"
#include "protocol/text.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/file_kinds.hpp"
#include "referee/entries/languages/recipes.hpp"
#include "referee/entries/languages/source_text.hpp"

namespace arbitro {
namespace {

namespace fs = std::filesystem;

class SizeLimit {
public:
    void count(const fs::directory_entry& item, int depth = 0) {
        if (depth >= max_entry_depth) throw BuildFailure(fmt::format("its folders are over {} deep", max_entry_depth));
        if (item.path().native().size() >= PATH_MAX) throw BuildFailure("the path of one of its files is too long");
        std::error_code error;
        const std::uintmax_t size = item.is_symlink(error) ? 0 : item.file_size(error);
        bytes_ += error ? 0 : size;
        if (bytes_ > max_entry_bytes) throw BuildFailure("its files come to over " + size_text(max_entry_bytes));
        if (++files_ > max_entry_files) throw BuildFailure(fmt::format("it holds over {} files", max_entry_files));
    }

private:
    std::uintmax_t bytes_ = 0;
    int files_ = 0;
};

// With no draft beside it, for which the longest names leave no room.
void write_new_file(const Path& path, std::string_view bytes) {
    const Fd fd(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    // Closing any copy of a descriptor reports what a network disk could not write.
    if (!fd || !write_all(fd.get(), bytes) || ::close(::fcntl(fd.get(), F_DUPFD_CLOEXEC, 0)) != 0)
        throw fs::filesystem_error("write", std::error_code(errno, std::generic_category()));
}

void copy_one_file(const Path& from, const Path& to, bool is_source) {
    const bool program = is_program(from);
    const bool executable = program || (fs::status(from).permissions() & fs::perms::owner_exec) != fs::perms::none;
    is_source |= program || !language_of(to).name.empty() || to.filename() == "Makefile";
    if (is_source && fs::file_size(from) <= max_source_bytes) {
        std::string text = read_file(from, max_source_bytes);
        write_new_file(to, text.starts_with("\177ELF") ? text : clean_source(std::move(text), to));
    } else {
        fs::copy_file(from, to);
    }
    fs::permissions(to, static_cast<fs::perms>(executable ? 0755 : 0644));
}

void copy_tree(const Path& source, const Path& copy, const std::set<Path>& left_out) {
    SizeLimit limit;
    for (auto item = fs::recursive_directory_iterator(source); item != fs::recursive_directory_iterator(); ++item) {
        const Path name = item->path().filename();
        const Path to = copy / item->path().lexically_relative(source);
        if (name == ".git" || name == "__MACOSX" || name.native().starts_with("._") ||
            left_out.contains(item->path())) {
            item.disable_recursion_pending();
            continue;
        }
        limit.count(*item, item.depth());
        // A harness wins, and is never written through a link.
        if (item->is_symlink() || !item->is_directory() || !fs::is_directory(fs::symlink_status(to)))
            fs::remove_all(to);
        if (item->is_symlink()) {
            fs::copy_symlink(item->path(), to);
        } else if (item->is_directory()) {
            fs::create_directory(to);
        } else if (item->is_regular_file()) {
            copy_one_file(item->path(), to, false);
        }
    }
}

}  // namespace

void copy_submission(const Submission& submission, const Path& copy, const std::set<Path>& left_out) {
    try {
        if (submission.file_name.empty()) {
            copy_tree(submission.source, copy, left_out);
        } else {
            SizeLimit().count(fs::directory_entry(fs::canonical(submission.source)));
            copy_one_file(submission.source, copy / submission.file_name, true);
        }
        if (!submission.harness.empty()) copy_tree(submission.harness, copy / submission.harness_place, {});
        if (submission.driver.name.empty()) return;
        const Path driver = copy / submission.directory / submission.driver.name;
        fs::remove_all(driver);
        write_new_file(driver, submission.driver.bytes);
    } catch (const fs::filesystem_error& error) {
        const int code = error.code().value();
        if (is_shortage(code) || code == EFBIG || code == EROFS) fail_system("copy " + shown(submission.source), code);
        throw BuildFailure("its files cannot be copied: " + error.code().message());
    } catch (const InputError&) {
        throw BuildFailure("one of its files cannot be read");
    }
}

void check_size(const Path& copy) {
    SizeLimit limit;
    std::error_code error;
    for (fs::recursive_directory_iterator item(copy, error), end; !error && item != end; item.increment(error)) {
        limit.count(*item, item.depth());
    }
}

void unlock_copy(const Path& copy) {
    std::error_code error;
    std::error_code ignored;
    fs::permissions(copy, fs::perms::owner_all, fs::perm_options::add, ignored);
    for (fs::recursive_directory_iterator item(copy, error), end; !error && item != end; item.increment(error)) {
        if (item.depth() >= max_entry_depth) item.disable_recursion_pending();
        if (item->is_symlink(ignored)) continue;
        if (item->is_directory(ignored)) {
            fs::permissions(*item, fs::perms::owner_all, fs::perm_options::add, ignored);
        } else if (!item->is_regular_file(ignored)) {
            fs::remove(*item, ignored);
        } else {
            fs::permissions(*item, fs::perms::owner_read, fs::perm_options::add, ignored);
        }
    }
}

void require_room(const Path& folder, std::int64_t bytes) {
    std::string name = folder / ".room-XXXXXX";
    const Fd fd(::mkostemp(name.data(), O_CLOEXEC));
    const int error = fd ? (::unlink(name.c_str()), ::posix_fallocate(fd.get(), 0, bytes)) : errno;
    if (is_shortage(error)) fail_system("build in " + shown(folder), error);
}

std::string remove_links_out_of(const Path& copy) {
    std::vector<Path> links;
    std::error_code error;
    for (fs::recursive_directory_iterator item(copy, error), end; !error && item != end; item.increment(error)) {
        std::error_code ignored;
        if (!item->is_symlink(ignored)) continue;
        const Path link = item->path().lexically_relative(copy);
        const Path target = fs::read_symlink(item->path(), ignored);
        if (!stays_inside(copy, link) || !stays_inside(copy, link.parent_path() / target)) links.push_back(link);
    }
    std::string notes;
    for (const Path& link : links) {
        if (!error) fs::remove(copy / link, error);
        notes += "# arbitro: the link " + quote(link.native()) + " leads outside the bot's folder, and was left out\n";
    }
    if (is_shortage(error.value())) fail_system("look through " + shown(copy), error.value());
    if (error) throw BuildFailure("its folder cannot be read: " + error.message());
    return notes;
}

}  // namespace arbitro
