#pragma once

#include "referee/process/sandbox/confinement.hpp"

namespace arbitro {

/// A sandbox that needs no privilege and no namespace: a program is among the machine's files and processes, and may
/// not touch them.
class Landlock final : public Confinement {
public:
    /// Throws SandboxRefused if the kernel lacks it.
    Landlock(const HiddenPaths& hidden, const Runtimes& runtimes);

    std::unique_ptr<KeeperLink> prepare(const Invocation& program, const std::stop_token& stop) const override;

private:
    void allow(const Path& path, std::vector<keeper::Step>& steps) const;

    const Path temporary_;
    const Path redirector_;
};

}  // namespace arbitro
