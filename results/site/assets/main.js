"use strict";

// The frame around the pages, and the address that chooses one: #/PAGE/PART/PART…

/** @type {Map<string, Page>} */
const PAGES = new Map(
    Object.entries({
        "": standingsPage,
        bracket: /** @type {Page} */ (tournament, ...parts) =>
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

const pageHeader = /** @type {HTMLElement} */ (document.querySelector("header"));
const pageAlerts = /** @type {HTMLElement} */ (document.querySelector("aside"));
const pageBody = /** @type {HTMLElement} */ (document.querySelector("main"));

const site = {
    /** @type {Tournament | undefined} */
    tournament: undefined,
    draws: 0,
    retry: 0,
    loading: false,
    /** The address has been reached, and not yet drawn. */
    arriving: true,
};

/** @param {Tournament} tournament @param {string} current */
function masthead({ summary, rows, isElimination, isExam, isFinished }, current) {
    const root = document.documentElement;
    const switchLanguage = () => {
        prefer("lang", (root.lang = root.lang === "es" ? "en" : "es"));
        redraw();
    };
    const switchTheme = () => prefer("theme", (root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark"));
    const tab = (/** @type {string} */ page, /** @type {string} */ word) =>
        html("a", { id: `tab-${word}`, href: route(page), "aria-current": page === current && "page" }, say(word));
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
        html(
            "div.settings",
            {},
            html("a.button", { id: "projector", href: route("show") }, say("projector")),
            html("button", { id: "language", click: switchLanguage }, say("otherLanguage")),
            html("button", { id: "theme", click: switchTheme, "aria-label": say("theme") }, "◐"),
        ),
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
    if (error instanceof NoSuchPage || error instanceof URIError) {
        const ways = [
            html("a.button", { href: route("") }, say("standings")),
            html("a.button", { href: route("matches") }, say("matches")),
        ];
        return mainSection(
            say("notFoundTitle"),
            html("p.fault.error", {}, say("notFound")),
            html("p.controls", {}, ways),
        );
    }
    clearTimeout(site.retry);
    site.retry = setTimeout(site.tournament ? redraw : start, RETRY_TIME);
    return html("p.fault.error", {}, error instanceof Error && error.message, ` ${say("retrying")}`);
}

/** Brings the page up to date with the address, the results and whatever the visitor has chosen. */
async function redraw() {
    const { tournament } = site;
    if (!tournament) return;
    const thisDraw = ++site.draws;
    const [name = "", ...parts] = address.split("/").slice(1);
    let content;
    try {
        const page = PAGES.get(name);
        if (!page) throw new NoSuchPage();
        content = await page(tournament, ...parts.map(decodeURIComponent));
    } catch (error) {
        content = errorPage(error);
    }
    if (thisDraw !== site.draws) return;
    refill(pageHeader, masthead(tournament, name));
    refill(
        pageAlerts,
        live.connected ? name !== "show" && restNotice(tournament) : html("p.fault.offline", {}, say("offline")),
    );
    if (pageBody.dataset.page !== name) pageBody.replaceChildren();
    refill(pageBody, content);
    const heading =
        name === "show"
            ? say("projector")
            : (pageBody.querySelector(".title") ?? pageHeader.querySelector("[aria-current]"))?.textContent;
    document.title = [name && heading, tournament.summary.name].filter(Boolean).join(" · ");
    Object.assign(pageBody.dataset, { page: name, address });
    if (site.arriving) takePlace();
    site.arriving = false;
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

/** A key presses the button that claims it. @param {KeyboardEvent} event */
function pressShortcut(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.target instanceof HTMLSelectElement)
        return;
    const key = (event.key === " " ? "Space" : event.key).toLowerCase();
    const button = [...pageBody.querySelectorAll("button")].find((candidate) =>
        candidate.getAttribute("aria-keyshortcuts")?.toLowerCase().split(" ").includes(key),
    );
    if (!button) return;
    event.preventDefault();
    button.click();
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

document.documentElement.dataset.theme =
    preference("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
addEventListener("keydown", pressShortcut);
addEventListener("pagehide", rememberPlace);
addEventListener("hashchange", () => {
    if (!site.arriving) rememberPlace();
    address = location.hash;
    site.arriving = true;
    show.running = false;
    redraw();
});
start();
