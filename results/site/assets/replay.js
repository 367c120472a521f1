"use strict";

// The page that steps through one game.

/** @type {Page<Tournament>} */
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
    const step = /^\d+$/.test(stepText ?? "") ? Math.min(Number(stepText), last) : last;

    // A match that has several parts replays no game.
    const before = games[index - 1] ?? (part > 1 && { ...game, game: game.game - 1 });
    const after = games[index + 1] ?? (part < parts && { ...game, game: game.game + 1 });
    return mainSection(
        `${say("matchN", id)} · ${gameTitle(game)}`,
        html(
            "p.controls",
            {},
            html("a", { href: route("match", id, part) }, say("matchN", id)),
            before && html("a", { id: "before", href: gameRoute(before), rel: "prev" }, `‹ ${gameTitle(before)}`),
            after && html("a", { id: "after", href: gameRoute(after), rel: "next" }, `${gameTitle(after)} ›`),
        ),
        note(whyVoid(tournament, match)),
        steppedGame(tournament, game, step, (to) => shiftTo(`${gameRoute(game)}/${to}`)),
    );
}
