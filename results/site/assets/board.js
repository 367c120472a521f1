"use strict";

// A game as a board of guesses and pegs.

/** @param {string} text Such as "1H 2M". */
function readClue(text) {
    const [heridos, muertos] = text.split(" ").map((count) => parseInt(count, 10));
    return { heridos, muertos };
}

/** Its codes can be listed. @param {Rules} rules */
function isSmall({ length, digits }) {
    return length <= 6 && digits.slice(-1) <= "J";
}

/** The codes that fit some clues can be listed, and are equally likely. @param {Rules} rules */
function hasEvenOdds(rules) {
    return isSmall(rules) && !rules.secret_list;
}

/** How a score arises. @param {Rules} rules */
function scoreKey(rules) {
    return say(hasEvenOdds(rules) ? "scoreKey" : "plainScoreKey");
}

/** The letters A to J count as 0 to 9. @param {string} symbol */
function digitFor(symbol) {
    return parseInt(symbol, 36) % 10;
}

/** Every valid code of a small board, as a number. @param {Rules} rules */
function allCodes({ length, digits, repeats }) {
    /** @type {number[]} */
    const codes = [];
    const extend = (/** @type {number} */ code, /** @type {number} */ places, /** @type {number} */ used) => {
        if (places === length) codes.push(code);
        else {
            for (const digit of [...digits].map(digitFor)) {
                if (repeats || !(used & (1 << digit))) extend(code * 10 + digit, places + 1, used | (1 << digit));
            }
        }
    };
    extend(0, 0, 0);
    return codes;
}

/** Gives each code's clue for a guess, as 16 × H + M. @param {string} guess */
function clueNumberFor(guess) {
    const backwards = [...guess].map(digitFor).reverse();
    const spare = new Array(10);
    return (/** @type {number} */ code) => {
        spare.fill(0);
        for (const digit of backwards) ++spare[digit];
        let [placed, shared] = [0, 0];
        for (const guessed of backwards) {
            const digit = code % 10;
            code = (code - digit) / 10;
            if (digit === guessed) ++placed;
            if (spare[digit]-- > 0) ++shared;
        }
        return 16 * (shared - placed) + placed;
    };
}

/** The codes that would have given this clue. @param {number[]} codes @param {string} guess @param {string} clue */
function codesFitting(codes, guess, clue) {
    const [{ heridos, muertos }, clueOf] = [readClue(clue), clueNumberFor(guess)];
    return codes.filter((code) => clueOf(code) === 16 * heridos + muertos);
}

/** @type {Map<string, number[]>} By the moves that lead to them, so that a step or a live move costs one filter. */
const codesAfter = new Map();

/**
 * The codes that fit a side's clues after 0, 1, 2… of its guesses. A hit that is not shown leaves them as they were.
 * @param {Rules} rules @param {(string | null)[]} guesses @param {string[]} clues
 */
function codesAfterMoves(rules, guesses, clues) {
    const remembered = (/** @type {string} */ moves, /** @type {() => number[]} */ compute) => {
        const codes = codesAfter.get(moves) ?? compute();
        codesAfter.delete(moves);
        codesAfter.set(moves, codes);
        if (codesAfter.size > 250) codesAfter.delete([...codesAfter.keys()][0]);
        return codes;
    };
    let moves = "";
    let codes = remembered(moves, () => allCodes(rules));
    const lists = [codes];
    guesses.forEach((guess, turn) => {
        moves += `${guess} ${clues[turn]} `;
        if (guess !== null) codes = remembered(moves, () => codesFitting(codes, guess, clues[turn]));
        lists.push(codes);
    });
    return lists;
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
    // Nobody can count twelve at a glance.
    const counted = [
        html("b", {}, muertos),
        html("span.muerto", {}, "M"),
        html("b", {}, heridos),
        html("span.herido", {}, "H"),
    ];
    return html(
        "span.pegs",
        { role: "img", "aria-label": `${muertos}M ${heridos}H` },
        length > 6 ? counted : Array.from({ length }, peg),
    );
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

/** A pair of [starter, second] in the order of the match's players. @template T @param {{game: number}} game @param {T[]} pair */
function inMatchOrder({ game }, pair) {
    return game % 2 ? pair : [pair[1], pair[0]];
}

/**
 * Each player has the same side and colour in every game of a match.
 * @param {Venue} venue
 * @param {LiveGame | Game} game
 * @param {object} view
 * @param {number} [view.step] How many moves to show. The sides take turns, the starter first.
 * @param {number} [view.rows] Only so many rounds are drawn: the latest.
 * @param {boolean} [view.inPlay] The next move is awaited.
 * @param {boolean} [view.covered] The secrets are not shown.
 */
function board(venue, game, { step = movesIn(game), rows = Infinity, inPlay = false, covered = false }) {
    const { rules } = venue.summary;
    const made = [Math.ceil(step / 2), Math.floor(step / 2)].map((count, side) =>
        Math.min(count, game.guesses[side].length),
    );
    const hits = (/** @type {number} */ side, /** @type {number} */ turn) =>
        turn >= 0 && turn < made[side] && readClue(game.clues[side][turn]).muertos === rules.length;
    const settled = hits(1, made[1] - 1) || hits(0, made[1] - 1);

    const half = (/** @type {string} */ name, /** @type {number} */ side) => {
        const isCounted = hasEvenOdds(rules);
        const lists = isCounted
            ? codesAfterMoves(rules, game.guesses[side].slice(0, made[side]), game.clues[side])
            : [];
        const left = lists.map((codes, turn) => (hits(side, turn - 1) ? 1 : codes.length));
        const row = (/** @type {number} */ turn) => {
            const shown = turn < made[side];
            const due = inPlay && !settled && 2 * turn + side === step;
            const lastChance = side === 1 && hits(0, turn);
            const state = hits(side, turn) ? ".hit" : shown ? "" : due ? ".due" : ".empty";
            return html(
                `li${state}`,
                { "aria-current": 2 * turn + side === step - 1 && "step" },
                html("span.turn", {}, turn + 1),
                codeTiles(shown ? (game.guesses[side][turn] ?? "★".repeat(rules.length)) : " ".repeat(rules.length)),
                shown
                    ? pegs(game.clues[side][turn], rules.length)
                    : html("span.note", {}, due && `${say("thinking")}…`),
                html(
                    "span.left",
                    { title: say("codesLeft") },
                    shown && (hits(side, turn) ? `✓ ${say("found")}` : isCounted && figure(left[turn + 1])),
                ),
                lastChance && html("strong.last-chance", {}, say("lastChance")),
            );
        };
        const sought = (!covered && "secrets" in game && game.secrets[1 - side]) || "?".repeat(rules.length);
        // The rows still to come are not drawn, since their number would give the end away.
        const rounds = Math.max(6, made[0] + Number(inPlay && !settled && step % 2 === 0));
        return html(
            "div.side",
            {},
            html("h3", {}, venue.linkTo(name), side === 0 && html("span.tag", {}, say("starts"))),
            html("p.sought", {}, html("span.note", {}, say("seeks")), codeTiles(sought)),
            isCounted && html("p.remaining", {}, `${say("codesLeft")}: `, html("b", {}, figure(left[made[side]]))),
            html("ol", {}, [...Array(rounds).keys()].slice(-rows).map(row)),
        );
    };
    return html(
        "div.board",
        { "--length": rules.length, "--pegs": Math.min(rules.length, 6) },
        inMatchOrder(game, game.players.map(half)),
    );
}
