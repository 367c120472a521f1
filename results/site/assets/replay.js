"use strict";

// The page that steps through one game.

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
    const step = /^\d+$/.test(stepText ?? "") ? Math.min(Number(stepText), last) : last;

    const go = async (/** @type {number} */ to) => {
        await shiftTo(`${gameRoute(game)}/${Math.max(0, Math.min(last, to))}`);
        document.querySelector("[aria-current=step]")?.scrollIntoView({ block: "nearest" });
    };
    const slider = html("input", {
        id: "step",
        type: "range",
        min: 0,
        max: last,
        value: step,
        "aria-label": say("move"),
        input: (event) => shiftTo(`${gameRoute(game)}/${typedIn(event)}`),
    });
    // A match that has several parts replays no game.
    const before = games[index - 1] ?? (part > 1 && { ...game, game: game.game - 1 });
    const after = games[index + 1] ?? (part < parts && { ...game, game: game.game + 1 });
    const ending = [
        html("b", {}, html("bdi", {}, gameVerdict(tournament, game))),
        game.faults.map((fault) => faultNote(fault, tournament.linkTo(fault.player))),
    ];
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
        html(
            "div.pager.stepper.pinned",
            {},
            keyButton("first", "«", "Home", () => go(0)),
            keyButton("previous", "‹", "ArrowLeft", () => go(step - 1)),
            slider,
            keyButton("next", "›", "ArrowRight", () => go(step + 1)),
            keyButton("last", "»", "End", () => go(last)),
            html("span.note.keys", {}, say("keys")),
        ),
        html("div.outcome", { "aria-live": "polite" }, step === last ? ending : `${say("move")} ${step}`),
        board(tournament, game, { step }),
        pegKey(),
    );
}
