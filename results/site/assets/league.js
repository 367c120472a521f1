"use strict";

// The pictures of a tournament for points, and of an exam: the cross-table, and figures with their intervals.

/** Each row of the cross-table is one entrant's file, so a large table is shown a block at a time. */
const CROSS_BLOCK = 20;
/** With more opponents than this the files are long, and a block has half as many rows. */
const LONG_CAREER = 400;

/** Elo, or an exam's score. @param {Tournament} tournament @param {Row[]} rows */
function intervalChart({ isExam }, rows) {
    const intervalOf = (/** @type {Row} */ row) => (isExam ? row.score_interval : row.elo_interval);
    const scale = scaleFor(rows.map(intervalOf).filter((interval) => !!interval));
    const shown = (/** @type {number | null | undefined} */ value) => figure(value, isExam ? 2 : 0);
    const line = (/** @type {Row} */ row) => {
        const [value, interval] = [isExam ? row.score : row.elo, intervalOf(row)];
        const marks =
            interval && typeof value === "number"
                ? intervalMarks(scale, value, interval)
                : isStruckOff(row) && statusTag(row);
        return html(
            "tr",
            {},
            html("th", { scope: "row" }, entrantLink(row.name)),
            html("td.scale", { "--zero": scale[0] < 0 && scale[1] > 0 ? placeOn(scale, 0) : "-9px" }, marks),
            html("td", {}, shown(value), interval && html("small", {}, interval.map(shown).join(" … "))),
        );
    };
    return html("table.ratings", {}, html("tbody", {}, rows.map(line)));
}

/** @param {Tournament} tournament @param {string | undefined} pageText @param {(page: number) => string} addressOf */
function chartSection(tournament, pageText, addressOf) {
    const { rows, isExam } = tournament;
    const pages = Math.ceil(rows.length / ROWS_PER_PAGE);
    const page = numberUpTo(pageText, pages);
    return section(
        say(isExam ? "examScores" : "ratings"),
        note(isExam ? scoreKey(tournament.summary.rules) : say("ratingsKey")),
        pager(page, pages, (to) => ({ href: addressOf(to) })),
        intervalChart(tournament, pageOf(rows, page, ROWS_PER_PAGE)),
    );
}

/** @param {Tournament} tournament @param {Match | undefined} match @param {Row} row @param {Child} [caption] */
function crossCell(tournament, match, row, caption) {
    if (!match) return html("td.blank");
    const own = match.players.indexOf(row.id);
    const [won, lost] = match.score ? [match.score[own], match.score[1 - own]] : [0, 0];
    const [look, sign] =
        match.counts === false
            ? ["void", ""]
            : won > lost
              ? ["ahead", "▲"]
              : won < lost
                ? ["behind", "▼"]
                : ["level", ""];
    const marks = match.faults?.[own] ? "!" : sign + (match.forfeits?.some(Boolean) ? "⚑" : "");
    const text = match.games
        ? html(match.counts === false ? "s" : "span", {}, `${won}–${lost}`)
        : match.score
          ? "–"
          : "·";
    const title = [say("matchN", match.id), ...forfeitNotes(tournament, match), whyVoid(tournament, match)]
        .filter(Boolean)
        .join("\n");
    return html(`td.${look}`, {}, html("a", { href: route("match", match.id), title }, text, marks, caption));
}

/** A column for each opponent; or for each phase, where there are several. @param {Tournament} tournament @param {Row[]} rows @param {(Row | Phase)[]} columns */
async function crossTable(tournament, rows, columns) {
    const numberOf = (/** @type {Row} */ row) => tournament.rows.indexOf(row) + 1;
    const line = async (/** @type {Row} */ row) => {
        const { matches } = await tournament.career(row);
        const rival = (/** @type {Match} */ { players }) => players[Number(players[0] === row.id)];
        const against = new Map(matches.map((match) => [rival(match), match]));
        const cell = (/** @type {Row | Phase} */ column) => {
            if ("id" in column) return crossCell(tournament, against.get(column.id), row);
            if (column.byes.includes(row.id)) return html("td.behind", {}, say("bye"));
            const match = matches.find((played) => tournament.phaseOf(played) === column);
            return crossCell(
                tournament,
                match,
                row,
                match && html("small", {}, nameText(tournament.nameOf(rival(match)))),
            );
        };
        return html(
            "tr",
            {},
            html("th", { scope: "row" }, html("span.note", {}, `${numberOf(row)} `), entrantLink(row.name)),
            columns.map(cell),
        );
    };
    const headings = columns.map((column) =>
        html(
            "th",
            { scope: "col" },
            "id" in column ? html("abbr", { title: column.name }, numberOf(column)) : phaseTitle(column),
        ),
    );
    const head = html("thead", {}, html("tr", {}, html("td"), headings));
    return html("table.cross", {}, head, html("tbody", {}, await Promise.all(rows.map(line))));
}

/** @type {Page<Tournament>} */
async function leaguePage(tournament, down, across, chartPage) {
    const { rows, summary } = tournament;
    if (tournament.isExam) return chartSection(tournament, down, (page) => route("bracket", page));
    /** @type {(Row | Phase)[]} */
    const columns = summary.one_phase
        ? rows.filter(({ name }) => name === (summary.challenger ?? name))
        : summary.phases;
    const height = columns.length > LONG_CAREER ? CROSS_BLOCK / 2 : CROSS_BLOCK;
    const [rowBlocks, columnBlocks] = [Math.ceil(rows.length / height), Math.ceil(columns.length / CROSS_BLOCK)];
    const [row, column] = [numberUpTo(down, rowBlocks), numberUpTo(across, columnBlocks)];
    return [
        section(
            say("crossTable"),
            note(say("crossKey")),
            voidNote(tournament, say("struckThrough")),
            byeNote(tournament),
            pager(row, rowBlocks, (block) => ({ href: route("bracket", block, column) }), say("rows")),
            pager(column, columnBlocks, (block) => ({ href: route("bracket", row, block) }), say("columns")),
            scroller(
                "crossTable",
                await crossTable(tournament, pageOf(rows, row, height), pageOf(columns, column, CROSS_BLOCK)),
            ),
        ),
        tournament.isRanked && chartSection(tournament, chartPage, (page) => route("bracket", row, column, page)),
    ];
}
