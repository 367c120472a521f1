"use strict";

// Under `arbitro serve`: the games in play, and word of new results.

const MAX_REELS = 12;
const LIVE_ROWS = 8;
/** How long a finished board stays, at least, in milliseconds. */
const HOLD = { game: 3000, match: 10000 };

/**
 * A match as this page has seen it played. It outlasts the broadcast of it, so that its end can be told.
 * @typedef {object} Reel
 * @property {LiveMatch} latest
 * @property {number} gameHeldUntil
 * @property {number} [heldUntil] Once it has left the broadcast.
 */

const live = {
    /** @type {Broadcast} */
    broadcast: { serial: "", revision: "", games: [] },
    connected: true,
    /** @type {Map<string, Reel>} */
    reels: new Map(),
    /** @type {Reel | undefined} By the projector. */
    followed: undefined,
};

/** @param {number} milliseconds @returns {number} When that time will be up. */
function holdFor(milliseconds) {
    setTimeout(updateReels, milliseconds + 20);
    return performance.now() + milliseconds;
}

/** @param {Verdict | LiveGame | undefined} a @param {Verdict | LiveGame | undefined} b */
function isSameGame(a, b) {
    return a?.game === b?.game && a?.replay === b?.replay;
}

function updateReels() {
    const now = performance.now();
    const inPlay = new Map(live.broadcast.games.map((game) => [`${game.match}-${game.first_game}`, game]));
    for (const [key, reel] of live.reels) {
        reel.heldUntil = inPlay.has(key) ? undefined : (reel.heldUntil ?? holdFor(HOLD.match));
        if (inPlay.size > 0 && now > (reel.heldUntil ?? now)) live.reels.delete(key);
    }
    for (const [key, latest] of inPlay) {
        const reel = live.reels.get(key) ?? { latest, gameHeldUntil: 0 };
        if (!isSameGame(reel.latest.finished.at(-1), latest.finished.at(-1))) reel.gameHeldUntil = holdFor(HOLD.game);
        reel.latest = latest;
        if (live.reels.size < 2 * MAX_REELS) live.reels.set(key, reel);
    }
    if (document.querySelector(".live, .show")) redraw();
}

/** @param {Tournament} tournament @param {string} id */
function reelsOf({ summary }, id) {
    return summary.live ? [...live.reels.values()].filter(({ latest }) => latest.match === id) : [];
}

/** Of a long match's parts, the one in sight is followed to its last verdict. @param {Tournament} tournament @param {string} id */
function reelToFollow(tournament, id) {
    const reels = reelsOf(tournament, id);
    const goesOn = (/** @type {Reel} */ reel) => reel.heldUntil === undefined || performance.now() < reel.gameHeldUntil;
    live.followed = reels.find((reel) => reel === live.followed && goesOn(reel)) ?? reels.at(-1);
    return live.followed;
}

/** The game to draw, and its verdict if it has ended. @param {Tournament} tournament @param {Reel} reel */
function sightOf({ summary, isExam }, { latest, gameHeldUntil, heldUntil }) {
    const last = latest.finished.at(-1);
    const ended = last && (isSameGame(last, latest) || performance.now() < gameHeldUntil) ? last : undefined;
    return {
        game: /** @type {LiveGame} */ (ended ?? latest),
        ended,
        inPlay: !ended && live.connected && summary.playing && heldUntil === undefined,
        names: inMatchOrder(latest, latest.players),
        score: inMatchOrder(latest, latest.score),
        scope: !isExam && latest.first_game > 1 && say("fromGame", figure(latest.first_game)),
    };
}

/** @param {string} key @param {LiveGame} game @param {...Child} children */
function liveCard(key, game, ...children) {
    const title = html("a", { href: route("match", game.match) }, `${say("matchN", game.match)} · ${gameTitle(game)}`);
    return html("article", { id: `card-${key}` }, html("p", {}, title), children);
}

/** @param {Tournament} tournament @param {Reel} reel */
function playingCard(tournament, reel) {
    const { game, ended, inPlay, names, score, scope } = sightOf(tournament, reel);
    const { first_game: first, finished } = reel.latest;
    const item = (/** @type {Verdict} */ verdict) =>
        html("li", {}, html("span", {}, gameTitle(verdict)), html("bdi", {}, gameVerdict(tournament, verdict)));
    return liveCard(
        `${game.match}-${first}`,
        game,
        scoreLine(tournament, names, score),
        html("p.result", {}, ended && html("bdi", {}, `${gameTitle(ended)}: ${gameVerdict(tournament, ended)}`)),
        board(tournament, game, { rows: LIVE_ROWS, inPlay }),
        note(scope),
        html("ol.games", {}, finished.map(item).reverse()),
    );
}

/** @param {Tournament} tournament @param {Match} match */
async function finishedCard(tournament, match) {
    const game = await tournament.lastGame(match.id);
    const names = match.players.map((id) => tournament.nameOf(id));
    return (
        game &&
        liveCard(
            `${match.id}-1`,
            game,
            scoreLine(tournament, names, match.score),
            matchOutcome(tournament, match),
            board(tournament, game, { rows: LIVE_ROWS }),
            note(`${gameTitle(game)}: ${gameVerdict(tournament, game)}`),
        )
    );
}

/** @param {Tournament} tournament @param {Reel[]} reels */
async function liveCards(tournament, reels) {
    const card = async (/** @type {Reel} */ reel) => {
        const id = reel.latest.match;
        // The broadcast may be a phase ahead of the results, and it outlives a file that cannot be loaded.
        const match = (await tournament.match(id).catch(() => undefined))?.match;
        if (!match?.score) return tournament.summary.playing && playingCard(tournament, reel);
        return reels.find(({ latest }) => latest.match === id) === reel && finishedCard(tournament, match);
    };
    return (await Promise.all(reels.map(card))).filter(Boolean);
}

/** @param {Tournament} tournament */
async function latestResult(tournament) {
    const phase = tournament.summary.phases.filter(({ games }) => games > 0).at(-1);
    const matches =
        phase && (await tournament.matchesOn(phase, Math.ceil(phase.played / tournament.summary.matches_per_page)));
    return matches?.filter(({ games }) => games).at(-1);
}

/** The matches in play and those just finished. With no game in play, the latest result. @param {Tournament} tournament @param {number} most */
async function liveSection(tournament, most) {
    const cards = await liveCards(tournament, [...live.reels.values()].slice(0, most));
    const latest = live.broadcast.games.length === 0 && (await latestResult(tournament));
    if (latest && !cards.some((card) => card && card.id === `card-${latest.id}-1`)) {
        if (cards.length === 0 || !tournament.summary.playing) cards.unshift(await finishedCard(tournament, latest));
    }
    const boards = html("div.live", {}, cards.length ? cards.slice(0, most) : note(say("noGames")));
    return section(
        say(tournament.summary.playing || !latest ? "live" : "latest"),
        boards,
        cards.length > 0 && pegKey(),
    );
}

/** @type {Page<Tournament>} */
async function livePage(tournament) {
    return [await liveSection(tournament, MAX_REELS), honours(tournament)];
}

/** The server holds each request until it has news, for 10 s at most. @param {() => void} onNews */
async function followBroadcast(onNews) {
    for (;;) {
        await untilSeen();
        const wasConnected = live.connected;
        try {
            const url = `live.json?after=${live.connected ? live.broadcast.serial : ""}`;
            live.broadcast = await (await fetch(url, { signal: AbortSignal.timeout(20000) })).json();
            live.connected = true;
        } catch {
            live.connected = false;
        }
        updateReels();
        if (live.connected !== wasConnected) redraw();
        onNews();
        await pause(live.connected ? 100 : 2000);
    }
}
