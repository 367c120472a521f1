"use strict";

// A league's pictures: ratings with their intervals, and the cross-table.

/** Each row of the cross-table is one entrant's file, so a large table is shown a block at a time. */
const CROSS_BLOCK = 20;
/** With more opponents than this the files are long, and a block has half as many rows. */
const LONG_CAREER = 400;

/** @param {Row[]} rows Those to draw. @param {Row[]} all Those that set the scale. */
function ratingsChart(rows, all) {
    const ends = all.flatMap((row) => row.elo_interval ?? []);
    const [least, most] = [Math.min(0, ...ends) - 1, Math.max(0, ...ends) + 1];
    const at = (/** @type {number} */ elo) => `${(100 * (elo - least)) / (most - least)}%`;
    const line = (/** @type {Row} */ { name, elo, elo_interval: interval }) =>
        html(
            "tr",
            {},
            html("th", { scope: "row" }, entrantLink(name)),
            html(
                "td.scale",
                { "--zero": at(0) },
                interval && html("span.interval", { "--from": at(interval[0]), "--to": at(interval[1]) }),
                interval && html("span.estimate", { "--at": at(elo ?? 0) }),
            ),
            html(
                "td",
                {},
                figure(elo),
                interval && html("small", {}, `${figure(interval[0])} … ${figure(interval[1])}`),
            ),
        );
    return html("table.ratings", {}, html("tbody", {}, rows.map(line)));
}

/** @param {Match | undefined} match @param {Row} row */
function crossCell(match, row) {
    if (!match) return html("td.blank");
    const own = match.players.indexOf(row.id);
    const [won, lost] = match.score ? [match.score[own], match.score[1 - own]] : [0, 0];
    const [look, sign] = won > lost ? ["ahead", "▲"] : won < lost ? ["behind", "▼"] : ["level", ""];
    const text = match.score ? `${won}–${lost}${match.faults?.[own] ? "!" : sign}` : "·";
    return html(`td.${look}`, {}, html("a", { href: route("match", match.id), title: say("matchN", match.id) }, text));
}

/** @param {Tournament} tournament @param {Row[]} rows @param {Row[]} columns */
async function crossTable(tournament, rows, columns) {
    const line = async (/** @type {Row} */ row) => {
        const { matches } = await tournament.career(row);
        const against = new Map(matches.map((match) => [match.players.find((id) => id !== row.id), match]));
        const heading = html("th", { scope: "row" }, html("span.note", {}, `${row.rank} `), entrantLink(row.name));
        return html(
            "tr",
            {},
            heading,
            columns.map(({ id }) => crossCell(against.get(id), row)),
        );
    };
    const headings = columns.map(({ name, rank }) => html("th", { scope: "col" }, html("abbr", { title: name }, rank)));
    const head = html("thead", {}, html("tr", {}, html("td"), headings));
    return html("table.cross", {}, head, html("tbody", {}, await Promise.all(rows.map(line))));
}

/** @type {Page} */
async function leaguePage(tournament, down, across) {
    const { rows, summary } = tournament;
    const opponents = summary.challenger ? rows.filter(({ name }) => name === summary.challenger) : rows;
    const height = opponents.length > LONG_CAREER ? CROSS_BLOCK / 2 : CROSS_BLOCK;
    const [rowBlocks, columnBlocks] = [Math.ceil(rows.length / height), Math.ceil(opponents.length / CROSS_BLOCK)];
    const [row, column] = [numberUpTo(down, rowBlocks), numberUpTo(across, columnBlocks)];
    const shown = pageOf(rows, row, height);
    return [
        section(
            say("crossTable"),
            html("p.note", {}, say("crossKey")),
            pager(row, rowBlocks, (block) => ({ href: route("bracket", block, column) }), say("rows")),
            pager(column, columnBlocks, (block) => ({ href: route("bracket", row, block) }), say("columns")),
            scroller("crossTable", await crossTable(tournament, shown, pageOf(opponents, column, CROSS_BLOCK))),
        ),
        section(say("ratings"), html("p.note", {}, say("ratingsKey")), ratingsChart(shown, rows)),
    ];
}
