"use strict";

// What anyone needs to check the tournament: rulings, warnings, the seed, the rules and the files.

/** @param {Tournament} tournament @param {Ruling} ruling */
function rulingItem(tournament, ruling) {
    const { kind, entrant, match, phase, reason, superseded } = ruling;
    return html(
        "li",
        {},
        html("b", {}, html("bdi", {}, say(`ruling.${kind}`, (kind === "rematch" ? match : entrant) ?? ""))),
        html("span.note", {}, ` · ${tournament.cameAfterPlay(ruling) ? say("afterPlay") : say("phaseN", phase)}`),
        html("blockquote", {}, reason ?? say("reasonLater")),
        superseded.length > 0 && html("p.note", {}, say("superseded", superseded.join(", "))),
    );
}

/** @param {Summary["warnings"][number]} warning */
function warningItem({ kind, entrants, detail }) {
    const names = entrants.map((name, index) => [index > 0 && ", ", entrantLink(name)]);
    return html("li", {}, html("b", {}, say(`warning.${kind}`)), ": ", names, html("p.note", {}, detail));
}

/** Those that bear on this format. @param {Tournament} tournament @returns {[string, Child][]} */
function rulesInWords({ summary: { rules, format }, isElimination, isExam }) {
    const idle = isElimination ? ["games_per_pairing"] : ["max_replays", "max_stalled_phases", "playoff_games"];
    if (isExam) idle.push("games_per_pairing", "max_guesses");
    const label = (/** @type {string} */ key) =>
        say(`rule.${format === "knockout" && key === "max_stalled_phases" ? "extra_pairs" : key}`);
    return Object.entries(rules)
        .filter(([key]) => !idle.includes(key))
        .map(([key, value]) => [label(key), ruleValue(key, value)]);
}

/** @type {Page<Tournament>} */
async function recordPage(tournament) {
    const { rulings = [], warnings, seed, seed_commitment: commitment, downloads } = tournament.summary;
    return [
        section(
            say("rulings"),
            rulings.length
                ? html(
                      "ol.rulings",
                      {},
                      rulings.map((ruling) => rulingItem(tournament, ruling)),
                  )
                : html("p.note", {}, say("noRulings")),
        ),
        warnings.length > 0 && section(say("warnings"), html("ul", {}, warnings.map(warningItem))),
        section(
            say("seed"),
            html("p.note", {}, say("seedKey")),
            facts([
                [say("commitment"), html("code", {}, commitment)],
                [say("seed"), seed === null ? say("seedHidden") : html("code", {}, seed)],
            ]),
        ),
        downloads.length > 0 &&
            section(
                say("downloads"),
                html(
                    "p.controls",
                    {},
                    downloads.map((name) => html("a.button", { href: name, download: true }, name)),
                ),
                html("p.note", {}, `${say("verifyKey")} `, html("code", {}, "arbitro verify DIR")),
            ),
        section(say("rules"), facts(rulesInWords(tournament))),
    ];
}
