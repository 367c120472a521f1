"use strict";

// A costly guess beside a better one, with the groups of codes that each would leave.

/** @type {Map<string, {clue: string, size: number}[][]>} */
const groupsKnown = new Map();

/** For the guess that was made and the better one, the largest group first. @param {Rules} rules @param {CostlyGuess} costly */
function groupsLeft(rules, { guesses, clues, better }) {
    const key = `${guesses} ${clues} ${better}`;
    const known = groupsKnown.get(key);
    if (known) return known;
    const codes = codesAfterMoves(rules, guesses.slice(0, -1), clues).at(-1) ?? [];
    const groups = [guesses.at(-1) ?? "", better].map((guess) => {
        /** @type {Map<number, number>} */
        const sizes = new Map();
        for (const clue of codes.map(clueNumberFor(guess))) sizes.set(clue, (sizes.get(clue) ?? 0) + 1);
        return [...sizes]
            .map(([clue, size]) => ({ clue: `${clue >> 4}H ${clue & 15}M`, size }))
            .sort((a, b) => b.size - a.size);
    });
    groupsKnown.set(key, groups);
    return groups;
}

/** One bar, cut into the groups. @param {string} word @param {string} guess @param {{clue: string, size: number}[]} groups */
function groupsPicture(word, guess, groups) {
    const part = (/** @type {{clue: string, size: number}} */ { clue, size }) =>
        html("span", { "--size": size, title: `${clue}: ${figure(size)}` }, html("small", {}, size));
    return [
        html("p.sought", {}, codeTiles(guess), html("span.note", {}, say(word))),
        html("div.groups", { "aria-hidden": "true" }, groups.map(part)),
        html("p.note.split", {}, say("groupsKey", figure(groups.length), figure(groups[0].size))),
    ];
}

/** @param {Info} info @param {CostlyGuess} costly */
function costlyCard({ rules }, costly) {
    const { game, guesses, clues, codes, better, saving } = costly;
    const [made, instead] = groupsLeft(rules, costly);
    const row = (/** @type {string} */ guess, /** @type {number} */ turn) =>
        html(
            "li",
            { "aria-current": turn === guesses.length - 1 && "true" },
            html("span.turn", {}, turn + 1),
            codeTiles(guess),
            clues[turn] && pegs(clues[turn], rules.length),
        );
    return html(
        "div.side",
        {},
        html("h3", {}, say("gameN", game)),
        html("ol", {}, guesses.map(row)),
        html("p.note", {}, say("betterGuess", figure(codes), figure(saving, 2))),
        groupsPicture("guessMade", guesses.at(-1) ?? "", made),
        groupsPicture("guessInstead", better, instead),
    );
}
