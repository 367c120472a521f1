#include "referee/entries/copy.hpp"

#include <fmt/core.h>

#include "protocol/text.hpp"
#include "protocol/units.hpp"
#include "referee/entries/bot_toml.hpp"
#include "referee/entries/languages.hpp"
#include "referee/entries/source_text.hpp"

namespace arbitro {
namespace {

namespace fs = std::filesystem;

class SizeLimit {
public:
    void count(const fs::directory_entry& item) {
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

void copy_one_file(const Path& from, const Path& to, bool is_source) {
    const bool program = is_program(from);
    const bool executable = program || (fs::status(from).permissions() & fs::perms::owner_exec) != fs::perms::none;
    is_source |= program || starter_languages().knows(to) || extension_of(to) == "sh" || to.filename() == "Makefile";
    if (is_source && fs::file_size(from) <= max_source_bytes) {
        std::string text = read_file(from, max_source_bytes);
        OutputFile out(to);
        out.write(text.starts_with("\177ELF") ? text : clean_source(std::move(text), extension_of(to)));
        out.put_in_place();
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
        limit.count(*item);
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
        if (submission.file_name.empty()) return copy_tree(submission.source, copy, left_out);
        SizeLimit().count(fs::directory_entry(fs::canonical(submission.source)));
        copy_one_file(submission.source, copy / submission.file_name, true);
    } catch (const fs::filesystem_error& error) {
        if (is_shortage(error.code().value())) fail_system("copy " + shown(submission.source), error.code().value());
        throw BuildFailure("its files cannot be copied: " + error.code().message());
    } catch (const InputError&) {
        throw BuildFailure("one of its files cannot be read");
    }
}

void check_size(const Path& copy) {
    SizeLimit limit;
    std::error_code error;
    for (fs::recursive_directory_iterator item(copy, error), end; !error && item != end; item.increment(error)) {
        limit.count(*item);
    }
}

std::string remove_links_out_of(const Path& copy) {
    std::vector<Path> links;
    std::error_code error;
    for (fs::recursive_directory_iterator item(copy, error), end; !error && item != end; item.increment(error)) {
        std::error_code ignored;
        if (!item->is_symlink(ignored)) {
            // A folder that a build has locked could hide a link, and could not be cleared away.
            if (item->is_directory(ignored))
                fs::permissions(*item, fs::perms::owner_all, fs::perm_options::add, ignored);
            continue;
        }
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
