"use strict";

// The draw of each phase, with its dates, and the page of one match.

/** @param {Phase} phase */
function phaseTitle(phase) {
    return say("phaseN", phase.number) + (phase.playoff ? ` · ${say("playoff")}` : "");
}

/** @param {Tournament} tournament @param {Match[]} matches */
function matchList(tournament, matches) {
    const card = (/** @type {Match} */ match) => {
        const side = (/** @type {number} */ id, /** @type {number} */ player) => {
            const sign = match.advanced || match.faults?.[player] ? fateSign(match, player) : "";
            return [
                html("bdi", {}, tournament.nameOf(id)),
                html("b", {}, match.score?.[player]),
                html("span.sign", {}, sign),
            ];
        };
        const heading = [match.id, whenAndWhere(match), match.games === 0 && say("walkover")]
            .filter(Boolean)
            .join(" · ");
        return html(
            "li",
            {},
            html("a", { href: route("match", match.id) }, html("small", {}, heading), match.players.map(side)),
        );
    };
    return html("ul.matches", {}, matches.map(card));
}

/** @param {Tournament} tournament @param {Phase} current */
function phaseChooser({ summary }, current) {
    const link = (/** @type {Phase} */ phase) => ({
        href: route("matches", phase.number),
        "aria-current": phase === current && "page",
    });
    if (summary.calendar === null) {
        const buttons = summary.phases.map((phase) => html("a.button", link(phase), phase.number));
        return buttons.length > 1 && html("nav.pager", { "aria-label": say("phase") }, say("phase"), buttons);
    }
    const drawn = summary.phases.map((phase) =>
        html("li", {}, html("a", link(phase), phaseTitle(phase)), whenAndWhere(phase)),
    );
    const coming = summary.calendar.map((phase) =>
        html("li", {}, html("span", {}, say("phaseN", phase.number)), `${whenAndWhere(phase)} (${say("notDrawn")})`),
    );
    const download = html("a.button", { href: "calendar.ics", download: true }, say("addToCalendar"));
    return section(say("calendar"), html("ol.dates", {}, drawn, coming), download);
}

/** @type {Page} */
async function matchesPage(tournament, phaseText, pageText) {
    const { phases, status } = tournament.summary;
    if (phases.length === 0) return html("p.note", {}, say("notPlayed"));
    const phase = phaseText
        ? phases.find(({ number }) => number === Number(phaseText))
        : phases.at(status === "finished" ? 0 : -1);
    if (!phase) throw new NoSuchPage();
    const page = numberUpTo(pageText, tournament.pagesIn(phase));
    const byes = phase.byes.map((id, index) => [index > 0 && ", ", entrantLink(tournament.nameOf(id))]);
    return [
        phaseChooser(tournament, phase),
        section(
            phaseTitle(phase),
            pager(page, tournament.pagesIn(phase), (to) => ({ href: route("matches", phase.number, to) })),
            matchList(tournament, await tournament.matchesOn(phase, page)),
            byes.length > 0 && html("p", {}, `${say("byes")}: `, byes),
        ),
    ];
}

/** @param {Fault} fault @param {Child} [lead] */
function faultNote({ kind, detail }, lead) {
    return html("p.fault", {}, lead, lead && ": ", html("b", {}, say(`fault.${kind}`)), " — ", html("bdi", {}, detail));
}

/** @param {{game: number, replay: number}} game */
function gameTitle({ game, replay }) {
    return say("gameN", game) + (replay ? `, ${say("replayN", replay)}` : "");
}

/** @param {{match: string, game: number, replay: number}} game */
function gameRoute({ match, game, replay }) {
    return route("game", match, game, replay);
}

/** @param {Game} game */
function gameVerdict({ winner, result }) {
    return winner === null ? say(result) : say("wins", winner);
}

/** @type {Page} */
async function matchPage(tournament, id, partText) {
    const { phase, match, parts } = await tournament.match(id);
    const part = numberUpTo(partText, parts);
    const names = match.players.map((player) => tournament.nameOf(player));
    const item = (/** @type {Game} */ game) => {
        const guesses = names.map((name) => game.guesses[game.players.indexOf(name)].length).join(" · ");
        const link = html("a", { href: gameRoute(game) }, gameTitle(game));
        return html(
            "li",
            {},
            link,
            html("bdi", {}, gameVerdict(game)),
            html("span.note", {}, `${say("guesses")} ${guesses}`),
        );
    };
    const screen = (/** @type {number} */ player) => {
        const caption = say("screenOf", names[player]);
        const image = html("img", { src: `data/screen-${match.id}-${player + 1}.png`, alt: caption });
        return html("figure", {}, image, html("figcaption.note", {}, caption));
    };
    const when = whenAndWhere({ start: match.start ?? phase.start, place: match.place ?? phase.place });
    return section(
        say("matchN", match.id),
        html(
            "p.note",
            {},
            html("a", { href: route("matches", phase.number) }, phaseTitle(phase)),
            when && ` · ${when}`,
        ),
        html(
            "p.versus",
            {},
            entrantLink(names[0]),
            html("b", {}, match.score?.join("–") ?? "–"),
            entrantLink(names[1]),
        ),
        !match.games && html("p.note", {}, say(match.score ? "walkover" : "notPlayed")),
        !match.score && tournament.summary.live && liveBoards(1, match.id),
        match.faults?.map((fault, player) => fault && faultNote(fault, entrantLink(names[player]))),
        pager(part, parts, (to) => ({ href: route("match", match.id, to) })),
        html("ol.games", {}, (await tournament.games(match.id, part)).map(item)),
        html("div.screens", {}, match.screens?.map(screen)),
    );
}
