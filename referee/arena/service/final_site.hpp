#pragma once

#include <map>
#include <memory>

#include "base/thread_pool.hpp"
#include "referee/arena/arena.hpp"
#include "referee/web/live_site.hpp"

namespace arbitro::arena {

/// The finals' own sites, as `serve` shows them, under the arena's address. Each is opened when somebody first asks.
class FinalSites {
public:
    static constexpr std::string_view prefix = "/final/";

    FinalSites(Arena& arena, std::function<void()> on_news, Observer& observer)
        : arena_(arena), on_news_(std::move(on_news)), observer_(observer) {}

    /// It does not block.
    HttpReply answer(HttpRequest request);

private:
    struct Shown {
        explicit Shown(std::function<void()> on_news) : site(std::move(on_news)) {}

        LiveSite site;
        ThreadPool feeds;
    };

    /// Null if it is not open.
    LiveSite* site_at(const std::string& url);
    /// Null if there is no such final.
    LiveSite* open(const std::string& url);

    Arena& arena_;
    std::function<void()> on_news_;
    Observer& observer_;
    std::mutex opening_;
    std::mutex mutex_;
    std::map<std::string, std::unique_ptr<Shown>> shown_;  ///< By FinalLink::url.
};

}  // namespace arbitro::arena
