"use strict";

// The page of one entrant.

const MATCHES_PER_CAREER_PAGE = 120;

/** @param {number[]} counts Of the games in which it found the code with 1, 2, 3… guesses. */
function histogram(counts) {
    const most = Math.max(0, ...counts);
    if (most === 0) return html("p.note", {}, say("neverFound"));
    const bar = (/** @type {number} */ count, /** @type {number} */ index) =>
        html(
            "li",
            { "aria-label": say("histogramBar", index + 1, count) },
            html("small", {}, count > 0 && figure(count)),
            html("span.bar", { "--share": count / most }),
            html("b", {}, index + 1),
        );
    return scroller("histogram", html("ol.histogram", {}, counts.map(bar)));
}

/** @param {Row} row @param {Career} career */
function faultsOf({ fault }, { forfeits }) {
    const notes = forfeits.map((forfeit) =>
        faultNote(
            forfeit,
            html("a", { href: gameRoute(forfeit) }, `${say("matchN", forfeit.match)}, ${gameTitle(forfeit)}`),
        ),
    );
    // A failed build or trial is in no game.
    if (fault && notes.length === 0) notes.push(faultNote(fault));
    return notes.length > 0 && section(say("faults"), notes);
}

/** @type {Page} */
async function entrantPage(tournament, name, pageText) {
    const row = tournament.rows.find((candidate) => candidate.name === name);
    if (!row) throw new NoSuchPage();
    const career = await tournament.career(row);
    const pages = Math.ceil(career.matches.length / MATCHES_PER_CAREER_PAGE);
    const page = numberUpTo(pageText, pages);

    /** @type {[string, Child][]} */
    const figures = columnsFor(tournament)
        .filter(({ key }) => key !== "entrant" && key !== "decidedBy")
        .map((column) => [say(column.key), cellOf(column, row)]);
    if (row.prize !== null) figures.push([say("prize"), html("bdi", {}, row.prize)]);
    const path = !tournament.isLeague && html("a", { href: route("bracket", "all", name) }, say("bracket"));
    return [
        html("section", {}, html("h2.entrant", {}, html("bdi", {}, name)), byline(row), facts(figures)),
        faultsOf(row, career),
        section(say("histogram"), histogram(career.found_in)),
        section(
            say("matches"),
            pager(page, pages, (to) => ({ href: route("entrant", name, to) })),
            matchList(tournament, pageOf(career.matches, page, MATCHES_PER_CAREER_PAGE)),
            html("p", {}, path),
        ),
    ];
}
