"use strict";

// What this arena takes: its rules, limits and languages.

const SAMPLE_DIALOGUE = {
    secret: "< SECUENCIA GENERADA: 38172",
    question: "< COMIENZO YO A JUGAR (S/N): ?",
    answer: "> S",
    guess: "< 12345",
    clue: "> 4H 0M",
    rivalGuess: "> 67891",
    ownClue: "< 3H 0M",
};

/** @param {string} prefix Of their words. @param {object} values */
function settingsInWords(prefix, values) {
    const known = Object.entries(values).filter(([, value]) => value !== null);
    return facts(known.map(([key, value]) => [say(`${prefix}.${key}`), ruleValue(key, value)]));
}

/** @type {Page<Club>} */
async function aboutPage({ info }) {
    const cells = (/** @type {Info["languages"][number]} */ { extension, version, build, command }) => [
        html("code", {}, `.${extension}`),
        version ?? "–",
        [build, command].map((line) => line && html("div", {}, html("code", {}, line))),
    ];
    const dialogue = Object.entries(SAMPLE_DIALOGUE).map(([word, line]) => line.padEnd(34) + say(`talk.${word}`));
    const isCalled = info.task || !isSmall(info.rules) || info.rules.digits >= "A";
    const target = new URL("api/versions?file=bot.py", location.href);
    return [
        section(
            say("howItWorks"),
            ["game", isCalled ? "function" : "bot", "ladder"].map((part) => html("p.prose", {}, say(`how.${part}`))),
            pegKey(),
            isCalled ? readingList(info) : [printout("dialogue", dialogue.join("\n")), note(say("talkKey"))],
        ),
        section(say("rules"), settingsInWords("rule", info.rules)),
        section(say("limits"), settingsInWords("limit", info.limits)),
        section(
            say("languages"),
            note(say("languagesKey")),
            listTable("languages", ["file", "version", "commands"], info.languages.map(cells)),
        ),
        section(
            say("fromTerminal"),
            html(
                "pre.printout",
                { tabindex: 0 },
                `curl -H "Authorization: Bearer KEY" --data-binary @bot.py "${target}"`,
            ),
            note(`${say("terminalKey")} arbitro ${info.arbitro}.`),
        ),
    ];
}
