#pragma once

#include "referee/tournament/file_states.hpp"
#include "results/store.hpp"

namespace arbitro {

/// The private side of one entrant: how to start it, and what its files held when it was entered.
struct EntryRecord {
    Program program;
    std::vector<Path> sources;
    FileStates hashes;   ///< Of the sources.
    FileStates played;   ///< Of the copy that plays.
    FileStates unnamed;  ///< See FolderOwners.
    bool owns_directory = false;
    std::string fingerprint;
    Path build_log;           ///< Relative to the tournament's folder. Empty for none.
    std::string build_fault;  ///< Its detail, withheld or not. Stores before format 3 lack it.
    /// Of the programs that it had before.
    std::vector<Path> retired;
    /// Of those that the organiser has replaced since its latest download, and the files of the first of them.
    std::vector<std::string> retired_fingerprints;
    FileStates overruled;

    /// All that has been private to it.
    HiddenPaths private_paths() const;
};

/// `folder` is the tournament's, and canonical. Built copies lie in it, and go with it if it is moved.
std::optional<EntryRecord> read_entry_record(const Store& store, const Path& folder, EntrantId entrant);
void write_entry_record(Store& store, const Path& folder, EntrantId entrant, const EntryRecord& record);

}  // namespace arbitro
