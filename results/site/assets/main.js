"use strict";

// A tournament's pages, its header, and its results as they change.

/** @type {Map<string, Page<Tournament>>} */
const PAGES = new Map(
    Object.entries({
        "": standingsPage,
        bracket: /** @type {Page<Tournament>} */ (tournament, ...parts) =>
            (tournament.isElimination ? bracketPage : leaguePage)(tournament, ...parts),
        matches: matchesPage,
        match: matchPage,
        game: gamePage,
        entrant: entrantPage,
        live: livePage,
        show: showPage,
        record: recordPage,
    }),
);
const RETRY_TIME = 3000;

const site = {
    /** @type {Tournament | undefined} */
    tournament: undefined,
    retry: 0,
    loading: false,
};

/** @param {Tournament} tournament @param {string} current */
function masthead({ summary, rows, isElimination, isExam, isFinished }, current) {
    const games = summary.phases.reduce((sum, phase) => sum + phase.games, 0);
    const status = summary.playing
        ? "running"
        : summary.status !== "running"
          ? summary.status
          : summary.live
            ? "stopped"
            : "unfinished";
    const line = [
        say(`format.${summary.format}`),
        live.connected && say(`status.${status}`),
        `${say("entrants")}:\u00a0${figure(rows.length)}`,
        `${say("games")}:\u00a0${figure(games)}`,
    ];
    return [
        html("h1", {}, html("bdi", {}, summary.name)),
        html("p", {}, line.filter(Boolean).join(" · ")),
        settings(html("a.button", { id: "projector", href: route("show") }, say("projector"))),
        html(
            "nav",
            {},
            tab("", "standings"),
            summary.live && (!isFinished || current === "live") && tab("live", "live"),
            tab("bracket", isElimination ? "bracket" : isExam ? "examScores" : "crossTab"),
            tab("matches", summary.calendar ? "calendar" : "matches"),
            tab("record", "record"),
        ),
    ];
}

/** @param {unknown} error */
function errorPage(error) {
    const way = (/** @type {string} */ page, /** @type {string} */ word) =>
        html("a.button", { href: route(page) }, say(word));
    if (error instanceof NoSuchPage) return notFound([way("", "standings"), way("matches", "matches")]);
    clearTimeout(site.retry);
    site.retry = setTimeout(site.tournament ? redraw : start, RETRY_TIME);
    return html("p.fault.error", {}, error instanceof Error && error.message, ` ${say("retrying")}`);
}

/** Brings the page up to date with the address, the results and whatever the visitor has chosen. */
async function redraw() {
    const { tournament } = site;
    if (!tournament) return;
    await drawPage(PAGES, tournament, errorPage, (page) => ({
        name: tournament.summary.name,
        header: masthead(tournament, page),
        alerts: live.connected
            ? page !== "show" && restNotice(tournament)
            : html("p.fault.offline", {}, say("offline")),
    }));
}

async function takeNews() {
    const { revision } = live.broadcast;
    if (site.loading || !live.connected || revision === site.tournament?.revision) return;
    site.loading = true;
    // If it fails, the results stay as they were until the next try.
    site.tournament = await Tournament.load(revision).catch(() => site.tournament);
    await redraw();
    await pause(500);
    site.loading = false;
    takeNews();
}

async function start() {
    try {
        site.tournament = await Tournament.load("");
    } catch (error) {
        return refill(pageBody, errorPage(error));
    }
    await redraw();
    if (site.tournament.summary.live) followBroadcast(takeNews);
}

addEventListener("hashchange", () => {
    show.running = false;
    arrive();
});
start();
