#pragma once

#include "referee/process/sandbox/confinement.hpp"
#include "referee/process/sandbox/pipe_covers.hpp"
#include "referee/process/sandbox/view.hpp"

namespace arbitro {

/// A sandbox of namespaces, with only what the program may see mounted in it.
class Bubblewrap final : public Confinement {
public:
    /// Throws SandboxRefused without bubblewrap. Before version 0.7, it cannot make folders that are `sized`.
    Bubblewrap(const HiddenPaths& hidden, const Runtimes& runtimes, bool sized);

    Path shim_inside() const override;
    std::unique_ptr<KeeperLink> prepare(const Invocation& program, const std::stop_token& stop) const override;

private:
    Path bubblewrap_;
    bool sized_;
    Views views_;
    PipeCovers pipe_covers_;
};

}  // namespace arbitro
