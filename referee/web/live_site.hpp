#pragma once

#include <map>
#include <mutex>

#include "referee/web/http_server.hpp"
#include "results/site/site.hpp"

namespace arbitro {

/// The site at one moment, with the files that have been asked for. Not for two threads at once.
class SiteSnapshot {
public:
    /// The bracket must outlive it.
    SiteSnapshot(std::shared_ptr<const Ledger> ledger, const Bracket& bracket, Showing showing);

    Site& site() { return site_; }
    /// Null if there is none at that path below the site's root.
    std::shared_ptr<const std::string> file(const std::string& path);

private:
    std::shared_ptr<const Ledger> ledger_;
    Site site_;
    std::map<std::string, std::shared_ptr<const std::string>> made_;
    std::size_t bytes_made_ = 0;
};

/// What spectators see: the results, and the games in play. The two have separate locks, so that making a large file
/// never delays a move. For any thread.
class LiveSite {
public:
    /// `on_news` is called each time that live.json changes.
    explicit LiveSite(std::function<void()> on_news);

    /// No request sees the results while `make` runs.
    void show_results(const std::function<std::shared_ptr<SiteSnapshot>()>& make);
    /// Runs `read` while no request is using the snapshot's ledger.
    void with_results(const std::function<void()>& read);
    /// A JSON array.
    void show_games(std::string games);

    HttpReply answer(const HttpRequest& request);

private:
    HttpReply file_at(const std::string& path);
    /// With news_mutex_ held.
    void broadcast();
    std::string stamp(std::int64_t count) const;

    std::mutex results_mutex_;
    std::shared_ptr<SiteSnapshot> snapshot_;

    std::mutex news_mutex_;
    std::function<void()> on_news_;
    std::int64_t opened_;  ///< Keeps a page that outlives one server from mistaking the next one's counts.
    std::int64_t serial_ = 0;
    std::int64_t revision_ = 0;
    std::string games_ = "[]";
    std::shared_ptr<const std::string> news_;
};

}  // namespace arbitro
