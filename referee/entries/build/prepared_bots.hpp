#pragma once

#include "referee/entries/build/build.hpp"
#include "referee/entries/languages/runtimes.hpp"

namespace arbitro {

/// Bots made ready for games outside a tournament: built in a temporary folder, and hidden from each other.
/// Look at each entrant's `build_fault` before playing it.
struct PreparedBots {
    PreparedBots(std::vector<Entry> given, HiddenPaths hidden, const BuildSettings& settings, const Context& context)
        : entries(std::move(given)) {
        build_entries(entries, folder.path(), hidden, settings, context);
        hidden.insert(folder.path());
        for (const Entry& entry : entries) hide_entry(hidden, entry.program, entry.sources);
        sandbox = open_sandbox(settings.sandbox, hidden, context);
    }

    TemporaryFolder folder;
    std::vector<Entry> entries;
    std::shared_ptr<const Sandbox> sandbox;
};

}  // namespace arbitro
