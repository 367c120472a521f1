#pragma once

#include <map>
#include <mutex>

#include "referee/arena/versions.hpp"

namespace arbitro::arena {

/// The uploads that are on their way in. They are on the arena's disk, in files with no name.
class Spools {
public:
    class Spool {
    public:
        /// Throws Refusal if the member has too much on the way already.
        Spool(Spools& all, Id member, std::int64_t bytes);
        Spool(const Spool&) = delete;
        ~Spool();

        /// A failure waits for contents(), so that the sender hears of it.
        void add(std::string_view piece);
        /// Throws MachineError.
        Pieces contents() const;

    private:
        Spools& all_;
        Id member_;
        std::int64_t bytes_;
        Fd file_;
        int error_ = 0;
    };

    Spools(Path folder, std::int64_t allowance) : folder_(std::move(folder)), allowance_(allowance) {}

private:
    Path folder_;
    std::int64_t allowance_;
    std::mutex mutex_;
    std::map<Id, std::int64_t> coming_;  ///< By member.
};

}  // namespace arbitro::arena
