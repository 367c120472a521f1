#include "referee/arena/service/final_site.hpp"

#include "referee/arena/final.hpp"
#include "referee/web/feeds.hpp"

namespace arbitro::arena {

HttpReply FinalSite::answer(HttpRequest request) {
    request.path.erase(0, prefix.size() - 1);
    if (LiveSite* site = latest_; site != nullptr && request.path != "/") return site->answer(request);
    return {.later = [this, request] {
        open_latest();
        LiveSite* site = latest_;
        return site != nullptr ? site->answer(request) : HttpReply();
    }};
}

void FinalSite::open_latest() {
    const std::scoped_lock lock(mutex_);
    const std::optional<FinalLink> link = final_in(Reading(arena_.store));
    if (link && latest_ != nullptr && shown_.back().folder == link->folder) return;
    latest_ = nullptr;
    if (!shown_.empty()) shown_.back().feeds.cancel();
    if (!link) return;
    std::list<Shown> opened;
    Shown& shown = opened.emplace_back(link->folder, on_news_);
    show_live(shown.site, link->folder, shown.feeds, observer_);
    shown_.splice(shown_.end(), opened);
    latest_ = &shown.site;
}

}  // namespace arbitro::arena
