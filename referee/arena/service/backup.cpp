#include "referee/arena/service/backup.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "referee/arena/closing.hpp"
#include "results/store.hpp"

namespace arbitro::arena {
namespace {

void pack(const std::vector<Path>& members, const Path& draft, const Path& file, const std::stop_token& stop) {
    const Fd out(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
    if (!out) fail_system("write " + shown(file));
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
    const auto check = [&](bool succeeded) {
        if (!succeeded)
            fail_system("write " + shown(file), archive_errno(writer.get()) > 0 ? archive_errno(writer.get()) : EIO);
    };
    check(archive_write_set_format_filter_by_ext_def(writer.get(), file.c_str(), ".tar.gz") == ARCHIVE_OK);
    check(archive_write_open_fd(writer.get(), out.get()) == ARCHIVE_OK);
    for (const Path& member : members) {
        const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
        archive_entry_set_pathname(entry.get(), member.lexically_relative(draft.parent_path()).c_str());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0600);
        archive_entry_set_uid(entry.get(), ::getuid());
        archive_entry_set_gid(entry.get(), ::getgid());
        archive_entry_set_mtime(entry.get(), present(), 0);
        archive_entry_set_size(entry.get(), static_cast<la_int64_t>(std::filesystem::file_size(member)));
        check(archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK);
        std::ifstream in(member, std::ios::binary);
        for (std::string piece(1 << 20, '\0'); in.read(piece.data(), std::ssize(piece)).gcount() > 0;) {
            throw_if_stopped(stop);
            check(archive_write_data(writer.get(), piece.data(), in.gcount()) == in.gcount());
        }
        if (!in.eof()) fail_system("read " + shown(member));
    }
    check(archive_write_close(writer.get()) == ARCHIVE_OK);
}

}  // namespace

void back_up(Arena& arena, const Path& given, const std::stop_token& stop) {
    const Path file = std::filesystem::weakly_canonical(std::filesystem::absolute(given));
    const std::string name = file.filename();
    const bool is_the_arenas =
        file.parent_path() == arena.folder && (name == Settings::file_name || name.starts_with(ArenaStore::file_name));
    if (is_the_arenas || (std::filesystem::exists(file) && !std::filesystem::is_regular_file(file)))
        throw InputError(shown(given) + " cannot be replaced by a backup; name a file such as club.tar.gz");
    const TemporaryFolder drafts(file.parent_path());  // There must be room there anyway.
    std::vector<Path> members{drafts.path() / Settings::file_name, drafts.path() / ArenaStore::file_name};
    std::filesystem::copy_file(arena.folder / Settings::file_name, members[0]);
    arena.store.copy_to(members[1]);
    if (const Path exam = Path(closing_folder) / Store::file_name;
        Reading(arena.store).note("closing_ladder") && std::filesystem::exists(arena.folder / exam)) {
        make_folder(drafts.path() / closing_folder);
        Database(arena.folder / exam, Database::Mode::write)
            .query("VACUUM INTO ?", members.emplace_back(drafts.path() / exam).native())
            .step();
    }
    if (std::error_code error; std::filesystem::is_directory(arena.folder / Task::folder_name, error)) {
        std::filesystem::copy(arena.folder / Task::folder_name, drafts.path() / Task::folder_name,
                              std::filesystem::copy_options::recursive);
        for (const auto& item : std::filesystem::recursive_directory_iterator(drafts.path() / Task::folder_name)) {
            if (item.is_regular_file()) members.push_back(item);
        }
    }
    pack(members, drafts.path() / "archive", file, stop);
    sync_path(drafts.path() / "archive");
    std::filesystem::rename(drafts.path() / "archive", file);
    sync_path(file.parent_path());
}

}  // namespace arbitro::arena
