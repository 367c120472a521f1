#pragma once

#include <list>

#include "base/thread_pool.hpp"
#include "referee/arena/arena.hpp"
#include "referee/web/live_site.hpp"

namespace arbitro::arena {

/// The final's own site, as `serve` shows it, under the arena's address. It is opened when somebody first asks.
class FinalSite {
public:
    static constexpr std::string_view prefix = "/final/";

    FinalSite(Arena& arena, std::function<void()> on_news, Observer& observer)
        : arena_(arena), on_news_(std::move(on_news)), observer_(observer) {}

    /// It does not block.
    HttpReply answer(HttpRequest request);

private:
    struct Shown {
        Shown(Path place, std::function<void()> on_news) : folder(std::move(place)), site(std::move(on_news)) {}

        Path folder;
        LiveSite site;
        ThreadPool feeds;
    };

    void open_latest();

    Arena& arena_;
    std::function<void()> on_news_;
    Observer& observer_;
    std::mutex mutex_;
    std::list<Shown> shown_;  ///< An earlier one may have a download under way.
    std::atomic<LiveSite*> latest_ = nullptr;
};

}  // namespace arbitro::arena
