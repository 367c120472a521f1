"use strict";

// What anyone needs to check the tournament: rulings, warnings, the seed, the rules and the files.

/** @param {Ruling} ruling */
function rulingItem({ kind, entrant, match, phase, reason, superseded }) {
    return html(
        "li",
        {},
        html("b", {}, html("bdi", {}, say(`ruling.${kind}`, (kind === "rematch" ? match : entrant) ?? ""))),
        html("span.note", {}, ` · ${say("phaseN", phase)}`),
        html("blockquote", {}, reason ?? say("reasonLater")),
        superseded.length > 0 && html("p.note", {}, say("superseded", superseded.join(", "))),
    );
}

/** @param {Summary["warnings"][number]} warning */
function warningItem({ kind, entrants, detail }) {
    const names = entrants.map((name, index) => [index > 0 && ", ", entrantLink(name)]);
    return html("li", {}, html("b", {}, say(`warning.${kind}`)), ": ", names, html("p.note", {}, detail));
}

/** @type {Page} */
async function recordPage({ summary }) {
    const { rulings = [], warnings, seed, seed_commitment: commitment, rules, downloads } = summary;
    return [
        section(
            say("rulings"),
            rulings.length ? html("ol.rulings", {}, rulings.map(rulingItem)) : html("p.note", {}, say("noRulings")),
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
        section(
            say("downloads"),
            html(
                "p.controls",
                {},
                downloads.map((name) => html("a.button", { href: name, download: true }, name)),
            ),
            html("p.note", {}, `${say("verifyKey")} `, html("code", {}, "arbitro verify DIR")),
        ),
        section(say("rules"), facts(Object.entries(rules).map(([key, value]) => [key, String(value ?? "–")]))),
    ];
}
