#pragma once

#include <map>
#include <mutex>

#include "referee/arena/versions.hpp"

namespace arbitro::arena {

/// The uploads that are on their way in. They are on the arena's disk, in files with no name.
class Uploads {
public:
    class Incoming {
    public:
        /// Throws Refusal if the member has too much on the way already.
        Incoming(Uploads& all, Id member, std::int64_t bytes);
        Incoming(const Incoming&) = delete;
        ~Incoming();

        /// A failure waits for contents(), so that the sender hears of it.
        void add(std::string_view piece);
        /// Throws MachineError.
        Pieces contents() const;

    private:
        Uploads& all_;
        Id member_;
        std::int64_t bytes_;
        Fd file_;
        int error_ = 0;
    };

    Uploads(Path folder, std::int64_t allowance) : folder_(std::move(folder)), allowance_(allowance) {}

private:
    Path folder_;
    std::int64_t allowance_;
    std::mutex mutex_;
    std::map<Id, std::int64_t> coming_;  ///< By member.
};

}  // namespace arbitro::arena
