"use strict";

// The bracket as a picture: a column for each phase, a box for each match or bye, and a line from each entrant's place
// in one phase to its place in the next. In a contest both players of a box may go on; in a knockout it makes a tree.

const BOX = { width: 168, row: 24, gap: 12, column: 224, top: 34 };
/** A larger tournament is shown from the first phase that has no more matches than this, unless all is asked for. */
const MAX_BOXES_AT_FIRST = 64;

/** The height of the part that a projector shows. */
const CLOSE_UP = 290;

/** @typedef {{players: number[], match?: Match, y: number}} Box A bye has one player and no match. */

/** @param {Box[]} column @returns {Map<number, number>} The height at which each entrant's line meets the column. */
function placesIn(column) {
    return new Map(column.flatMap(({ players, y }) => players.map((id, row) => [id, y + (row + 0.5) * BOX.row])));
}

/** The mean place of a box's players in a neighbouring column, or else its own. @param {Box} box @param {Map<number, number>} places */
function pullOn(box, places) {
    const heights = box.players.flatMap((id) => places.get(id) ?? []);
    return heights.length ? heights.reduce((sum, y) => sum + y) / heights.length : box.y;
}

/** Stacks boxes in order, each as near as it can be to the place it wants. @param {Box[]} column @param {(box: Box) => number} wanted */
function stack(column, wanted = () => 0) {
    let free = BOX.top;
    for (const box of column) {
        const height = box.players.length * BOX.row;
        box.y = Math.max(free, wanted(box) - height / 2);
        free = box.y + height + BOX.gap;
    }
}

/** Orders each column after its neighbour, so that lines cross little, and in a tree not at all. @param {Box[][]} columns @param {boolean} isTree */
function layOut(columns, isTree) {
    const follow = (/** @type {Box[]} */ column, /** @type {Box[]} */ neighbour) => {
        const places = placesIn(neighbour);
        column.sort((a, b) => pullOn(a, places) - pullOn(b, places));
        stack(column);
    };
    for (let i = columns.length - 2; i >= 0; --i) follow(columns[i], columns[i + 1]);
    for (let i = 1; i < columns.length; ++i) {
        const places = placesIn(columns[i - 1]);
        if (isTree) stack(columns[i], (box) => pullOn(box, places));
        else follow(columns[i], columns[i - 1]);
    }
}

/** As nameText(), by counting characters. @param {string} name */
function nameForBox(name) {
    const start = tailStarts.get(name) ?? 0;
    const tail = name.slice(start);
    return start > 0 && name.length > 16
        ? `${[...name].slice(0, Math.max(5, 14 - tail.length)).join("")}…${tail}`
        : name;
}

/** @param {Tournament} tournament @param {Box} box @param {number} x */
function boxPicture(tournament, { players, match, y }, x) {
    const line = (/** @type {number} */ id, /** @type {number} */ player) => {
        const sign = match ? fateSign(tournament, match, player) : "";
        const verdict = match ? `${match.score?.[player] ?? ""} ${sign}`.trim() : say("bye");
        const size = { y: player * BOX.row, height: BOX.row };
        return svg(
            "g",
            { "data-entrant": id, class: /[✕!]/.test(sign) || match?.counts === false ? "seat out" : "seat" },
            svg("rect", { ...size, width: BOX.width }),
            // An inner picture clips a long name.
            svg(
                "svg",
                { ...size, width: BOX.width - 14 - verdict.length * 8 },
                svg("text", { x: 7, y: 16.5 }, nameForBox(tournament.nameOf(id))),
            ),
            svg(
                "text",
                { x: BOX.width - 6, y: size.y + 16.5, class: match?.counts === false ? "verdict void" : "verdict" },
                verdict,
            ),
        );
    };
    const names = players.map((id) => tournament.nameOf(id));
    const remarks = match ? [...forfeitNotes(tournament, match), whyVoid(tournament, match)] : [];
    return svg(
        "a",
        { href: match ? route("match", match.id) : route("entrant", names[0]), transform: `translate(${x} ${y})` },
        svg(
            "title",
            {},
            [`${match ? say("matchN", match.id) : say("bye")}: ${names.join(" – ")}`, ...remarks]
                .filter(Boolean)
                .join("\n"),
        ),
        players.map(line),
        svg("rect", { width: BOX.width, height: players.length * BOX.row, class: match ? "frame" : "frame bye" }),
    );
}

/** @param {Box[][]} columns @param {boolean} isTree */
function pathPictures(columns, isTree) {
    return columns.slice(1).map((column, i) => {
        const before = placesIn(columns[i]);
        const [left, right] = [i * BOX.column + BOX.width, (i + 1) * BOX.column];
        const middle = (left + right) / 2;
        return [...placesIn(column)].map(([id, to]) => {
            const from = before.get(id);
            const course = isTree ? `H${middle}V${to}H${right}` : `C${middle} ${from} ${middle} ${to} ${right} ${to}`;
            return from !== undefined && svg("path", { d: `M${left} ${from}${course}`, "data-entrant": id });
        });
    });
}

/**
 * A column of boxes for each phase, laid out. A play-off is a list, since its players meet one another in turn.
 * @param {Tournament} tournament @param {Phase[]} phases @param {(match: Match) => Match} [told] What to show of each.
 * @returns {Promise<Box[][]>}
 */
async function boxesOf(tournament, phases, told = (match) => match) {
    const columns = await Promise.all(
        phases.map(async (phase) => [
            ...(await tournament.matchesIn(phase)).map((match) => ({
                players: match.players,
                match: told(match),
                y: 0,
            })),
            ...phase.byes.map((id) => ({ players: [id], y: 0 })),
        ]),
    );
    columns.forEach((column) => stack(column));
    layOut(
        columns.filter((_, i) => !phases[i].playoff),
        tournament.summary.format === "knockout",
    );
    return columns;
}

/** @param {Element} picture @param {(string | number)[]} entrants */
function light(picture, entrants) {
    for (const part of picture.querySelectorAll(".lit")) part.classList.remove("lit");
    for (const id of entrants)
        for (const part of picture.querySelectorAll(`[data-entrant="${id}"]`)) part.classList.add("lit");
}

/**
 * @param {Tournament} tournament @param {Phase[]} phases @param {Box[][]} columns @param {number[]} followed
 * @param {number} [closeUp] Only the part around this height is shown.
 */
function bracketPicture(tournament, phases, columns, followed, closeUp) {
    const width = Math.max(columns.length - 1, 0) * BOX.column + BOX.width + 4;
    const whole = columns.flat().reduce((most, box) => Math.max(most, box.y), 0) + 2 * BOX.row + 4;
    const height = closeUp === undefined ? whole : Math.min(whole, CLOSE_UP);
    const top = Math.max(0, Math.min((closeUp ?? 0) + BOX.row - height / 2, whole - height));
    // A finger is over whatever it happens to swipe.
    const hover = (/** @type {Event} */ event) => {
        if (/** @type {PointerEvent} */ (event).pointerType !== "mouse") return;
        const id = /** @type {Element} */ (event.target).closest("[data-entrant]")?.getAttribute("data-entrant");
        light(/** @type {Element} */ (event.currentTarget), id ? [id] : followed);
    };
    const picture = svg(
        "svg",
        {
            class: "bracket",
            viewBox: `-2 ${top} ${width} ${height}`,
            width: `${width / 16}rem`,
            height: `${height / 16}rem`,
            pointerover: hover,
            pointerleave: hover,
        },
        phases.map((phase, i) => svg("text", { x: i * BOX.column, y: 18, class: "heading" }, phaseTitle(phase))),
        pathPictures(
            columns.filter((_, i) => !phases[i].playoff),
            tournament.summary.format === "knockout",
        ),
        columns.map((column, i) => column.map((box) => boxPicture(tournament, box, i * BOX.column))),
    );
    light(picture, followed);
    return picture;
}

/** @type {Page<Tournament>} */
async function bracketPage(tournament, extent, followed) {
    const { phases: all, champion } = tournament.summary;
    const chosen = tournament.rows.find(({ name }) => name === (followed ?? champion));
    const small = all.findIndex((phase) => phase.matches <= MAX_BOXES_AT_FIRST);
    const phases = all.slice(extent === "all" ? 0 : Math.max(0, Math.min(small, (chosen?.phase || Infinity) - 1)));
    const picture = bracketPicture(tournament, phases, await boxesOf(tournament, phases), chosen ? [chosen.id] : []);
    [...picture.querySelectorAll(".seat.lit")].at(-1)?.setAttribute("data-reveal", "");

    const change = (/** @type {Event} */ event) => location.replace(route("bracket", extent ?? "late", typedIn(event)));
    const options = sortedBy(tournament.rows, (row) => row.name).map((row) =>
        html("option", { value: row.name, selected: row === chosen }, row.name),
    );
    return section(
        say("bracket"),
        html(
            "div.controls.pinned",
            {},
            html(
                "label",
                {},
                say("follow"),
                " ",
                html("select", { id: "follow", change }, html("option", { value: "" }, "–"), options),
            ),
            phases.length < all.length &&
                html("a", { href: route("bracket", "all", chosen?.name ?? "") }, say("earlierPhases")),
        ),
        html("p.note.key", {}, say("bracketKey")),
        scroller("bracket", picture),
    );
}
