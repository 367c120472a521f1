"use strict";

// For the first evening: a worked clue, the house bots, and three steps to a good bot.

/** A secret of this arena's board, and a guess with the first symbol in place and two that are swapped. @param {Rules} rules */
function workedExample({ length, digits }) {
    const secret = Array.from({ length }, (_, place) => digits[place % digits.length]);
    const spare = [...digits.slice(length)];
    const guess = secret.map((symbol, place) => [symbol, secret[2], secret[1]][place] ?? spare.pop() ?? symbol);
    const kinds = guess.map((symbol, place) => (symbol === secret[place] ? "muerto" : place < 3 ? "herido" : "absent"));
    const count = (/** @type {string} */ wanted) => kinds.filter((kind) => kind === wanted).length;
    return { secret: secret.join(""), guess, kinds, clue: `${count("herido")}H ${count("muerto")}M` };
}

/** @type {Page<Club>} */
async function guidePage({ info }) {
    const { secret, guess, kinds, clue } = workedExample(info.rules);
    const reason = (/** @type {string} */ symbol, /** @type {number} */ place) =>
        html("li", {}, say(`guide.${kinds[place]}`, symbol, place + 1));
    const ladder = await rungs();
    const houseBot = (/** @type {string} */ name) => [
        html("code", {}, name),
        figure(ladder.find((row) => row.name === name)?.score, 2),
        say(`guide.${name}`),
    ];
    const step = (/** @type {string} */ name) =>
        html("li.prose", {}, html("b", {}, say(`guide.${name}`)), ` ${say(`guide.${name}Key`)}`);
    return [
        section(
            say("guide.clue"),
            html("p.prose", {}, say("guide.clueKey")),
            facts([
                [say("guide.secret"), codeTiles(secret)],
                [say("guide.guess"), codeTiles(guess.join(""))],
                [say("guide.itsClue"), [pegs(clue, info.rules.length), html("code.clue", {}, ` ${clue}`)]],
            ]),
            html("ul", {}, guess.map(reason)),
            note(info.rules.repeats && say("guide.repeats")),
        ),
        section(
            say("guide.steps"),
            html("ol.lessons", {}, ["blind", "filter", "weigh"].map(step)),
            note(hasEvenOdds(info.rules) && say("guide.costly")),
            note(!isSmall(info.rules) && say("guide.large")),
            note(info.rules.secret_list === true && say("guide.pattern")),
        ),
        section(
            say("guide.house"),
            html("p.prose", {}, say("guide.houseKey")),
            listTable("house", ["houseBot", "score", "guide.how"], info.house_bots.map(houseBot)),
        ),
    ];
}
