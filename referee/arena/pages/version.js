"use strict";

// One version: its progress, why it failed or how well it plays, and its files.

const TEST_STEPS = ["queue", "build", "exam"];

/** @param {Report} report */
function stepList({ status, progress, failure }) {
    const failed = status === "rejected";
    const reached = progress
        ? TEST_STEPS.indexOf(progress.step)
        : failed
          ? TEST_STEPS.indexOf(failure?.step === "build" || !failure ? "build" : "exam")
          : Infinity;
    const item = (/** @type {string} */ step, /** @type {number} */ index) => {
        const state = index < reached ? "done" : index > reached ? "due" : failed ? "failed" : "now";
        const sign = { done: "✓", due: "·", failed: "✕", now: "▸" }[state];
        const { ahead, games, of } = (state === "now" && progress) || {};
        return html(
            "li",
            { "data-state": state, "aria-current": state === "now" && "step" },
            `${sign} ${say(`step.${step}`)}`,
            ahead !== undefined && html("small", {}, say("ahead", figure(ahead))),
            of !== undefined && [
                html("small", {}, say("pageOf", figure(games), figure(of))),
                html("progress", { max: of, value: games }),
            ],
        );
    };
    return html("ol.steps", {}, TEST_STEPS.map(item));
}

/** What a program or a compiler wrote. @param {string} word @param {string} text */
function printout(word, text) {
    return text && [html("h3", {}, say(word)), html("pre.printout", { tabindex: 0 }, text)];
}

/** @param {Failure} failure */
function failureNote({ step, game, detail, cause, cure, dialogue, log_excerpt }) {
    return html(
        "div.fault.failure",
        {},
        html("p.cause", {}, game !== null && `${say("gameN", game)}: `, html("b", {}, cause)),
        html("p.cure", {}, `${say("cure")}: `, cure),
        detail && html("p.note", { lang: "en" }, detail),
        printout("dialogue", dialogue),
        printout(step === "build" ? "compilerOutput" : "log", log_excerpt),
    );
}

/** @param {Report["checks"]} checks */
function checkList(checks) {
    const item = (/** @type {Report["checks"][number]} */ { name, title, ok, skipped, detail }) =>
        html(
            "li",
            {},
            `${skipped ? "–" : ok ? "✓" : "✕"} ${WORDS[`check.${name}`] ? say(`check.${name}`) : title}`,
            html("span.note", { lang: "en" }, detail),
        );
    const passed = checks.filter(({ ok, skipped }) => ok && !skipped).length;
    const summary = html("summary", {}, say("checksPassed", passed, checks.length));
    return checks.length > 0 && html("details.checks", {}, summary, html("ol.games", {}, checks.map(item)));
}

/** Beside the house bots', over the same numbers of guesses. @param {Info} info @param {Report} report */
function histogramsSection({ rules }, { version, histogram: own, house_histograms: house }) {
    if (!own.some(Boolean)) return false;
    const all = Object.entries({ [say("versionN", version)]: own, ...house });
    const most = Math.max(...all.flatMap(([, counts]) => counts.map((count, guesses) => (count ? guesses : 0))));
    const picture = (/** @type {[string, number[]]} */ [name, counts]) =>
        html(
            "figure",
            {},
            html("figcaption", {}, name),
            histogram(Array.from({ length: most }, (_, i) => counts[i + 1] ?? 0)),
        );
    return section(
        say("histogram"),
        html("div.histograms", {}, all.filter(([, counts]) => counts.some(Boolean)).map(picture)),
        note(most === rules.exam_limit && say("unsolvedKey", most)),
    );
}

/** @param {Info} info @param {CostlyGuess} costly */
function costlyCard({ rules }, { game, guesses, clues, codes, better, saving }) {
    const row = (/** @type {string} */ guess, /** @type {number} */ turn) =>
        html(
            "li",
            { "aria-current": turn === guesses.length - 1 && "true" },
            html("span.turn", {}, turn + 1),
            codeTiles(guess),
            clues[turn] && pegs(clues[turn], rules.length),
        );
    return html(
        "div.side",
        {},
        html("h3", {}, say("gameN", game)),
        html("ol", {}, guesses.map(row)),
        html("p.note", {}, say("betterGuess", figure(codes), figure(saving, 2))),
        html("p.sought", {}, codeTiles(better)),
    );
}

/** @param {Report} report @param {Member} owner */
function versionVerdict({ status, progress, active, detail, failure }, owner) {
    if (progress)
        return html("p.notice.verdict", {}, say("beingTested"), detail && html("small", { lang: "en" }, detail));
    const standing = owner.active !== null && !active && ` ${say("playsOn", owner.active)}`;
    if (status === "rejected")
        return html(
            "p.fault.verdict",
            {},
            html("b", {}, say("wasRejected")),
            standing,
            !failure && html("small", { lang: "en" }, detail),
        );
    const rank = active && owner.rank !== null && ` ${say("placeN", owner.rank)}`;
    return html("p.notice.verdict.good", {}, html("b", {}, say(active ? "isActive" : "wasAccepted")), rank, standing);
}

/**
 * For its owner and the organiser alike.
 * @param {Info} info @param {Member} owner @param {string} path Its route.
 * @param {(report: Report) => Child} buttonsFor
 * @returns {Promise<Child>}
 */
async function versionReport(info, owner, path, buttonsFor) {
    /** @type {Report} */
    const report = await look(path, versionFreshFor);
    const { version, status, failure, costliest } = report;
    const log = desk.typed.log === path && (await look(`${path}/log`, () => 6 * FRESH.usual));
    const toggleLog = async () => {
        desk.typed.log = log === false ? path : "";
    };
    /** @type {[string, Child][]} */
    const figures = [
        [
            say("file"),
            [html("bdi", {}, report.file), html("small", {}, `${byteSize(report.bytes)} · ${moment(report.time)}`)],
        ],
    ];
    if (report.score !== null)
        figures.unshift([say("score"), scoreWithInterval(report)], [say("games"), figure(report.games)]);
    // The owner's answer comes less often, and may not yet know of this verdict.
    const isKnown = owner.versions.some((known) => known.version === version && known.status === status);
    return [
        mainSection(
            `${owner.name} · ${say("versionN", version)}`,
            stepList(report),
            html(
                "div",
                { "aria-live": "polite" },
                versionVerdict(report, isKnown ? owner : { ...owner, active: null, rank: null }),
            ),
            failure && status === "accepted" && note(say("laterFault", info.rules.exam_limit)),
            failure && failureNote(failure),
            facts(figures),
            note(report.score !== null && say("scoreKey")),
            html(
                "p.controls.buttons",
                {},
                buttonsFor(report),
                actionButton("download", () => download(`${path}/file`, report.file)),
                actionButton("log", toggleLog, { "aria-expanded": String(log !== false) }),
            ),
            log !== false &&
                html(
                    "div.log",
                    {},
                    printout("log", log || say("emptyLog")),
                    actionButton("downloadLog", () => download(`${path}/log`, `version-${version}.log`)),
                ),
            checkList(report.checks),
        ),
        histogramsSection(info, report),
        costliest.length > 0 &&
            section(
                say("costliest"),
                html(
                    "div.costliest",
                    {},
                    costliest.map((costly) => costlyCard(info, costly)),
                ),
                pegKey(),
            ),
    ];
}

/** @type {Page<Required<Club>>} */
async function versionPage({ info, me }, number) {
    const path = `api/versions/${numberUpTo(number, Infinity)}`;
    const activate = async () => {
        await post(`${path}/activate`);
    };
    return versionReport(info, me, path, (report) => [
        isEditable(info, report) &&
            html("a.button.main", { id: "edit", href: route("editor", report.version) }, say("editThis")),
        info.status === "open" && report.status === "accepted" && !report.active && actionButton("activate", activate),
        report.active &&
            canChallenge({ info, me }) &&
            html("a.button", { id: "rivals", href: route("challenges") }, say("challengeSomeone")),
    ]);
}
