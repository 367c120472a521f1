"use strict";

// The first page: the podium, the prizes and the table.

const ROWS_PER_PAGE = 100;

/**
 * @typedef {object} Column
 * @property {string} key Its word.
 * @property {(row: Row) => string | number | null | undefined} value What it is sorted by.
 * @property {(row: Row) => Child} [cell] The value as a figure, if left out.
 * @property {boolean} [largestFirst]
 */

/** It outlives the page, so that a live update does not undo what the visitor chose. */
const tableView = { key: "rank", reversed: false, search: "", page: 1 };

/** @param {Row} row */
function statusTag(row) {
    const sign = { champion: "★ ", disqualified: "! ", active: "▸ " }[row.status] ?? "";
    return html("span.tag", { "data-status": row.status }, sign + say(`status.${row.status}`));
}

/** @param {Row} row */
function byline(row) {
    const text = [row.author, row.exhibition && say("exhibition")].filter(Boolean).join(" · ");
    return text && html("small", {}, html("bdi", {}, text));
}

/** @param {Tournament} tournament @returns {Column[]} */
function columnsFor({ rows, isRanked, isExam, isElimination, isFinished }) {
    /** @type {(key: string, value: (row: Row) => number | null | undefined, decimals?: number) => Column | false} */
    const count = (key, value, decimals = 0) =>
        rows.some((row) => value(row) !== undefined) && {
            key,
            value,
            cell: (row) => figure(value(row), decimals),
            largestFirst: true,
        };
    const share = (/** @type {Row} */ { points_share: part }) => part && 100 * part;
    const reason = (/** @type {Row} */ { decided_by: by }) =>
        by && say(by === "lot" && !isFinished ? "levelSoFar" : `by.${by}`);
    const interval = (/** @type {Row} */ row) =>
        html("small", {}, row.score_interval?.map((end) => figure(end, 2)).join(" … "));
    /** @type {Column} */
    const entrant = { key: "entrant", value: (row) => row.name, cell: (row) => [entrantLink(row.name), byline(row)] };
    /** @type {Column} */
    const status = { key: "status", value: (row) => say(`status.${row.status}`), cell: statusTag };
    if (!isRanked) return [entrant, status];
    /** @type {(Column | false)[]} */
    const columns = [
        { key: "rank", value: (row) => row.rank },
        entrant,
        isExam && { key: "score", value: (row) => row.score, cell: (row) => [figure(row.score, 2), interval(row)] },
        isElimination && count("phase", (row) => row.phase),
        count("playoff", (row) => row.playoff_points ?? undefined, 1),
        count("share", share, 1),
        count("points", (row) => row.points, 1),
        count("buchholz", (row) => row.buchholz, 1),
        count("elo", (row) => row.elo),
        !isExam && count("won", (row) => row.won),
        !isExam && count("lost", (row) => row.lost),
        !isExam && count("tied", (row) => row.tied),
        rows.some((row) => row.forfeits) && count("forfeits", (row) => row.forfeits),
        { key: "meanGuesses", value: (row) => row.mean_guesses, cell: (row) => figure(row.mean_guesses, 2) },
        status,
        { key: "decidedBy", value: reason, cell: reason },
    ];
    return columns.filter((column) => column !== false);
}

/** @param {Tournament} tournament */
function guessesNote({ isRanked, isExam, summary }) {
    return isRanked && note(isExam ? `${scoreKey(summary.rules)} ${say("examGuessesKey")}` : say("guessesKey"));
}

/** @param {Column} column @param {Row} row */
function cellOf({ cell, value }, row) {
    return cell ? cell(row) : figure(/** @type {number | null} */ (value(row)));
}

/** Rows without a value come last either way. @param {Row[]} rows @param {Column["value"]} value */
function sortedBy(rows, value, descending = false) {
    const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
    return [...rows].sort((first, second) => {
        const [a, b] = [value(first) ?? null, value(second) ?? null];
        if (a === null || b === null) return Number(a === null) - Number(b === null);
        const order = typeof a === "number" && typeof b === "number" ? a - b : compare(String(a), String(b));
        return descending ? -order : order;
    });
}

/** So that "nandu" finds "Ñandú", and any apostrophe finds any other. @param {string} text */
function searchable(text) {
    return text
        .normalize("NFKD")
        .toLowerCase()
        .replace(/[^\p{L}\p{N}\p{So}\s]|ʼ/gu, "");
}

/** @param {Tournament} tournament */
function standingsTable(tournament) {
    const columns = columnsFor(tournament);
    /** @param {Partial<typeof tableView>} change */
    const update = (change) => {
        Object.assign(tableView, { page: 1 }, change);
        redraw();
    };
    const sorter = columns.find(({ key }) => key === tableView.key) ?? columns[0];
    const descending = Boolean(sorter.largestFirst) !== tableView.reversed;
    const wanted = searchable(tableView.search).split(/\s+/);
    const found = tournament.rows.filter((row) => {
        const text = searchable(`${row.name} ${row.author ?? ""}`);
        return wanted.every((word) => text.includes(word));
    });
    const heading = (/** @type {Column} */ column) => {
        const { key } = column;
        const click = () => update({ key, reversed: column === sorter && !tableView.reversed });
        const order = column === sorter && (descending ? "descending" : "ascending");
        const label = key === "rank" ? html("abbr", { title: say(key) }, "#") : say(key);
        return html(
            `th.${key}`,
            { scope: "col", "aria-sort": order },
            html("button", { id: `sort-${key}`, click }, label),
        );
    };
    const line = (/** @type {Row} */ row) =>
        html(
            "tr",
            {},
            columns.map((column) => html(`td.${column.key}`, {}, cellOf(column, row))),
        );
    const rows = pageOf(sortedBy(found, sorter.value, descending), tableView.page, ROWS_PER_PAGE);
    const head = html("thead", {}, html("tr", {}, columns.map(heading)));
    const search = html("input", {
        id: "search",
        type: "search",
        value: tableView.search,
        placeholder: say("search"),
        "aria-label": say("search"),
        input: (event) => update({ search: typedIn(event) }),
    });
    return [
        tournament.rows.length > 16 && search,
        scroller("standings", html("table.standings", {}, head, html("tbody", {}, rows.map(line)))),
        found.length === 0 && html("p.notice.nobody", { role: "status" }, say("nobodyFound", tableView.search.trim())),
        pager(tableView.page, Math.ceil(found.length / ROWS_PER_PAGE), (page) => ({ click: () => update({ page }) })),
        voidNote(tournament),
        byeNote(tournament),
        guessesNote(tournament),
    ];
}

/** @param {Tournament} tournament */
function podium(tournament) {
    const { summary, rows } = tournament;
    const late = (summary.rulings ?? []).filter(
        (ruling) => ruling.kind === "withdraw" && tournament.cameAfterPlay(ruling),
    );
    const why = (/** @type {Ruling} */ { entrant, reason }) =>
        html(
            "p.note.moved-up",
            {},
            html("bdi", {}, say("withdrawnAfterPlay", entrant ?? "")),
            " ",
            reason && html("q", {}, reason),
        );
    const step = (/** @type {Row} */ row) =>
        html("li", {}, entrantLink(row.name), byline(row), html("div.step", {}, row.rank));
    const top = rows.slice(0, 3).filter((row) => !isStruckOff(row));
    return (
        summary.champion !== null &&
        section(say("podium"), html("ol.podium", {}, top.map(step)), late.slice(-3).map(why))
    );
}

/** @param {Tournament} tournament */
function prizeList({ summary, rows }) {
    // Prizes go in order to those who may have one.
    const winners = rows.filter((row) => row.prize !== null);
    const item = (/** @type {string} */ prize, /** @type {number} */ index) =>
        html("li", {}, html("bdi", {}, prize), winners[index] && entrantLink(winners[index].name));
    return (
        summary.prizes.length > 0 &&
        section(say("prizes"), html("ol.prizes", { "--count": summary.prizes.length }, summary.prizes.map(item)))
    );
}

/** @param {Tournament} tournament */
function honours(tournament) {
    return html("div.honours", {}, podium(tournament), prizeList(tournament));
}

/** @type {Page<Tournament>} */
async function standingsPage(tournament) {
    const { summary } = tournament;
    const scheduled = summary.status === "scheduled" && summary.phases.length > 0;
    return [
        (summary.playing || live.reels.size > 0) && (await liveSection(tournament, 2)),
        honours(tournament),
        scheduled && (await matchesPage(tournament)),
        section(say(tournament.isRanked ? "standings" : "entrants"), standingsTable(tournament)),
    ];
}
