#pragma once

// The two things that fill a live site. Each puts up its first snapshot before it returns, or throws InputError; the
// threads that it starts in the pool then carry on until that stops.

#include "base/thread_pool.hpp"
#include "referee/web/live_site.hpp"

namespace arbitro {

/// Follows a tournament's folder, whether a referee is at work in it or not. It takes no lock that one could wait for.
void show_live(LiveSite& site, const Path& folder, ThreadPool& pool, Observer& observer);

/// Plays a finished tournament again, a match at a time and a move each `pace`.
void show_paced(LiveSite& site, const Path& folder, Milliseconds pace, ThreadPool& pool);

}  // namespace arbitro
