#include "referee/web/live_site.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "results/public_files.hpp"

namespace arbitro {

SiteSnapshot::SiteSnapshot(std::shared_ptr<const Ledger> ledger, const Bracket& bracket, Showing showing)
    : ledger_(std::move(ledger)), site_(*ledger_, bracket, showing) {
    file(fmt::format("{}/{}", Site::data_folder, Site::first_data_file));
}

std::shared_ptr<const std::string> SiteSnapshot::file(const std::string& path) {
    if (const auto known = made_.find(path); known != made_.end()) return known->second;
    const std::string folder = std::string(Site::data_folder) + '/';
    std::optional<std::string> bytes =
        path.starts_with(folder) ? site_.data_file(path.substr(folder.size())) : site_.top_file(path);
    if (!bytes) return nullptr;

    constexpr std::size_t max_bytes_kept = 256 << 20;
    if (bytes_made_ > max_bytes_kept) {
        made_.clear();
        bytes_made_ = 0;
    }
    bytes_made_ += bytes->size();
    return made_[path] = std::make_shared<const std::string>(std::move(*bytes));
}

LiveSite::LiveSite(std::function<void()> on_news)
    : on_news_(std::move(on_news)),
      opened_(std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1)) {}

void LiveSite::show_results(const std::function<std::shared_ptr<SiteSnapshot>()>& make) {
    with_results([&] { snapshot_ = make(); });
    const std::lock_guard lock(news_mutex_);
    ++revision_;
    broadcast();
}

void LiveSite::with_results(const std::function<void()>& read) {
    const std::lock_guard lock(results_mutex_);
    read();
}

void LiveSite::show_games(std::string games) {
    const std::lock_guard lock(news_mutex_);
    if (games == games_) return;
    games_ = std::move(games);
    broadcast();
}

HttpReply LiveSite::answer(const HttpRequest& request) {
    if (!request.path.starts_with('/')) return {};
    const std::string path = request.path == "/" ? "index.html" : request.path.substr(1);
    if (path != "live.json") return {.later = [this, path] { return file_at(path); }};
    const std::lock_guard lock(news_mutex_);
    return {.body = news_, .hold = stamp(serial_) == request.parameter("after")};
}

HttpReply LiveSite::file_at(const std::string& path) {
    const std::lock_guard lock(results_mutex_);
    if (path != games_file_name) return {.body = snapshot_->file(path)};
    if (std::ranges::count(snapshot_->site().downloads(), path) == 0) return {};
    return {.pieces = [this, snapshot = snapshot_, cursor = Site::GamesCursor()]() mutable {
        const std::lock_guard piece_lock(results_mutex_);
        return snapshot->site().next_games(cursor);
    }};
}

void LiveSite::broadcast() {
    news_ = std::make_shared<const std::string>(
        fmt::format(R"({{"serial":"{}","revision":"{}","games":{}}})", stamp(++serial_), stamp(revision_), games_));
    on_news_();
}

std::string LiveSite::stamp(std::int64_t count) const {
    return fmt::format("{:x}-{}", opened_, count);
}

}  // namespace arbitro
