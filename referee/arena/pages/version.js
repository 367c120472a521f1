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

/** @param {Report} report @param {Member} owner */
function versionVerdict({ status, progress, active, detail, failure, compared }, owner) {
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
    const tone = { better: ".good", worse: ".worse", close: "", same: "" }[compared?.verdict ?? "better"];
    return html(
        `p.notice.verdict${tone}`,
        {},
        compared && [
            html("b.compared", {}, say(`compared.${compared.verdict}`, compared.version, figure(compared.score, 3))),
            " ",
        ],
        html(compared ? "span" : "b", {}, say(active ? "isActive" : "wasAccepted")),
        rank,
        standing,
        detail && html("small", {}, `${say("keptScore")} `, html("span", { lang: "en" }, detail)),
    );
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
    const [logButton, log] = await logView(`${path}/log`, `version-${version}.log`);
    /** @type {[string, Child][]} */
    const figures = [
        [
            say("file"),
            [html("bdi", {}, report.file), html("small", {}, `${byteSize(report.bytes)} · ${moment(report.time)}`)],
        ],
    ];
    if (report.score !== null)
        figures.unshift([say("score"), scoreWithInterval(report)], ...markFact(info, report), [
            say("games"),
            figure(report.games),
        ]);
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
            note(report.score !== null && scoreKey(info.rules)),
            html(
                "p.controls.buttons",
                {},
                buttonsFor(report),
                actionButton("download", () => download(`${path}/file`, report.file)),
                logButton,
            ),
            log,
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
                html("p.note", {}, `${say("costlyKey")} `, html("a", { href: route("guide") }, say("readGuide"))),
            ),
    ];
}

/** @type {Page<Required<Club>>} */
async function versionPage({ info, me }, number) {
    const path = `api/versions/${numberUpTo(number, Infinity)}`;
    const activate = async () => {
        await post(`${path}/activate`);
    };
    const goBack = async (/** @type {number} */ earlier) => {
        await post(`api/versions/${earlier}/activate`);
        return route("version", earlier);
    };
    const wayBack = (/** @type {Report} */ { active, compared }) =>
        info.status === "open" &&
        active &&
        compared &&
        compared.verdict !== "same" &&
        actionButton(
            "goBack",
            () => goBack(compared.version),
            { class: compared.verdict === "worse" && "main" },
            compared.version,
        );
    const pit = (/** @type {Report} */ { status, active, version, compared }) => {
        const other = active ? compared?.version : status === "accepted" && version;
        const word = active ? "challengeVersion" : "challengeActive";
        return (
            canChallenge({ info, me }) && other && actionButton(word, () => challenge({ version: other }), {}, other)
        );
    };
    return versionReport(info, me, path, (report) => [
        wayBack(report),
        isEditable(info, report) &&
            html("a.button.main", { id: "edit", href: route("editor", report.version) }, say("editThis")),
        info.status === "open" && report.status === "accepted" && !report.active && actionButton("activate", activate),
        pit(report),
        report.active &&
            canChallenge({ info, me }) &&
            html("a.button", { id: "rivals", href: route("challenges") }, say("challengeSomeone")),
    ]);
}
