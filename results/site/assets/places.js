"use strict";

// The address, and how far each entry of the history was scrolled. Pages are drawn after the browser would look.

/** It leads the browser's own, which may not be changed many times a second. */
let address = location.hash;
let historyEntry = "";
history.scrollRestoration = "manual";

/** Moves within a page, and adds nothing to the history. @param {string} to */
function shiftTo(to) {
    address = to;
    try {
        history.replaceState(history.state, "", to);
    } catch {
        // Safari refuses if it is asked too often.
    }
    return redraw();
}

function rememberPlace() {
    const across = [...document.querySelectorAll(".scroller")].map(({ id, scrollLeft }) => [id, scrollLeft]);
    stored("sessionStorage", `place.${historyEntry}`, JSON.stringify({ down: scrollY, across }));
}

/** Scrolls to where the visitor left this entry; or, if it is new, to what the page has marked. */
function takePlace() {
    historyEntry = history.state ?? String(Math.random());
    history.replaceState(historyEntry, "");
    /** @type {{down: number, across: [string, number][]} | null} */
    const place = JSON.parse(stored("sessionStorage", `place.${historyEntry}`) ?? "null");
    scrollTo(0, place?.down ?? 0);
    for (const [id, left] of place?.across ?? []) document.getElementById(id)?.scrollTo(left, 0);
    const marked = place ? null : document.querySelector("[data-reveal]");
    const isBelow = marked && marked.getBoundingClientRect().bottom > innerHeight;
    marked?.scrollIntoView({ block: isBelow ? "center" : "nearest", inline: "center" });
}
