"use strict";

// One game: its title, its verdict, and its board a move at a time.

/** @param {{game: number, replay: number}} game */
function gameTitle({ game, replay }) {
    return say("gameN", game) + (replay ? `, ${say("replayN", replay)}` : "");
}

/** @param {Venue} venue @param {Verdict} game */
function gameVerdict({ isExam, summary }, { winner, result, faults }) {
    const slips = faults.map(({ player, kind }) => `${player}: ${say(`fault.${kind}`)}`).join("; ");
    if (isExam) return slips || say(winner === null || winner === summary.examiner ? "notSolved" : "solved");
    if (result === "forfeit") return `${winner === null ? say("forfeit") : say("winsByForfeit", winner)} (${slips})`;
    return winner === null ? say("tie") : say("wins", winner);
}

/** @param {Fault} fault @param {Child} [lead] */
function faultNote({ kind, detail }, lead) {
    return html("p.fault", {}, lead, lead && ": ", html("b", {}, say(`fault.${kind}`)), " — ", html("bdi", {}, detail));
}

/**
 * @param {Venue} venue
 * @param {Game} game
 * @param {number} step How many moves are shown.
 * @param {(step: number) => Promise<unknown>} shift Shows another number of them.
 * @param {Child} [extras] More buttons.
 */
function steppedGame(venue, game, step, shift, extras) {
    const last = movesIn(game);
    const go = async (/** @type {number} */ to) => {
        await shift(Math.max(0, Math.min(last, to)));
        document.querySelector("[aria-current=step]")?.scrollIntoView({ block: "nearest" });
    };
    const slider = html("input", {
        id: "step",
        type: "range",
        min: 0,
        max: last,
        value: step,
        "aria-label": say("move"),
        input: (event) => shift(Number(typedIn(event))),
    });
    const ending = [
        html("b", {}, html("bdi", {}, gameVerdict(venue, game))),
        game.faults.map((fault) => faultNote(fault, venue.linkTo(fault.player))),
    ];
    const mover = 1 - (step % 2);
    const printed = step > 0 && game.printed?.[mover][(step - 1) >> 1];
    return [
        html(
            "div.pager.stepper.pinned",
            {},
            extras,
            keyButton("first", "«", "Home", () => go(0)),
            keyButton("previous", "‹", "ArrowLeft", () => go(step - 1)),
            slider,
            keyButton("next", "›", "ArrowRight", () => go(step + 1)),
            keyButton("last", "»", "End", () => go(last)),
            html("span.note.keys", {}, say("keys")),
        ),
        html(
            "div.outcome",
            { "aria-live": "polite" },
            step === last ? ending : `${say("move")} ${step}`,
            printed &&
                html("span.note.printed", {}, " · ", html("bdi", {}, say("printed", game.players[mover], printed))),
        ),
        board(venue, game, { step }),
        pegKey(),
        note(game.printed && say("relabelKey")),
    ];
}
