#include "referee/arena/service/host.hpp"

#include <sys/resource.h>

#include "referee/arena/closing.hpp"
#include "referee/arena/fixed_rules.hpp"
#include "referee/arena/service/final_site.hpp"
#include "referee/arena/service/route.hpp"
#include "referee/entries/languages/runtimes.hpp"
#include "referee/process/sandbox/sandbox.hpp"

namespace arbitro {
EmbeddedFiles arena_pages();
EmbeddedFiles codemirror_files();
}  // namespace arbitro

namespace arbitro::arena {
namespace {

constexpr int route_threads = 3;

/// By path. The arena's pages use the site's scripts and styles too.
std::map<std::string, std::shared_ptr<const std::string>> page_files() {
    std::map<std::string, std::shared_ptr<const std::string>> files;
    for (const EmbeddedFiles folder : {arena_pages(), site_assets()}) {
        for (const auto& [name, bytes] : folder) {
            if (!name.ends_with(".ts"))
                files.emplace('/' + std::string(name), std::make_shared<const std::string>(bytes));
        }
    }
    std::map<std::string, std::string> editor;
    for (const auto& [name, bytes] : codemirror_files()) editor[Path(name).extension()] += bytes;
    for (auto& [extension, text] : editor)
        files["/codemirror" + extension] = std::make_shared<const std::string>(std::move(text));
    files["/"] = files.at("/index.html");
    return files;
}

/// A connection that uploads takes two descriptors, and each bot a dozen.
void allow_many_descriptors() {
    rlimit limit{};
    if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    ::setrlimit(RLIMIT_NOFILE, &limit);
}

/// Members see no marks until it is done.
void set_scale(Arena& arena, const Context& context) try {
    measured_marking(arena, context);
} catch (const MachineError& error) {
    context.observer.note(std::string("there are no provisional marks until the next start: ") + error.what());
}

void prepare_store(Arena& arena, const std::string& url) {
    Writing db(arena.store);
    adopt_rules(arena, db);
    seat_house_bots(db, arena.settings.rules.variant);
    db.put_note("url", url);
    db.commit();
}

}  // namespace

void host(const Hosting& hosting, const std::function<void(const std::string&)>& on_open, const Context& context) {
    open_sandbox(SandboxMode::on, {}, context)->require_for_strangers("An arena never runs without one");
    allow_many_descriptors();
    // What the server's unfinished requests refer to must outlive it.
    std::optional<Arena> arena;
    Fd lock;
    std::optional<Scheduler> scheduler;
    std::unique_ptr<Service> service;
    HttpServer server(
        hosting.host, hosting.port,
        {.takes_posts = true,
         .threads = route_threads,
         .headers = protective_headers(),
         .explain = [](const HttpRequest& request, int status) { return error_reply(request, refusal_with(status)); }});

    if (hosting.task) adopt_task(*hosting.task, hosting.folder);
    arena.emplace(founded(hosting.folder, context.observer));
    lock = lock_folder(hosting.folder);
    const std::string url = hosting.url.value_or(server.url());
    prepare_store(*arena, url);
    scheduler.emplace(*arena, hosting.jobs, context.observer);
    const Limits& limits = arena->settings.limits;
    // NOLINTNEXTLINE(modernize-make-unique): it takes no braces.
    service.reset(new Service{*arena, *scheduler, context.observer, Toolchains(*arena),
                              Uploads(arena->folder / Workshop::folder_name, limits.disk_bytes),
                              AttemptLimit(hosting.url.has_value()), AttemptLimit(hosting.url.has_value())});
    FinalSites final_site(
        *arena, [&] { server.wake(); }, context.observer);
    const auto files = page_files();
    // A proxy may pass on the path that the arena is under, or take it off.
    const std::string root = url.substr(url.find('/', url.find("//") + 2));

    ThreadPool pool(context.stop);
    pool.start([&] { scheduler->run(pool.token()); });
    pool.start([&] { attend_to_closing(*arena, hosting.jobs, {pool.token(), context.observer}); });
    if (arena->settings.task.is_set()) pool.start([&] { set_scale(*arena, {pool.token(), context.observer}); });
    on_open(url);
    if (hosting.url) context.observer.note("listening at " + server.url());
    if (url.starts_with("http://0.0.0.0:") || url.starts_with("http://[::]:"))
        context.observer.note(
            "links with this address will not work on other machines; give the one that will with --url");
    server.run(
        [&](HttpRequest request) -> HttpReply {
            if (request.path.starts_with(root)) request.path.erase(0, root.size() - 1);
            if (!request.post && request.path.starts_with(FinalSites::prefix)) return final_site.answer(request);
            if (const auto file = files.find(request.path); file != files.end() && !request.post)
                return {.body = file->second};
            return {.later = [&, request] { return answer_by_route(*service, request); }};
        },
        pool.token());
    pool.join();
    throw Interrupted();
}

}  // namespace arbitro::arena
