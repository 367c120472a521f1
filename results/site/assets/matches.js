"use strict";

// The draw of each phase, with its dates, and the page of one match.

/** @param {Tournament} tournament @param {Match[]} matches @param {Match} [current] */
function matchList(tournament, matches, current) {
    const { isExam, byId } = tournament;
    const card = (/** @type {Match} */ match) => {
        const side = (/** @type {number} */ id, /** @type {number} */ player) => [
            nameText(tournament.nameOf(id)),
            html("b", {}, match.score && (isExam ? figure(byId.get(id)?.score, 2) : match.score[player])),
            html("span.sign", {}, fateSign(tournament, match, player)),
        ];
        const heading = [match.id, whenAndWhere(match), match.games === 0 && say("walkover")];
        const remarks = [...forfeitNotes(tournament, match), whyVoid(tournament, match)];
        return html(
            match.counts === false ? "li.void" : "li",
            { "aria-current": match === current && "true" },
            html(
                "a",
                { href: route("match", match.id) },
                html("small", {}, heading.filter(Boolean).join(" · ")),
                match.players.slice(0, isExam ? 1 : 2).map(side),
                remarks.map((remark) => remark && html("small", {}, remark)),
            ),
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

/** @type {Page<Tournament>} */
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
        mainSection(
            phaseTitle(phase),
            pager(page, tournament.pagesIn(phase), (to) => ({ href: route("matches", phase.number, to) })),
            matchList(tournament, await tournament.matchesOn(phase, page)),
            byes.length > 0 && html("p", {}, `${say("byes")}: `, byes),
        ),
    ];
}

/** @param {{match: string, game: number, replay: number}} game */
function gameRoute({ match, game, replay }) {
    return route("game", match, game, replay);
}

/** @param {Tournament} tournament @param {string[]} names @param {number[]} [score] */
function scoreLine(tournament, names, score) {
    const middle = tournament.isExam || !score ? "–" : score.map((won) => figure(won)).join("–");
    return html("p.versus", {}, tournament.linkTo(names[0]), html("b", {}, middle), tournament.linkTo(names[1]));
}

/** @param {Tournament} tournament @param {Match} match */
function matchOutcome(tournament, match) {
    const why = whyVoid(tournament, match);
    return [html("p.result", {}, matchVerdict(tournament, match)), why && html("p.notice.void-note", {}, why)];
}

/** @type {Page<Tournament>} */
async function matchPage(tournament, id, partText) {
    const { phase, match, parts } = await tournament.match(id);
    const part = numberUpTo(partText, parts);
    const names = match.players.map((player) => tournament.nameOf(player));
    const item = (/** @type {Game} */ game) => {
        const guesses = names
            .slice(0, tournament.isExam ? 1 : 2)
            .map((name) => game.guesses[game.players.indexOf(name)].length);
        return html(
            "li",
            {},
            html("a", { href: gameRoute(game) }, gameTitle(game)),
            html("bdi", {}, gameVerdict(tournament, game)),
            html("span.note", {}, `${say("guesses")} ${guesses.join(" · ")}`),
        );
    };
    const screen = (/** @type {number} */ player) => {
        const caption = say("screenOf", names[player]);
        const image = html("img", { src: `data/screen-${match.id}-${player + 1}.png`, alt: caption });
        return html("figure", {}, image, html("figcaption.note", {}, caption));
    };
    const when = whenAndWhere({ start: match.start ?? phase.start, place: match.place ?? phase.place });
    const context = note([
        html("a", { href: route("matches", phase.number) }, phaseTitle(phase)),
        when && ` · ${when}`,
    ]);
    if (!match.score) {
        const cards = await liveCards(tournament, reelsOf(tournament, match.id));
        const waiting = [scoreLine(tournament, names), note(say(match.begun ? "begun" : "notPlayed"))];
        return mainSection(
            say("matchN", match.id),
            context,
            html("div.live", {}, cards),
            cards.length === 0 && waiting,
        );
    }
    const ending = reelsOf(tournament, match.id).length > 0 && (await tournament.lastGame(match.id));
    return mainSection(
        say("matchN", match.id),
        context,
        scoreLine(tournament, names, match.score),
        matchOutcome(tournament, match),
        match.faults?.map((fault, player) => fault && faultNote(fault, tournament.linkTo(names[player]))),
        ending && board(tournament, ending, { rows: LIVE_ROWS }),
        pager(part, parts, (to) => ({ href: route("match", match.id, to) })),
        html("ol.games", {}, (await tournament.games(match.id, part)).map(item)),
        html("div.screens", {}, match.screens?.map(screen)),
    );
}
