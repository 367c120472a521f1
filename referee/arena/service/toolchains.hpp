#pragma once

#include <map>
#include <mutex>

#include "base/thread_pool.hpp"
#include "referee/arena/arena.hpp"
#include "referee/entries/languages/starters.hpp"

namespace arbitro::arena {

/// The languages that this machine can build and run. For any thread.
class Toolchains {
public:
    explicit Toolchains(const Arena& arena);

    /// The tools are asked their versions once, in the background. Each is null until it has answered.
    Json languages_json();

    /// What the editor begins with: the skeleton of the arena's task, the starters, or where those cannot play,
    /// skeletons.
    struct Beginning {
        std::string language;
        std::string file;
        std::string text;
    };
    const std::vector<Beginning>& starters() const { return starters_; }

private:
    struct Row {
        std::string extension;
        std::vector<std::string> build;
        std::vector<std::string> command;

        const std::string& tool() const { return build.empty() ? command[0] : build[0]; }
    };

    void ask_versions();

    std::vector<Row> rows_;
    std::vector<Beginning> starters_;
    std::mutex mutex_;
    std::map<std::string, std::string> versions_;  ///< By tool.
    ThreadPool asking_;
};

}  // namespace arbitro::arena
