"use strict";

// Under `arbitro serve`: the games in play, and word of new results.

const live = {
    /** @type {Broadcast} */
    broadcast: { serial: "", revision: "", games: [] },
    connected: true,
};

/** A place for the games in play, which drawLiveBoards() keeps filled. @param {number} most @param {string} [match] */
function liveBoards(most, match) {
    return html("div.live", { "data-most": most, "data-match": match });
}

/** @param {Tournament} tournament */
function drawLiveBoards({ summary }) {
    for (const holder of document.querySelectorAll("div.live")) {
        const only = holder.getAttribute("data-match");
        const games = live.broadcast.games
            .filter(({ match }) => only === null || match === only)
            .slice(0, Number(holder.getAttribute("data-most")));
        const picture = (/** @type {LiveGame} */ game) => {
            const title = html(
                "a",
                { href: route("match", game.match) },
                `${say("matchN", game.match)} · ${gameTitle(game)}`,
            );
            return html("article", {}, html("p", {}, title), board(summary.rules, game, movesIn(game)));
        };
        refill(
            holder,
            !live.connected && html("p.fault", {}, say("offline")),
            games.length ? games.map(picture) : html("p.note", {}, say("noGames")),
        );
    }
}

/** @type {Page} */
async function livePage(tournament) {
    if (tournament.summary.status === "finished") return standingsPage(tournament);
    return section(say("live"), liveBoards(12), pegKey());
}

/** @param {number} milliseconds */
function pause(milliseconds) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The server holds each request until it has news. @param {() => void} onNews */
async function followBroadcast(onNews) {
    for (;;) {
        // A browser has few connections to a host, so a tab that nobody sees must not hold one.
        if (document.hidden)
            await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
        try {
            const response = await fetch(`live.json?after=${live.connected ? live.broadcast.serial : ""}`);
            live.broadcast = await response.json();
            live.connected = true;
        } catch {
            live.connected = false;
        }
        onNews();
        await pause(live.connected ? 100 : 2000);
    }
}
