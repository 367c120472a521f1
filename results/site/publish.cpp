#include "results/site/publish.hpp"

#include <fcntl.h>

#include <cstdio>

#include "results/public_files.hpp"
#include "results/site/site.hpp"

namespace arbitro {
namespace {

void remove_tree(const Path& folder) {
    std::error_code error;
    std::filesystem::remove_all(folder, error);
    if (error) fail_system("remove " + shown(folder), error.value());
}

/// Data files refer to one another, so they change all at once.
void replace_folder(const Path& folder, const Path& draft) {
    if (::renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, folder.c_str(), RENAME_EXCHANGE) == 0) return remove_tree(draft);
    remove_tree(folder);
    if (::rename(draft.c_str(), folder.c_str()) != 0) fail_system("write " + shown(folder));
}

}  // namespace

bool has_site(const Path& folder) {
    std::error_code error;
    return std::filesystem::exists(folder / site_folder_name / Site::data_folder / Site::first_data_file, error);
}

void publish_site(const Ledger& ledger) {
    const Path folder = ledger.folder() / site_folder_name;
    make_folder(folder);
    const Fd lock = lock_folder(folder);
    Site site(ledger, ledger.bracket(), Showing::published);

    const Path draft = folder / ".data.new";
    remove_tree(draft);
    make_folder(draft);
    site.each_data_file([&](const std::string& name) { replace_file(draft / name, site.data_file(name).value()); });

    OutputFile games(folder / games_file_name);
    for (Site::GamesCursor cursor; const std::optional<std::string> lines = site.next_games(cursor);)
        games.write(*lines);
    games.put_in_place();
    for (const std::string& name : site.top_files()) replace_file(folder / name, site.top_file(name).value());
    replace_folder(folder / Site::data_folder, draft);
}

}  // namespace arbitro
