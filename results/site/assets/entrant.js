"use strict";

// The page of one entrant.

const MATCHES_PER_CAREER_PAGE = 120;

/** @param {Row} row @param {Career} career */
function faultsOf({ fault, forfeits: count = 0 }, { forfeits }) {
    const notes = forfeits.map((forfeit) =>
        faultNote(
            forfeit,
            html("a", { href: gameRoute(forfeit) }, `${say("matchN", forfeit.match)}, ${gameTitle(forfeit)}`),
        ),
    );
    // A failed build or trial is in no game.
    if (fault && notes.length === 0) notes.push(faultNote(fault));
    return (
        notes.length > 0 && section(say("faults"), note(count > notes.length && say("firstOnly", notes.length)), notes)
    );
}

/** Its byes, and when it plays next. @param {Tournament} tournament @param {Row} row @param {Career} career */
function agendaOf({ summary, isFinished, isElimination }, row, { matches }) {
    const byes = summary.phases.filter((phase) => phase.byes.includes(row.id));
    const current = summary.phases.at(-1);
    const match = matches.find(({ score }) => !score);
    const line = (/** @type {string} */ href, /** @type {string} */ title, /** @type {Appointment} */ appointment) =>
        html(
            "p.notice.next",
            {},
            html("b", {}, `${say("playsNext")}: `),
            html("a", { href }, [title, whenAndWhere(appointment)].filter(Boolean).join(" · ")),
        );
    // A Swiss that is left to choose its number of rounds does not publish it.
    const lastPhase = summary.one_phase ? 1 : (summary.rules.rounds ?? Infinity);
    let next;
    if (current && match) next = line(route("match", match.id), say("matchN", match.id), { ...current, ...match });
    else if (current && !isFinished && !current.playoff && row.status === "active" && current.number < lastPhase) {
        const doubt = say(isElimination || lastPhase < Infinity ? "notDrawn" : "ifAny");
        next = line(route("matches"), `${say("phaseN", current.number + 1)} (${doubt})`, summary.next_phase ?? {});
    }
    return [next, byes.length > 0 && html("p.note.byes", {}, say("byeIn", byes.map(phaseTitle).join(", ")))];
}

/** @type {Page<Tournament>} */
async function entrantPage(tournament, name, pageText) {
    const row = tournament.rows.find((candidate) => candidate.name === name);
    if (!row) throw new NoSuchPage();
    const career = await tournament.career(row);
    const pages = Math.ceil(career.matches.length / MATCHES_PER_CAREER_PAGE);
    const page = numberUpTo(pageText, pages);

    /** @type {[string, Child][]} */
    const figures = columnsFor(tournament)
        .filter(({ key }) => key !== "entrant" && key !== "decidedBy")
        .filter(({ key, value }) => key !== "playoff" || value(row) !== undefined)
        .map((column) => [say(column.key), cellOf(column, row)]);
    if (row.prize !== null) figures.push([say("prize"), html("bdi", {}, row.prize)]);
    const path = tournament.isElimination && html("a", { href: route("bracket", "all", name) }, say("bracket"));
    return [
        html(
            "section",
            {},
            html("h2.entrant.title", {}, html("bdi", {}, name)),
            byline(row),
            facts(figures),
            guessesNote(tournament),
            agendaOf(tournament, row, career),
        ),
        faultsOf(row, career),
        career.matches.some(({ games }) => games) &&
            section(
                say("histogram"),
                histogram(career.found_in),
                note(career.matches.some(({ counts, games }) => games && counts === false) && say("histogramVoid")),
            ),
        section(
            say("matches"),
            pager(page, pages, (to) => ({ href: route("entrant", name, to) })),
            matchList(tournament, pageOf(career.matches, page, MATCHES_PER_CAREER_PAGE)),
            html("p", {}, path),
        ),
    ];
}
