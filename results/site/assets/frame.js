"use strict";

// The frame around the pages, and the address that chooses one: #/PAGE/PART/PART…

const pageHeader = /** @type {HTMLElement} */ (document.querySelector("header"));
const pageAlerts = /** @type {HTMLElement} */ (document.querySelector("aside"));
const pageBody = /** @type {HTMLElement} */ (document.querySelector("main"));

const drawing = {
    count: 0,
    /** The address has been reached, and not yet drawn. */
    arriving: true,
};

/** The buttons for the language and the theme. @param {Child} extra */
function settings(extra) {
    const root = document.documentElement;
    const switchLanguage = () => {
        prefer("lang", (root.lang = root.lang === "es" ? "en" : "es"));
        redraw();
    };
    const switchTheme = () => prefer("theme", (root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark"));
    return html(
        "div.settings",
        {},
        extra,
        html("button", { id: "language", click: switchLanguage }, say("otherLanguage")),
        html("button", { id: "theme", click: switchTheme, "aria-label": say("theme") }, "◐"),
    );
}

/** @param {string} page @param {string} word @param {string} [below] A page that counts as part of this one. */
function tab(page, word, below) {
    const isCurrent = [page, below].includes(address.split("/")[1] ?? "");
    return html("a", { id: `tab-${word}`, href: route(page), "aria-current": isCurrent && "page" }, say(word));
}

/** @param {Child} ways Links that lead on. */
function notFound(ways) {
    return mainSection(say("notFoundTitle"), html("p.fault.error", {}, say("notFound")), html("p.controls", {}, ways));
}

/**
 * Draws the page that the address names, unless a later drawing overtakes it.
 * @template Subject
 * @param {Map<string, Page<Subject>>} pages
 * @param {Subject} subject
 * @param {(error: unknown) => Child} errorPage
 * @param {(page: string) => {name: string, header: Child, alerts: Child}} frameOf
 */
async function drawPage(pages, subject, errorPage, frameOf) {
    const thisDraw = ++drawing.count;
    const [page = "", ...parts] = address.split("/").slice(1);
    let content;
    try {
        const draw = pages.get(page);
        if (!draw) throw new NoSuchPage();
        content = await draw(subject, ...parts.map(decodeURIComponent));
    } catch (error) {
        content = errorPage(error instanceof URIError ? new NoSuchPage() : error);
    }
    if (thisDraw !== drawing.count) return;
    const { name, header, alerts } = frameOf(page);
    refill(pageHeader, header);
    refill(pageAlerts, alerts);
    if (pageBody.dataset.page !== page) pageBody.replaceChildren();
    refill(pageBody, content);
    const heading = pageBody.querySelector(".title") ?? pageHeader.querySelector("[aria-current]");
    document.title = [page && heading?.textContent, name].filter(Boolean).join(" · ");
    Object.assign(pageBody.dataset, { page, address });
    if (drawing.arriving) takePlace();
    drawing.arriving = false;
}

/** The address has changed. */
function arrive() {
    if (!drawing.arriving) rememberPlace();
    address = location.hash;
    drawing.arriving = true;
    redraw();
}

/** @param {number} milliseconds */
function pause(milliseconds) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** A tab that nobody sees must not keep a server busy, nor hold one of the browser's few connections to it. */
async function untilSeen() {
    if (document.hidden)
        await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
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

document.documentElement.dataset.theme =
    preference("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
addEventListener("keydown", pressShortcut);
addEventListener("pagehide", rememberPlace);
