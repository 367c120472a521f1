#pragma once

// What entrants' files hold, so that a change is noticed.

#include <map>
#include <set>
#include <string>
#include <vector>

#include "referee/entries/entry.hpp"

namespace arbitro {

struct FileState {
    std::string content;                           ///< Differs if the file does. Empty if there is nothing there.
    std::optional<std::filesystem::perms> rights;  ///< Its owner's, to read and to execute, where they were looked at.

    friend bool operator==(const FileState&, const FileState&) = default;
};

using FileStates = std::map<Path, FileState>;

/// Reads each file once, however many entries share it.
class FileHasher {
public:
    /// Every file of these sources, with its hash. `skipped` is a folder to leave out: the tournament's own.
    FileStates hashes_of(const std::vector<Path>& sources, const Path& skipped);
    /// A file's hash and its owner's rights, a link's target, or that it is a folder.
    FileState state_of(const Path& path);
    /// For Entrant::fingerprint.
    std::string fingerprint(const Entry& entry, const Path& skipped);

private:
    const std::string& hash_of(const Path& file);

    std::map<Path, std::string> known_;
};

/// All that is in the copy that was made of an entry. None if it plays where it lies.
std::vector<Path> files_of_copy(const Entry& entry, const Path& tournament_folder);

/// The files below a folder, but for logs and what is hidden or cached. None if there is more than an entry may hold.
std::vector<Path> files_to_watch_in(const Path& folder);

/// Tells the folders that an entrant has to itself from those that it shares.
class FolderOwners {
public:
    /// `others` are further paths that are not of these entries, such as the tournament's file and folder.
    FolderOwners(const std::vector<Entry>& entries, std::set<Path> others);

    /// Its `directory`, if it was given one for itself. Otherwise empty.
    Path directory_of(const Entry& entry) const;
    /// What may shape its play besides the files that its command names: the files in that directory, or else the
    /// modules in the folders that it has to itself inside a shared one.
    std::vector<Path> unnamed_files_of(const Entry& entry) const;

private:
    bool has_to_itself(const Entry& entry, const Path& folder) const;

    std::set<Path> claimed_;
    std::map<Path, int> tenants_;  ///< By directory.
};

}  // namespace arbitro
