"use strict";

// The public page: the ladder with its intervals, and how the scores have moved.

/** The history has so many of the best, and the member who is followed. */
const CLIMBS_SHOWN = 10;

/** @returns {Promise<Rung[]>} */
async function rungs() {
    return (await look("ladder.json")).standings;
}

/** @param {Club} club @param {Rung[]} rows */
function ladderTable(club, rows) {
    const scale = scaleFor(rows.map((row) => row.score_interval));
    const line = (/** @type {Rung} */ row) => {
        const isMine = row.name === club.me?.name;
        const about = [
            row.exhibition ? say("houseBot") : say("versionN", row.version),
            say("gamesN", figure(row.games)),
        ];
        const button = { id: `challenge-${row.name}`, "aria-label": `${say("challenge")}: ${row.name}` };
        return html(
            "tr",
            { "aria-current": isMine && "true", "data-house": Boolean(row.exhibition) },
            html("td.rank", {}, row.rank),
            html("th", { scope: "row" }, html("bdi.name", {}, row.name), html("small", {}, about.join(" · "))),
            html("td.scale", { "--zero": "-9px" }, intervalMarks(scale, row.score, row.score_interval)),
            html("td.score", {}, scoreWithInterval(row)),
            canChallenge(club) &&
                html(
                    "td.act",
                    {},
                    !isMine && actionButton("challenge", () => challenge({ opponent: row.name }), button),
                ),
        );
    };
    return html("table.ratings.ladder", { "aria-label": say("ladder") }, html("tbody", {}, rows.map(line)));
}

/** Each score is a step that lasts until the next. Better is higher. @param {Climb[]} climbs @param {Climb} followed @param {number} now */
function historyChart(climbs, followed, now) {
    const scores = (/** @type {Climb} */ { points }) => points.flatMap(({ score }) => score ?? []);
    // The scale has all of the followed member's scores, whatever it leaves out of the others'.
    const usual = scaleFor(climbs.flatMap(scores).map((score) => [score - 0.05, score + 0.05]));
    const scale = [
        Math.min(usual[0], Math.min(...scores(followed)) - 0.05),
        Math.max(usual[1], Math.max(...scores(followed)) + 0.05),
    ];
    const times = climbs.flatMap(({ points }) => points.map(({ time }) => time));
    const span = [Math.min(...times), Math.max(now, Math.max(...times) + 1)];
    const picture = (/** @type {Climb} */ climb) => {
        const steps = climb.points.map(({ time, score }, i) => {
            if (score === null) return false;
            const next = climb.points[i + 1];
            const [x1, x2, y] = [placeOn(span, time), placeOn(span, next?.time ?? span[1]), placeOn(scale, score)];
            return [
                score >= scale[0] && score <= scale[1] && svg("line", { x1, x2, y1: y, y2: y }),
                next?.score && svg("line", { x1: x2, x2, y1: y, y2: placeOn(scale, next.score) }),
                climb === followed && svg("circle", { cx: x1, cy: y, r: 5 }),
            ];
        });
        return svg("g", { class: climb === followed ? "climb lit" : "climb" }, svg("title", {}, climb.name), steps);
    };
    const tick = (/** @type {number} */ quarter) => {
        const y = `${25 * quarter}%`;
        const score = scale[0] + (quarter / 4) * (scale[1] - scale[0]);
        return [
            svg("line", { class: "tick", x1: 0, x2: "100%", y1: y, y2: y }),
            svg("text", { x: -8, y, dy: 4, "text-anchor": "end" }, figure(score, 2)),
        ];
    };
    const date = (/** @type {number} */ end) =>
        svg("text", { x: `${100 * end}%`, y: "100%", dy: 20, "text-anchor": end ? "end" : "start" }, moment(span[end]));
    return html(
        "div.history",
        {},
        svg(
            "svg",
            { role: "img", "aria-label": say("history") },
            [0, 1, 2, 3, 4].map(tick),
            [0, 1].map(date),
            climbs.map(picture),
        ),
    );
}

/** @param {Club} club @param {Rung[]} rows */
async function historySection({ info, me }, rows) {
    /** @type {Climb[]} */
    const all = (await look("history.json", () => 6 * FRESH.usual)).history;
    const byName = new Map(all.map((climb) => [climb.name, climb]));
    const ranked = rows
        .flatMap(({ name }) => byName.get(name) ?? [])
        .filter(({ points }) => points.some(({ score }) => score));
    const followed = ranked.find(({ name }) => name === (desk.typed.follow ?? me?.name)) ?? ranked[0];
    if (!followed) return false;
    const others = ranked.slice(0, CLIMBS_SHOWN).filter((climb) => climb !== followed);
    const point = (/** @type {Climb["points"][number]} */ { time, version, score }) =>
        html(
            "li",
            {},
            html("span", {}, say("versionN", version)),
            html("b", {}, figure(score, 3)),
            html("span.note", {}, moment(time)),
        );
    return section(
        say("history"),
        html(
            "div.controls",
            {},
            choiceField(
                "follow",
                ranked.map(({ name }) => [name]),
                followed.name,
            ),
            note(say("historyKey", CLIMBS_SHOWN)),
        ),
        historyChart([...others, followed], followed, info.now),
        html("ol.games.points", {}, followed.points.map(point).reverse()),
    );
}

/** @type {Page<Club>} */
async function ladderPage(club) {
    const { standings: rows, status, provisional } = await look("ladder.json");
    const state = !provisional ? "settled" : status === "closed" ? "closing" : "guide";
    return [
        section(
            say("ladder"),
            rows.length > 0 && ladderTable(club, rows),
            rows.every((/** @type {Rung} */ row) => row.exhibition) && html("p.notice", {}, say("emptyLadder")),
            note(`${scoreKey(club.info.rules)} ${say("ladderKey")} ${say(`ladder.${state}`)}`),
        ),
        await historySection(club, rows),
    ];
}
