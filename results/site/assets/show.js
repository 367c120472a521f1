"use strict";

// The projector's view, #/show/MATCH/BEAT. It retells each match on record, and follows one that is in play.

const SHOW_ROWS = 6;
const SPEEDS = [0.5, 1, 2, 4, 8];
/** How long each kind of beat lasts at speed 1, in milliseconds. */
const BEAT_TIME = { draw: 5000, move: 1500, verdict: 4000, result: 6000, live: Infinity };

/** @typedef {{kind: keyof BEAT_TIME, game?: Game, step?: number, score?: number[]}} Beat */
/** @typedef {{stage: Child, back: string, on: string, skip: string, time: number}} Scene With the addresses that it leads to. */

const show = { running: false, speed: 1, timer: 0, timed: "", watchedLive: "" };

/** Of a long match, the first part is told. @param {Tournament} tournament @param {Match} match @returns {Promise<Beat[]>} */
async function beatsOf(tournament, match) {
    if (!match.score) return [{ kind: "draw" }, { kind: "live" }];
    const names = match.players.map((id) => tournament.nameOf(id));
    const games = await tournament.games(match.id, 1);
    /** @type {Beat[]} */
    const beats = [{ kind: "draw" }];
    let score = [0, 0];
    for (const game of games) {
        for (let step = 0; step < movesIn(game); ++step) beats.push({ kind: "move", game, step, score });
        score = score.map((won, player) => won + Number(game.winner === names[player]));
        beats.push({ kind: "verdict", game, score });
    }
    return [
        ...beats,
        { kind: "result", game: games.length === match.games ? games.at(-1) : undefined, score: match.score },
    ];
}

/** The draw around a match, with the results of those before it alone. @param {Tournament} tournament @param {Phase} phase @param {number} index */
async function drawSoFar(tournament, phase, index) {
    /** @type {(match: Match) => Match} */
    const told = (match) => {
        const isPast = tournament.phaseOf(match) !== phase || Number(match.id.split(".")[1]) <= index;
        return isPast ? { ...match, counts: true } : { id: match.id, players: match.players };
    };
    if (!tournament.isElimination || phase.playoff) {
        const first = Math.max(0, Math.min(index - 4, phase.matches - 6));
        const ids = Array.from({ length: Math.min(6, phase.matches) }, (_, i) => Tournament.matchId(phase, first + i));
        const matches = await Promise.all(ids.map(async (id) => told((await tournament.match(id)).match)));
        return matchList(tournament, matches, matches[index - first]);
    }
    const phases = tournament.summary.phases.filter(({ number }) => number <= phase.number).slice(-3);
    const columns = await boxesOf(tournament, phases, told);
    const box = /** @type {Box} */ (columns.flat().find(({ match }) => match?.id === Tournament.matchId(phase, index)));
    return bracketPicture(tournament, phases, columns, box.players, box.y);
}

/** @param {Tournament} tournament @param {string} id @param {string} beatText @returns {Promise<Scene>} */
async function matchScene(tournament, id, beatText) {
    const { phase, index, match } = await tournament.match(id);
    const beats = await beatsOf(tournament, match);
    const atEnd = beatText === "result" || (show.watchedLive === id && beatText === "2" && match.score);
    const at = atEnd ? beats.length : Math.min(numberUpTo(beatText, Infinity), beats.length);
    const beat = beats[at - 1];
    const reel = beat.kind === "live" && tournament.summary.playing && reelToFollow(tournament, id);
    if (reel) show.watchedLive = id;
    else if (beatText !== "2") show.watchedLive = "";

    const sight = reel ? sightOf(tournament, reel) : undefined;
    const game = sight?.game ?? beat.game;
    const ended = sight?.ended ?? (beat.kind === "verdict" && beat.game);
    const view = { step: beat.step, rows: SHOW_ROWS, inPlay: sight?.inPlay, covered: beat.kind === "move" };
    const context = [phaseTitle(phase), say("matchN", id), game && gameTitle(game), reel && say("live"), sight?.scope];
    const stage = [
        html("p.context", {}, context.filter(Boolean).join(" · ")),
        scoreLine(
            tournament,
            match.players.map((player) => tournament.nameOf(player)),
            sight?.score ?? beat.score,
        ),
        html(
            "div.picture",
            {},
            game
                ? board(tournament, game, view)
                : beat.kind !== "result" && (await drawSoFar(tournament, phase, index)),
        ),
        html(
            "div.result",
            { "aria-live": "polite" },
            beat.kind === "result" && matchVerdict(tournament, match),
            ended && html("bdi", {}, gameVerdict(tournament, ended)),
            beat.kind === "live" && !reel && (restNotice(tournament) || say("awaited")),
        ),
    ];

    const { phases } = tournament.summary;
    const [earlier, later] = [-1, 1].map((step) => phases[phases.indexOf(phase) + step]);
    const before =
        index > 0 ? Tournament.matchId(phase, index - 1) : earlier && Tournament.matchId(earlier, earlier.matches - 1);
    const after =
        index + 1 < phase.matches ? Tournament.matchId(phase, index + 1) : later ? Tournament.matchId(later, 0) : "end";
    return {
        stage,
        back: at > 1 ? route("show", id, at - 1) : before ? route("show", before, "result") : route("show"),
        on: at < beats.length ? route("show", id, at + 1) : route("show", after),
        skip: at < beats.length ? route("show", id, "result") : route("show", after),
        time: BEAT_TIME[beat.kind],
    };
}

/** The title card, or the podium. @param {Tournament} tournament @param {boolean} isEnd @returns {Scene} */
function bookend(tournament, isEnd) {
    const { summary, rows } = tournament;
    const [first, last] = [summary.phases[0], summary.phases.at(-1)];
    const title = html("h1", {}, html("bdi", {}, summary.name));
    if (isEnd) {
        const ending = tournament.isFinished
            ? [honours(tournament), summary.champion === null && note(say("noChampion")), voidNote(tournament)]
            : restNotice(tournament) || note(say("status.running"));
        const back = last ? route("show", Tournament.matchId(last, last.matches - 1), "result") : route("show");
        return { stage: html("div.bookend", {}, title, ending), back, on: address, skip: address, time: Infinity };
    }
    const on = route("show", first ? Tournament.matchId(first, 0) : "end");
    const line = html("p", {}, `${say(`format.${summary.format}`)} · ${say("entrants")}: ${figure(rows.length)}`);
    const start = html("button", { id: "start", click: () => runShow(true) }, `▶ ${say("begin")}`);
    return {
        stage: html("div.bookend", {}, title, line, start, pegKey(), note(say("showKeys"))),
        back: address,
        on,
        skip: on,
        time: 0,
    };
}

/** @param {boolean} running */
function runShow(running) {
    show.running = running;
    redraw();
}

/** @param {Tournament} tournament */
function jumpList({ summary, isFinished, isElimination }) {
    const option = (/** @type {string} */ label, /** @type {string[]} */ ...parts) =>
        html("option", { value: route("show", ...parts) }, label);
    const final = summary.phases.filter(({ playoff }) => !playoff).at(-1);
    const current = summary.phases.at(-1);
    const change = (/** @type {Event} */ event) => {
        show.running &&= typedIn(event) !== route("show");
        shiftTo(typedIn(event));
        /** @type {HTMLElement} */ (event.target).blur();
    };
    return html(
        "select",
        { id: "jump", "aria-label": say("jump"), change },
        html("option", { value: "", hidden: true }, say("jump")),
        option(say("first")),
        summary.phases.map((phase) => option(phaseTitle(phase), Tournament.matchId(phase, 0))),
        isElimination &&
            final?.matches === 1 &&
            final.byes.length === 0 &&
            option(say("final"), Tournament.matchId(final, 0)),
        isFinished
            ? option(say("podium"), "end")
            : current && option(say("now"), Tournament.matchId(current, Math.min(current.played, current.matches - 1))),
    );
}

/** @param {Scene} scene */
function timeScene({ on, time }) {
    const timed = `${address} ${show.running} ${show.speed} ${time}`;
    if (timed === show.timed) return;
    show.timed = timed;
    clearTimeout(show.timer);
    const from = address;
    if (show.running && time < Infinity)
        show.timer = setTimeout(() => address === from && shiftTo(on), time / show.speed);
}

/** @type {Page<Tournament>} */
async function showPage(tournament, id, beatText) {
    const from = address;
    const scene = id && id !== "end" ? await matchScene(tournament, id, beatText) : bookend(tournament, id === "end");
    if (address === from) timeScene(scene);
    const step = (/** @type {string} */ to) => () => {
        show.running = false;
        shiftTo(to);
    };
    const shift = (/** @type {number} */ notches) => () => {
        show.speed = SPEEDS[SPEEDS.indexOf(show.speed) + notches] ?? show.speed;
        redraw();
    };
    const fill = () =>
        document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    const controls = html(
        "nav.remote",
        { "aria-label": say("projector") },
        keyButton("previous", "‹", "ArrowLeft PageUp", step(scene.back)),
        keyButton("play", show.running ? "❚❚" : "▶", "Space", () => runShow(!show.running)),
        keyButton("next", "›", "ArrowRight PageDown", step(scene.on)),
        keyButton("skip", "»", "End", () => shiftTo(scene.skip)),
        keyButton("slower", "−", "ArrowDown", shift(-1)),
        html("span.speed", {}, `×${figure(show.speed, Number(show.speed < 1))}`),
        keyButton("faster", "+", "ArrowUp", shift(1)),
        jumpList(tournament),
        document.fullscreenEnabled && keyButton("fullScreen", say("fullScreen"), "F", fill),
        html("a.button", { href: route("") }, say("leave")),
    );
    return html(
        "div.show",
        {},
        html("h2.title", { hidden: true }, say("projector")),
        html("div.stage", {}, scene.stage),
        controls,
    );
}
