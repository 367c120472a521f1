"use strict";

// The frame around the pages, and the address that chooses one: #/PAGE/PART/PART…

/** @type {Map<string, Page>} */
const PAGES = new Map(
    Object.entries({
        "": standingsPage,
        bracket: /** @type {Page} */ (tournament, ...parts) =>
            (tournament.isLeague ? leaguePage : bracketPage)(tournament, ...parts),
        matches: matchesPage,
        match: matchPage,
        game: gamePage,
        entrant: entrantPage,
        live: livePage,
        record: recordPage,
    }),
);

const pageHeader = /** @type {HTMLElement} */ (document.querySelector("header"));
const pageBody = /** @type {HTMLElement} */ (document.querySelector("main"));

/** Redraws without losing the focus, the caret or how far things are scrolled. @param {() => void} redraw */
function keepingPlace(redraw) {
    const focused = document.activeElement;
    const caret = focused instanceof HTMLInputElement ? focused.selectionStart : null;
    const scrolled = [...document.querySelectorAll(".scroller")].map(({ id, scrollLeft }) => ({ id, scrollLeft }));
    redraw();
    for (const { id, scrollLeft } of scrolled) document.getElementById(id)?.scrollTo(scrollLeft, 0);
    const successor = focused?.id ? document.getElementById(focused.id) : null;
    if (successor === focused) return;
    successor?.focus({ preventScroll: true });
    if (successor instanceof HTMLInputElement && caret !== null) successor.setSelectionRange(caret, caret);
}

/** @param {Tournament} tournament @param {string} current @param {() => void} redraw */
function masthead({ summary, rows, isLeague }, current, redraw) {
    const root = document.documentElement;
    const switchLanguage = () => {
        root.lang = root.lang === "es" ? "en" : "es";
        preference("lang", root.lang);
        redraw();
    };
    const switchTheme = () => {
        root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
        preference("theme", root.dataset.theme);
    };
    const tab = (/** @type {string} */ page, /** @type {string} */ word) =>
        html("a", { id: `tab-${word}`, href: route(page), "aria-current": page === current && "page" }, say(word));
    const games = summary.phases.reduce((sum, phase) => sum + phase.games, 0);
    const line = [
        say(`format.${summary.format}`),
        say(`status.${summary.status}`),
        `${say("entrants")}: ${figure(rows.length)}`,
        `${say("games")}: ${figure(games)}`,
    ];
    return [
        html("h1", {}, html("bdi", {}, summary.name)),
        html("p", {}, line.join(" · ")),
        html(
            "nav",
            {},
            tab("", "standings"),
            summary.live && summary.status !== "finished" && tab("live", "live"),
            tab("bracket", isLeague ? "crossTable" : "bracket"),
            tab("matches", summary.calendar ? "calendar" : "matches"),
            tab("record", "record"),
            html(
                "span.settings",
                {},
                html("button", { id: "language", click: switchLanguage }, say("otherLanguage")),
                html("button", { id: "theme", click: switchTheme, "aria-label": say("theme") }, "◐"),
            ),
        ),
    ];
}

/** @param {unknown} error */
function errorPage(error) {
    const missing = error instanceof NoSuchPage || error instanceof URIError;
    return html("p.fault.error", {}, missing ? say("notFound") : error instanceof Error && error.message);
}

/** A key presses the button that claims it. @param {KeyboardEvent} event */
function pressShortcut(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const button = [...pageBody.querySelectorAll("button")].find(
        (b) => b.getAttribute("aria-keyshortcuts") === event.key,
    );
    if (!button) return;
    event.preventDefault();
    button.click();
}

async function start() {
    document.documentElement.dataset.theme =
        preference("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    let tournament = await Tournament.load("");
    let latestDraw = 0;

    async function draw() {
        const thisDraw = ++latestDraw;
        const address = location.hash;
        const [name = "", ...parts] = address.split("/").slice(1);
        let content;
        try {
            const page = PAGES.get(name);
            if (!page) throw new NoSuchPage();
            content = await page(tournament, ...parts.map(decodeURIComponent));
        } catch (error) {
            content = errorPage(error);
        }
        if (thisDraw !== latestDraw) return;
        document.title = tournament.summary.name;
        keepingPlace(() => {
            refill(pageHeader, masthead(tournament, name, draw));
            refill(pageBody, content);
            drawLiveBoards(tournament);
        });
        pageBody.dataset.address = address;
    }

    let reloading = false;
    async function takeNews() {
        drawLiveBoards(tournament);
        if (reloading || !live.connected || live.broadcast.revision === tournament.revision) return;
        reloading = true;
        try {
            tournament = await Tournament.load(live.broadcast.revision);
            await draw();
        } catch {
            // The results stay as they were until the next try.
        }
        await pause(500);
        reloading = false;
        takeNews();
    }

    addEventListener("keydown", pressShortcut);
    addEventListener("hashchange", async () => {
        await draw();
        scrollTo(0, 0);
    });
    await draw();
    if (tournament.summary.live) followBroadcast(takeNews);
}

start().catch((error) => refill(pageBody, errorPage(error)));
