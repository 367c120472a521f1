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
function columnsFor({ isLeague }) {
    /** @type {Column[]} */
    const progress = isLeague
        ? [
              { key: "points", value: (row) => row.points, cell: (row) => figure(row.points, 1), largestFirst: true },
              { key: "elo", value: (row) => row.elo, largestFirst: true },
          ]
        : [{ key: "phase", value: (row) => row.phase, largestFirst: true }];
    return [
        { key: "rank", value: (row) => row.rank },
        { key: "entrant", value: (row) => row.name, cell: (row) => [entrantLink(row.name), byline(row)] },
        ...progress,
        { key: "won", value: (row) => row.won, largestFirst: true },
        { key: "lost", value: (row) => row.lost, largestFirst: true },
        { key: "tied", value: (row) => row.tied, largestFirst: true },
        { key: "meanGuesses", value: (row) => row.mean_guesses, cell: (row) => figure(row.mean_guesses, 2) },
        { key: "status", value: (row) => say(`status.${row.status}`), cell: statusTag },
        {
            key: "decidedBy",
            value: (row) => row.decided_by && say(`by.${row.decided_by}`),
            cell: (row) => row.decided_by && say(`by.${row.decided_by}`),
        },
    ];
}

/** @param {Column} column @param {Row} row */
function cellOf({ cell, value }, row) {
    return cell ? cell(row) : figure(/** @type {number | null} */ (value(row)));
}

/** Rows without a value come last either way. @param {Row[]} rows @param {Column} column @param {boolean} descending */
function sortedBy(rows, column, descending) {
    const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
    return [...rows].sort((first, second) => {
        const [a, b] = [column.value(first) ?? null, column.value(second) ?? null];
        if (a === null || b === null) return Number(a === null) - Number(b === null);
        const order = typeof a === "number" && typeof b === "number" ? a - b : compare(String(a), String(b));
        return descending ? -order : order;
    });
}

/** So that "nandu" finds "Ñandú". @param {string} text */
function unaccented(text) {
    return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {Tournament} tournament */
function standingsTable(tournament) {
    const columns = columnsFor(tournament);
    const holder = html("div");
    /** @param {Partial<typeof tableView>} change */
    const update = (change) => {
        Object.assign(tableView, { page: 1 }, change);
        keepingPlace(draw);
    };

    function draw() {
        const sorter = columns.find(({ key }) => key === tableView.key) ?? columns[0];
        const descending = Boolean(sorter.largestFirst) !== tableView.reversed;
        const wanted = unaccented(tableView.search);
        const found = tournament.rows.filter((row) => unaccented(`${row.name}\n${row.author ?? ""}`).includes(wanted));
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
        const rows = pageOf(sortedBy(found, sorter, descending), tableView.page, ROWS_PER_PAGE);
        const head = html("thead", {}, html("tr", {}, columns.map(heading)));
        refill(
            holder,
            scroller("standings", html("table.standings", {}, head, html("tbody", {}, rows.map(line)))),
            pager(tableView.page, Math.ceil(found.length / ROWS_PER_PAGE), (page) => ({
                click: () => update({ page }),
            })),
        );
    }

    draw();
    const search = html("input", {
        id: "search",
        type: "search",
        value: tableView.search,
        placeholder: say("search"),
        "aria-label": say("search"),
        input: (event) => update({ search: /** @type {HTMLInputElement} */ (event.target).value }),
    });
    return [tournament.rows.length > 16 && search, holder];
}

/** @param {Tournament} tournament */
function podium({ summary, rows }) {
    const step = (/** @type {Row} */ row) =>
        html("li", {}, entrantLink(row.name), byline(row), html("div.step", {}, row.rank));
    const top = rows.slice(0, 3).filter(({ status }) => status !== "disqualified" && status !== "withdrawn");
    return summary.champion !== null && section(say("podium"), html("ol.podium", {}, top.map(step)));
}

/** @param {Tournament} tournament */
function prizeList({ summary, rows }) {
    // Prizes go in order to those who may have one.
    const winners = rows.filter((row) => row.prize !== null);
    const item = (/** @type {string} */ prize, /** @type {number} */ index) =>
        html("li", {}, html("bdi", {}, prize), winners[index] && entrantLink(winners[index].name));
    return summary.prizes.length > 0 && section(say("prizes"), html("ol.prizes", {}, summary.prizes.map(item)));
}

/** @type {Page} */
async function standingsPage(tournament) {
    const { summary } = tournament;
    const scheduled = summary.status === "scheduled" && summary.phases.length > 0;
    return [
        summary.live && summary.status === "running" && section(say("live"), liveBoards(2)),
        html("div.honours", {}, podium(tournament), prizeList(tournament)),
        scheduled && (await matchesPage(tournament)),
        section(say(scheduled ? "entrants" : "standings"), standingsTable(tournament)),
    ];
}
