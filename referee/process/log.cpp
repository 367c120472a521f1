#include "referee/process/log.hpp"

#include <unistd.h>

#include <array>

#include "referee/process/background.hpp"

namespace arbitro {

void StreamEnds::append(std::string_view bytes) {
    total_ += bytes.size();
    const std::size_t room = std::min(each_end_ - head_.size(), bytes.size());
    head_ += bytes.substr(0, room);
    if (room == bytes.size()) return;
    tail_ += bytes.substr(room);
    if (tail_.size() > 2 * each_end_) tail_.erase(0, tail_.size() - each_end_);
}

std::string StreamEnds::text() const {
    if (total_ <= 2 * each_end_) return head_ + tail_;
    return head_ + "\n[" + std::to_string(total_ - 2 * each_end_) + " bytes left out]\n" +
           tail_.substr(tail_.size() - each_end_);
}

std::shared_ptr<Log> Log::open() {
    auto log = std::make_shared<Log>();
    std::tie(log->source_, log->sink_) = make_pipe();
    make_nonblocking(log->source_);
    watch_descriptor(log->source_.get(), [weak = std::weak_ptr(log)] {
        const std::shared_ptr<Log> alive = weak.lock();
        return alive && alive->drain();
    });
    return log;
}

// One read takes all that a pipe holds, and no more than one keeps a flood from holding the lock.
bool Log::drain() {
    std::array<char, 1 << 16> block;
    const std::scoped_lock lock(mutex_);
    const ssize_t count = ::read(source_.get(), block.data(), block.size());
    if (count > 0) append(without_echoes({block.data(), static_cast<std::size_t>(count)}));
    complete_ |= count == 0;
    return !complete_;
}

void Log::leave_out(std::vector<std::string_view> echoes, std::string prefix) {
    const std::scoped_lock lock(mutex_);
    echoes_ = std::move(echoes);
    prefix_ = std::move(prefix);
}

std::string Log::without_echoes(std::string_view bytes) const {
    std::string kept(bytes);
    for (std::size_t at = 0; !prefix_.empty() && (at = kept.find(prefix_, at)) != kept.npos;)
        kept.erase(at, prefix_.size());
    for (const std::string_view echo : echoes_) {
        for (std::size_t at = 0, end = 0;
             (at = kept.find(echo, at)) != kept.npos && (end = kept.find('\n', at)) != kept.npos;)
            kept.erase(at, end + 1 - at);
    }
    return kept;
}

void Log::add_line(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    append(line);
    append("\n");
}

void Log::start_section(std::string heading) {
    drain();
    const std::scoped_lock lock(mutex_);
    heading_ = std::move(heading);
}

void Log::append(std::string_view bytes) {
    if (bytes.empty()) return;
    if (!heading_.empty()) kept_.append((line_open_ ? "\n" : "") + std::exchange(heading_, {}) + '\n');
    kept_.append(bytes);
    line_open_ = !bytes.ends_with('\n');
}

std::string Log::text() {
    drain();
    const std::scoped_lock lock(mutex_);
    return kept_.text();
}

bool Log::complete() {
    return !drain();
}

}  // namespace arbitro
