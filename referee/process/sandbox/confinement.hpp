#pragma once

#include "referee/process/keeper/brief.hpp"
#include "referee/process/sandbox/sandbox.hpp"

namespace arbitro {

/// What the two sandboxes have in common: what a program sees, its filter, its user and its keeper.
class Confinement : public Sandbox {
public:
    bool confines() const final { return true; }
    std::string cause_of_failure(const Invocation& program, std::string_view log) const final;
    /// The shim, as its programs see it.
    virtual Path shim_inside() const { return shim_; }

protected:
    /// `landlock` is as in a keeper::Brief.
    Confinement(const HiddenPaths& hidden, const Runtimes& runtimes, int landlock);

    keeper::Brief brief_for(const Invocation& program, const Sight& sight) const;
    /// `files` are those after keeper::brief_fd.
    std::unique_ptr<KeeperLink> start_keeper(const Words& command, const keeper::Brief& brief, std::vector<Fd> files,
                                             Words environment, const std::stop_token& stop) const;

    const Sights sights_;
    const Path shim_;

private:
    int landlock_;
    bool as_root_;
};

/// The size of each of its scratch folders.
std::int64_t scratch_bytes_for(const Invocation& program);

Fd file_in_memory(std::string_view bytes);

}  // namespace arbitro
