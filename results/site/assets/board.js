"use strict";

// A game as a board of guesses and pegs, and the replay that steps through it.

/** @param {string} text Such as "1H 2M". */
function readClue(text) {
    const [heridos, muertos] = text.split(" ").map((count) => parseInt(count, 10));
    return { heridos, muertos };
}

/** Every valid code, as a number. @param {Rules} rules */
function allCodes({ length, digits, repeats }) {
    /** @type {number[]} */
    const codes = [];
    const extend = (/** @type {number} */ code, /** @type {number} */ places, /** @type {number} */ used) => {
        if (places === length) codes.push(code);
        else {
            for (const digit of [...digits].map(Number)) {
                if (repeats || !(used & (1 << digit))) extend(code * 10 + digit, places + 1, used | (1 << digit));
            }
        }
    };
    extend(0, 0, 0);
    return codes;
}

/** The codes that would have given this clue. @param {number[]} codes @param {string} guess @param {string} clue */
function codesFitting(codes, guess, clue) {
    const { heridos, muertos } = readClue(clue);
    const backwards = [...guess].map(Number).reverse();
    const spare = new Array(10);
    return codes.filter((code) => {
        spare.fill(0);
        for (const digit of backwards) ++spare[digit];
        let [placed, shared] = [0, 0];
        for (const guessed of backwards) {
            const digit = code % 10;
            code = (code - digit) / 10;
            if (digit === guessed) ++placed;
            if (spare[digit]-- > 0) ++shared;
        }
        return placed === muertos && shared === muertos + heridos;
    });
}

/** @type {Map<string, number[]>} By the moves that lead to them, so that a step or a live move costs one filter. */
const codesAfter = new Map();

/**
 * How many codes fit a side's clues after 0, 1, 2… of its guesses.
 * @param {Rules} rules @param {(string | null)[]} guesses @param {string[]} clues
 */
function codesLeft(rules, guesses, clues) {
    const remembered = (/** @type {string} */ moves, /** @type {() => number[]} */ compute) => {
        const codes = codesAfter.get(moves) ?? compute();
        codesAfter.delete(moves);
        codesAfter.set(moves, codes);
        if (codesAfter.size > 250) codesAfter.delete([...codesAfter.keys()][0]);
        return codes;
    };
    let moves = "";
    let codes = remembered(moves, () => allCodes(rules));
    const counts = [codes.length];
    guesses.forEach((guess, turn) => {
        moves += `${guess} ${clues[turn]} `;
        if (guess !== null) codes = remembered(moves, () => codesFitting(codes, guess, clues[turn]));
        counts.push(guess === null ? 1 : codes.length);
    });
    return counts;
}

/** @param {string} code */
function codeTiles(code) {
    return html(
        "span.code",
        {},
        [...code].map((digit) => html("span", {}, digit)),
    );
}

/** A muerto is a full square and a herido a ring, each with its letter. @param {string} clue @param {number} length */
function pegs(clue, length) {
    const { heridos, muertos } = readClue(clue);
    const peg = (/** @type {unknown} */ _, /** @type {number} */ i) =>
        i < muertos
            ? html("span.muerto", {}, "M")
            : i < muertos + heridos
              ? html("span.herido", {}, "H")
              : html("span");
    return html("span.pegs", { role: "img", "aria-label": `${muertos}M ${heridos}H` }, Array.from({ length }, peg));
}

function pegKey() {
    const entry = (/** @type {string} */ kind, /** @type {string} */ letter) =>
        html("span", {}, html("span.pegs", {}, html(`span.${kind}`, {}, letter)), ` ${say(kind)}`);
    return html("p.note.key", {}, entry("muerto", "M"), entry("herido", "H"));
}

/** @param {LiveGame} game */
function movesIn({ guesses }) {
    return guesses[0].length + guesses[1].length;
}

/**
 * @param {Rules} rules
 * @param {LiveGame | Game} game
 * @param {number} step How many moves to show. The sides take turns, the starter first.
 */
function board(rules, game, step) {
    const inPlay = !("result" in game);
    const made = [Math.ceil(step / 2), Math.floor(step / 2)].map((count, side) =>
        Math.min(count, game.guesses[side].length),
    );
    const hits = (/** @type {number} */ side, /** @type {number} */ turn) =>
        turn >= 0 && turn < made[side] && readClue(game.clues[side][turn]).muertos === rules.length;
    const settled = hits(1, made[1] - 1) || hits(0, made[1] - 1);

    const half = (/** @type {string} */ name, /** @type {number} */ side) => {
        const left = codesLeft(rules, game.guesses[side].slice(0, made[side]), game.clues[side]);
        const row = (/** @type {unknown} */ _, /** @type {number} */ turn) => {
            const shown = turn < made[side];
            const due = inPlay && !settled && 2 * turn + side === step;
            const lastChance = side === 1 && hits(0, turn);
            const state = hits(side, turn) ? ".hit" : shown ? "" : due ? ".due" : ".empty";
            return html(
                `li${state}`,
                { "aria-current": 2 * turn + side === step - 1 && "step" },
                codeTiles(shown ? (game.guesses[side][turn] ?? "★".repeat(rules.length)) : " ".repeat(rules.length)),
                shown
                    ? pegs(game.clues[side][turn], rules.length)
                    : html("span.note", {}, due && `${say("thinking")}…`),
                html(
                    "span.left",
                    { title: say("codesLeft") },
                    shown && (hits(side, turn) ? `✓ ${say("found")}` : figure(left[turn + 1])),
                ),
                lastChance && html("strong.last-chance", {}, say("lastChance")),
            );
        };
        const sought = ("secrets" in game && game.secrets[1 - side]) || "?".repeat(rules.length);
        // The rows still to come are not drawn, since their number would give the end away.
        const rounds = Math.max(6, made[0] + Number(inPlay && !settled && step % 2 === 0));
        return html(
            "div.side",
            {},
            html("h3", {}, entrantLink(name), side === 0 && html("span.tag", {}, say("starts"))),
            html("p.sought", {}, html("span.note", {}, say("seeks")), codeTiles(sought)),
            html("p.remaining", {}, `${say("codesLeft")}: `, html("b", {}, figure(left[made[side]]))),
            html("ol", {}, Array.from({ length: rounds }, row)),
        );
    };
    return html("div.board", {}, game.players.map(half));
}

/** @type {Page} */
async function gamePage(tournament, id, gameText, replayText, stepText) {
    const { phase, match, parts } = await tournament.match(id);
    if (!match.score) return matchPage(tournament, id);
    const part = tournament.partOf(phase, numberUpTo(gameText, Infinity));
    if (part > parts) throw new NoSuchPage();
    const games = await tournament.games(id, part);
    const index = games.findIndex(
        ({ game, replay }) => game === Number(gameText) && replay === Number(replayText ?? 0),
    );
    if (index < 0) throw new NoSuchPage();
    const game = games[index];
    const last = movesIn(game);

    let step = 0;
    const stage = html("div");
    const outcome = html("div.outcome", { "aria-live": "polite" });
    const slider = /** @type {HTMLInputElement} */ (
        html("input", {
            id: "step",
            type: "range",
            min: 0,
            max: last,
            "aria-label": say("move"),
            input: () => go(Number(slider.value)),
        })
    );
    /** @param {number} to */
    function show(to) {
        step = Math.max(0, Math.min(last, to));
        slider.value = String(step);
        refill(stage, board(tournament.summary.rules, game, step));
        const ending = [
            html("b", {}, html("bdi", {}, gameVerdict(game))),
            game.faults.map((fault) => faultNote(fault, entrantLink(fault.player))),
        ];
        refill(outcome, step === last ? ending : `${say("move")} ${step}`);
    }
    /** @param {number} to */
    function go(to) {
        show(to);
        history.replaceState(null, "", `${gameRoute(game)}/${step}`);
    }
    show(/^\d+$/.test(stepText ?? "") ? Number(stepText) : last);

    /** @type {[string, string, string, () => number][]} */
    const steps = [
        ["Home", "«", "first", () => 0],
        ["ArrowLeft", "‹", "previous", () => step - 1],
        ["ArrowRight", "›", "next", () => step + 1],
        ["End", "»", "last", () => last],
    ];
    const buttons = steps.map(([key, sign, word, target]) =>
        html(
            "button",
            { id: `step-${word}`, "aria-keyshortcuts": key, "aria-label": say(word), click: () => go(target()) },
            sign,
        ),
    );
    const [before, after] = [games[index - 1], games[index + 1]];
    return section(
        gameTitle(game),
        html(
            "p.controls",
            {},
            html("a", { href: route("match", id, part) }, say("matchN", id)),
            before && html("a", { href: gameRoute(before), rel: "prev" }, `‹ ${gameTitle(before)}`),
            after && html("a", { href: gameRoute(after), rel: "next" }, `${gameTitle(after)} ›`),
        ),
        html(
            "div.pager.stepper",
            {},
            buttons.slice(0, 2),
            slider,
            buttons.slice(2),
            html("span.note.keys", {}, say("keys")),
        ),
        outcome,
        stage,
        pegKey(),
    );
}
