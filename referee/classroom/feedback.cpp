#include "referee/classroom/feedback.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <ctime>
#include <memory>
#include <set>

#include "base/unicode.hpp"
#include "referee/classroom/page.hpp"

namespace arbitro::classroom {
namespace {

/// Names are in the encoding of the locale, which must be UTF-8.
class ZipWriter {
public:
    explicit ZipWriter(const Path& path) : path_(path), file_(path) {
        check(archive_write_set_format_zip(zip_.get()));
        check(archive_write_set_bytes_in_last_block(zip_.get(), 1));
        const auto keep = [](archive*, void* bytes, const void* block, std::size_t size) {
            static_cast<std::string*>(bytes)->append(static_cast<const char*>(block), size);
            return static_cast<la_ssize_t>(size);
        };
        check(archive_write_open(zip_.get(), &pending_, nullptr, keep, nullptr));
    }

    void add(const std::string& name, std::string_view bytes) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> member(archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(member.get(), name.c_str());
        archive_entry_set_mode(member.get(), AE_IFREG | 0644);
        archive_entry_set_size(member.get(), std::ssize(bytes));
        archive_entry_set_mtime(member.get(), std::time(nullptr), 0);
        check(archive_write_header(zip_.get(), member.get()));
        check(archive_write_data(zip_.get(), bytes.data(), bytes.size()));
        file_.write(std::exchange(pending_, {}));
    }

    void finish() {
        check(archive_write_close(zip_.get()));
        file_.write(pending_);
        file_.put_in_place();
    }

private:
    void check(la_ssize_t status) const {
        if (status >= 0) return;
        const char* reason = archive_error_string(zip_.get());
        throw MachineError("cannot write " + shown(path_) + ": " + (reason != nullptr ? reason : "libarchive failed"));
    }

    Path path_;
    OutputFile file_;
    std::string pending_;
    std::unique_ptr<archive, int (*)(archive*)> zip_{archive_write_new(), archive_write_free};
};

std::string with_spaces_for(std::string name, std::string_view signs) {
    std::ranges::replace_if(
        name, [&](char c) { return signs.find(c) != std::string_view::npos; }, ' ');
    return name;
}

}  // namespace

void write_feedback(const MarkList& list, const Language& language, const Path& folder, const Context& context) {
    make_folder(folder);
    const std::vector<Mark>& marks = list.marks;
    const Reviewer reviewer(list.rules);
    ZipWriter zip(folder / "feedback.zip");
    std::set<std::string> names;
    for (const Mark& mark : marks) {
        throw_if_stopped(context.stop);
        context.observer.progress(static_cast<double>(names.size()) / static_cast<double>(marks.size()), "feedback");
        // Windows takes none of these signs in a file's name, and tells no two names apart by their capitals.
        std::string name = with_spaces_for(mark.name(), R"(/\<>:"|?*)");
        while (!names.insert(plain_letters(name)).second) name += '+';
        if (mark.withdrawn) {
            std::filesystem::remove(folder / (name + ".html"));
            continue;
        }
        const std::string page = feedback_page(
            mark, mark.review && mark.tally.won > 0 ? mark.review(reviewer) : GamesReview(), list, language);
        const std::optional<std::string>& id = mark.entrant.id;
        replace_file(folder / (name + ".html"), page);
        // Moodle splits a name at its underscores, and takes the second part for the id.
        zip.add(id ? fmt::format("{}_{}_assignsubmission_file_/feedback.html", with_spaces_for(name, "_"),
                                 with_spaces_for(*id, "/\\"))
                   : name + ".html",
                page);
    }
    zip.finish();
}

}  // namespace arbitro::classroom
