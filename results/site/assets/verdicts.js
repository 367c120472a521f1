"use strict";

// What happened, in words. Every page takes them from here, so that all tell one story.

/** @param {Row | undefined} row */
function isStruckOff(row) {
    return row?.status === "withdrawn" || row?.status === "disqualified";
}

/** @param {(Row | undefined)[]} rows */
function whyStruckOff(rows) {
    return rows.flatMap((row) => (row && isStruckOff(row) ? say(`was.${row.status}`, row.name) : [])).join(". ");
}

/** Nothing for a match that counts. @param {Tournament} tournament @param {Match} match */
function whyVoid({ byId }, { counts, players }) {
    return counts === false && say("void", whyStruckOff(players.map((id) => byId.get(id))));
}

/** Why a table's figures are fewer than the games played. @param {Tournament} tournament @param {string} [more] */
function voidNote({ summary, rows }, more) {
    const struck = rows.filter((row) => isStruckOff(row) && row.phase > 0);
    const why = whyStruckOff(struck.slice(0, 10)) + (struck.length > 10 ? "…" : "");
    const isAnyVoid = summary.phases.some((phase) => phase.void > 0);
    return isAnyVoid && html("p.note.void-note", {}, say("voidKey", why), more && ` ${more}`);
}

/** @param {Tournament} tournament */
function byeNote({ summary }) {
    return (
        summary.format === "swiss" &&
        summary.phases.some((phase) => phase.void + phase.byes.length > 0) &&
        note(say("byeKey"))
    );
}

/** @param {Tournament} tournament @param {Match} match @param {number} player */
function fateSign(tournament, match, player) {
    if (!match.score) return "";
    if (match.faults?.[player]) return "!";
    const mark = match.forfeits?.[player] ? "⚑" : "";
    if (!tournament.isElimination || tournament.phaseOf(match).playoff) return mark;
    return mark + (match.advanced?.[player] ? "▸" : "✕");
}

/** @param {Tournament} tournament @param {Match} match */
function forfeitNotes(tournament, { forfeits = [], players, games }) {
    return forfeits.flatMap((count, player) =>
        count ? say("forfeited", tournament.nameOf(players[player]), figure(count), figure(games)) : [],
    );
}

/** Who goes through. @param {Tournament} tournament @param {Match} match */
function passage(tournament, match) {
    const { format, champion, phases } = tournament.summary;
    const phase = tournament.phaseOf(match);
    if (!tournament.isElimination || phase.playoff) return [];
    const through = match.players.filter((_, player) => match.advanced?.[player]).map((id) => tournament.nameOf(id));
    if (through.length !== 1) return say(through.length ? "bothThrough" : "neitherThrough");
    const isFinal =
        phase.matches + phase.byes.length === 1 &&
        phases.every((later) => later.number <= phase.number || later.playoff);
    const byLot = format === "knockout" && match.games && !match.faults && match.score?.[0] === match.score?.[1];
    const winner = tournament.byId.get(match.players[Number(match.advanced?.[1])]);
    if (isFinal && tournament.isFinished && winner?.status === "withdrawn")
        return say("withdrawnAfterPlay", winner.name);
    return [
        byLot ? say("byLot") : [],
        say(isFinal && through[0] === champion ? "isChampion" : "through", through[0]),
    ].flat();
}

/** Of a finished match. @param {Tournament} tournament @param {Match} match */
function matchVerdict(tournament, match) {
    const names = match.players.map((id) => tournament.nameOf(id));
    const [first, second] = match.score ?? [0, 0];
    const score = `${figure(Math.max(first, second))}–${figure(Math.min(first, second))}`;
    const disqualified = match.faults?.flatMap((fault, player) =>
        fault ? `${say("was.disqualified", names[player])}: ${say(`fault.${fault.kind}`)}` : [],
    );
    const mark = tournament.byId.get(match.players[0])?.score;
    /** @type {string | never[]} */
    let result = first === second ? say("level", score) : say("winsMatch", names[Number(second > first)], score);
    if (tournament.isExam) result = typeof mark === "number" ? say("scores", names[0], figure(mark, 2)) : [];
    if (!match.games) result = say("walkover");
    const sentences = [disqualified ?? result, forfeitNotes(tournament, match), passage(tournament, match)].flat();
    return sentences.map((sentence) => [html("bdi", {}, sentence.replace(/\.?$/, ".")), " "]);
}

/** @param {Phase} phase */
function phaseTitle(phase) {
    return say("phaseN", phase.number) + (phase.playoff ? ` · ${say("playoff")}` : "");
}

/** What comes next, if nobody is playing. @param {Tournament} tournament */
function restNotice({ summary, isFinished }) {
    const phase = summary.phases.at(-1);
    if (isFinished || summary.playing || !phase) return false;
    const progress = phase.games > 0 && say("playedOf", figure(phase.played), figure(phase.matches));
    const next = [phaseTitle(phase), progress, whenAndWhere(phase)].filter(Boolean).join(" · ");
    const state = summary.status === "scheduled" ? "notBegun" : summary.live ? "stopped" : "unfinished";
    return html(
        "p.notice.rest",
        {},
        html("b", {}, say(state)),
        ` ${say("nextUp")}: `,
        html("a", { href: route("matches", phase.number) }, next),
    );
}
