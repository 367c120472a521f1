#include "referee/arena/service/final_site.hpp"

#include <algorithm>

#include "referee/arena/final.hpp"
#include "referee/web/feeds.hpp"

namespace arbitro::arena {

HttpReply FinalSites::answer(HttpRequest request) {
    const std::size_t number_end = request.path.find_first_not_of("0123456789", prefix.size());
    const bool is_numbered = number_end != std::string::npos && request.path[number_end] == '/';
    const std::string url = request.path.substr(1, is_numbered ? number_end : prefix.size() - 1);
    request.path.erase(0, url.size());
    if (LiveSite* site = site_at(url); site != nullptr && request.path != "/") return site->answer(request);
    return {.later = [this, request, url] {
        LiveSite* site = open(url);
        return site != nullptr ? site->answer(request) : HttpReply();
    }};
}

LiveSite* FinalSites::site_at(const std::string& url) {
    const std::scoped_lock lock(mutex_);
    return shown_.contains(url) ? &shown_.at(url)->site : nullptr;
}

LiveSite* FinalSites::open(const std::string& url) {
    const std::scoped_lock one_at_a_time(opening_);
    const std::vector<FinalLink> finals = finals_in(Reading(arena_.store));
    const auto link = std::ranges::find(finals, url, &FinalLink::url);
    if (link == finals.end()) return nullptr;
    if (LiveSite* site = site_at(url)) return site;
    auto shown = std::make_unique<Shown>(on_news_);
    show_live(shown->site, link->folder, shown->feeds, observer_);
    const std::scoped_lock lock(mutex_);
    return &(shown_[url] = std::move(shown))->site;
}

}  // namespace arbitro::arena
