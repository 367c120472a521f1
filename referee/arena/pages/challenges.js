"use strict";

// Challenges: making one, and watching it at #/challenge/ID/GAME/MOVE. It is retold from its finished games.

/** How long a move and a verdict are shown, in milliseconds. */
const WATCH_TIME = { move: 700, verdict: 2500 };

const watching = { paused: false, timer: 0, timed: "" };

/** @param {Club} club */
function canChallenge({ info, me }) {
    return info.status !== "upcoming" && Boolean(me?.active);
}

/** @param {{opponent: string} | {version: number}} rival @returns {Promise<string>} Where to watch. */
async function challenge(rival) {
    return route("challenge", (await post("api/challenges", rival)).challenge);
}

/** @param {Challenge} played */
function challengeVerdict({ status, players, wins: [first, second], ties, detail }) {
    if (status !== "finished") return say(`challenge.${status}`);
    if (detail) return say("notHeld", detail);
    const score = `${Math.max(first, second)}–${Math.min(first, second)}`;
    const verdict = first === second ? say("level", score) : say("winsMatch", players[Number(second > first)], score);
    return `${verdict}. ${say("tied")}: ${ties}.`;
}

/** @param {Required<Club>} club */
async function challengeForm(club) {
    const { info, me } = club;
    if (!canChallenge(club))
        return html("p.notice", {}, say(info.status === "upcoming" ? "shut.upcoming" : "needsBot"));
    const members = (await rungs()).filter((row) => !row.exhibition && row.name !== me.name);
    const own = me.versions.filter(({ status, version }) => status === "accepted" && version !== me.active).reverse();
    const options = [
        ...[...members.map(({ name }) => name), ...info.house_bots].map((opponent) => [
            JSON.stringify({ opponent }),
            opponent,
        ]),
        ...own.map(({ version }) => [JSON.stringify({ version }), say("myVersionN", version)]),
    ];
    // The ladder may be reordered under the choice.
    const chosen = (desk.typed.opponent = (options.find(([value]) => value === desk.typed.opponent) ?? options[0])[0]);
    return [
        form("challenge", () => challenge(JSON.parse(chosen)), choiceField("opponent", options, chosen)),
        note(say("challengeKey", info.limits.challenge_games, me.challenges_left)),
    ];
}

/** @type {Page<Required<Club>>} */
async function challengesPage(club) {
    const freshFor = (/** @type {{challenges: Challenge[]}} */ { challenges }) =>
        challenges.every(({ status }) => status === "finished") ? FRESH.usual : FRESH.queued;
    /** @type {Challenge[]} */
    const all = (await look("api/challenges", freshFor)).challenges;
    const card = (/** @type {Challenge} */ { challenge: id, time, status, players, wins, detail }) =>
        html(
            "li",
            {},
            html(
                "a",
                { href: route("challenge", id) },
                html("small", {}, `${say("challengeN", id)} · ${moment(time)}`),
                players.map((name, side) => [
                    html("bdi", {}, name),
                    html("b", {}, status !== "waiting" && !detail && wins[side]),
                    html("span"),
                ]),
                html(
                    "small",
                    {},
                    status === "finished" ? detail && say("notHeld", detail) : say(`challenge.${status}`),
                ),
            ),
        );
    return section(
        say("challenges"),
        !club.me.organiser && (await challengeForm(club)),
        all.length ? html("ul.matches", {}, all.map(card)) : note(say("noChallenges")),
    );
}

/** @param {string | false} next The address that follows this one by itself. @param {number} time */
function timeMove(next, time) {
    const [from, timed] = [address, `${address} ${next}`];
    if (timed === watching.timed) return;
    watching.timed = timed;
    clearTimeout(watching.timer);
    if (next) watching.timer = setTimeout(() => address === from && shiftTo(next), time);
}

/** @type {Page<Required<Club>>} */
async function challengePage({ info }, idText, gameText, stepText) {
    const [id, from] = [numberUpTo(idText, Infinity), address];
    /** @type {PlayedChallenge} */
    const played = await look(
        `api/challenges/${id}`,
        ({ status }) => ({ waiting: FRESH.queued / 2, playing: FRESH.moving })[String(status)] ?? FRESH.always,
    );
    const { games, players } = played;
    /** @type {Venue} */
    const venue = { summary: info, isExam: false, linkTo: (name) => html("bdi.name", {}, name) };
    const scoreLine = (/** @type {Game[]} */ told) => {
        const score = players.map((name) => told.filter(({ winner }) => winner === name).length);
        return html("p.versus", {}, venue.linkTo(players[0]), html("b", {}, score.join("–")), venue.linkTo(players[1]));
    };
    const title = say("challengeN", id);
    const [logButton, log] =
        played.has_log && played.status === "finished"
            ? await logView(`api/challenges/${id}/log`, `challenge-${id}.log`)
            : [];
    if (games.length === 0)
        return mainSection(
            title,
            scoreLine([]),
            html("p.result", {}, challengeVerdict(played)),
            played.failure && failureNote(played.failure),
        );

    const number = gameText === "end" ? games.length : numberUpTo(gameText, games.length);
    const game = games[number - 1];
    const last = movesIn(game);
    const step = gameText === "end" ? last : /^\d+$/.test(stepText ?? "") ? Math.min(Number(stepText), last) : 0;
    const told = games.slice(0, step === last ? number : number - 1);
    const at = (/** @type {number} */ to, move = 0) => route("challenge", id, to, move);
    const next = step < last ? at(number, step + 1) : number < games.length && at(number + 1);
    if (address === from) timeMove(!watching.paused && next, step < last ? WATCH_TIME.move : WATCH_TIME.verdict);

    const toggle = () => {
        watching.paused = !watching.paused;
        redraw();
    };
    const shift = (/** @type {number} */ move) => {
        watching.paused = true;
        return shiftTo(at(number, move));
    };
    const item = (/** @type {Game} */ listed, /** @type {number} */ index) =>
        html(
            "li",
            {},
            html("a", { href: at(index + 1) }, gameTitle(listed)),
            index < told.length && html("bdi", {}, gameVerdict(venue, listed)),
        );
    return mainSection(
        `${title} · ${say("pageOf", gameTitle(game), played.of)}`,
        scoreLine(told),
        html(
            "p.result",
            { "aria-live": "polite" },
            next
                ? html("a", { id: "skip", href: route("challenge", id, "end") }, say("skipToEnd"))
                : html("bdi", {}, challengeVerdict(played)),
        ),
        steppedGame(venue, game, step, shift, keyButton("play", watching.paused ? "▶" : "❚❚", "Space", toggle)),
        played.failure && failureNote(played.failure),
        logButton && html("p", {}, logButton),
        log,
        html("ol.games", {}, games.map(item)),
    );
}
