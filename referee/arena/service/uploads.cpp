#include "referee/arena/service/uploads.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "referee/arena/refusal.hpp"

namespace arbitro::arena {

Uploads::Incoming::Incoming(Uploads& all, Id member, std::int64_t bytes) : all_(all), member_(member), bytes_(bytes) {
    std::string name = all.folder_ / "upload-XXXXXX";
    file_ = Fd(::mkostemp(name.data(), O_CLOEXEC));
    if (!file_ || ::unlink(name.c_str()) != 0) fail_system("write in " + shown(all.folder_));
    const std::scoped_lock lock(all.mutex_);
    if (all.coming_[member] + bytes > all.allowance_) {
        throw Refusal(429, {"you are sending too much at once; try again when the rest has arrived",
                            "estás enviando demasiado a la vez; vuelve cuando haya llegado lo demás"})
            .retry_in(10);
    }
    all.coming_[member] += bytes;
}

Uploads::Incoming::~Incoming() {
    const std::scoped_lock lock(all_.mutex_);
    all_.coming_[member_] -= bytes_;
}

void Uploads::Incoming::add(std::string_view piece) {
    if (error_ == 0 && !write_all(file_.get(), piece)) error_ = errno;
}

Pieces Uploads::Incoming::contents() const {
    if (error_ != 0) fail_system("write in " + shown(all_.folder_), error_);
    return [this, done = std::int64_t{0}]() mutable -> std::optional<std::string> {
        if (done == bytes_) return std::nullopt;
        constexpr std::int64_t piece_bytes = 128 << 10;
        std::string piece(std::min(bytes_ - done, piece_bytes), '\0');
        if (::pread(file_.get(), piece.data(), piece.size(), done) != std::ssize(piece))
            fail_system("read an upload in " + shown(all_.folder_));
        done += std::ssize(piece);
        return piece;
    };
}

}  // namespace arbitro::arena
