"use strict";

// The arena's pages and its header.

/** @type {Map<string, Page<Club>>} */
const PAGES = new Map(
    Object.entries({
        "": ladderPage,
        about: aboutPage,
        bot: onlyFor("member", botPage),
        version: onlyFor("member", versionPage),
        editor: onlyFor("member", editorPage),
        challenges: withKey(challengesPage),
        challenge: withKey(challengePage),
        organiser: onlyFor("organiser", organiserPage),
        member: onlyFor("organiser", memberPage),
    }),
);

/** @param {Club} club */
function masthead({ info, me }) {
    const [word, start] = info.status === "upcoming" ? ["opensAt", info.opens] : ["closesAt", info.closes];
    const line = [
        say(`arena.${info.status}`),
        info.status !== "closed" && start !== null && say(word, whenAndWhere({ start })),
        me && html("bdi.who", {}, me.name ?? say("organiser")),
    ];
    return [
        html("h1", {}, html("bdi", {}, info.name)),
        html(
            "p",
            {},
            line.filter(Boolean).map((part, index) => [index > 0 && " · ", part]),
        ),
        settings(info.final && html("a.button", { id: "final", href: info.final.url }, say("final"))),
        html(
            "nav",
            {},
            tab("", "ladder"),
            me?.organiser ? tab("organiser", "organiser", "member") : tab("bot", me ? "myBot" : "takePart", "version"),
            me && !me.organiser && info.starters.length > 0 && tab("editor", "editor"),
            me && tab("challenges", "challenges", "challenge"),
            info.statement && html("a", { id: "statement", href: info.statement }, say("statement")),
            tab("about", "rules"),
        ),
    ];
}

/** @param {Info} info @param {string} page */
function alerts({ final }, page) {
    const { notice } = desk;
    return [
        isOutOfDate() && html("p.fault.offline", {}, say("offline")),
        notice && html(notice.isBad ? "p.fault.said" : "p.notice.said", {}, notice.text),
        final &&
            page === "" &&
            html(
                "p.notice.final",
                {},
                `${say("final")}: `,
                html("a", { href: final.url }, html("bdi", {}, final.name)),
            ),
    ];
}

/** @param {unknown} error */
function errorPage(error) {
    if (error instanceof NoSuchPage || (error instanceof Refusal && error.status === 404))
        return notFound(html("a.button", { href: route("") }, say("ladder")));
    return html("p.fault.error", {}, error instanceof Error && error.message);
}

/** Brings the page up to date with the address, the arena's answers and whatever the visitor has chosen. */
async function redraw() {
    try {
        const [me, info] = await Promise.all([keyOwner(), look("api/info")]);
        await drawPage(PAGES, { info, me }, errorPage, (page) => ({
            name: info.name,
            header: masthead({ info, me }),
            alerts: alerts(info, page),
        }));
    } catch (error) {
        refill(pageBody, errorPage(error));
    }
}

function enter() {
    takeKeyFromAddress();
    for (const [path, { value }] of answers)
        if (!value || (path !== "api/info" && path !== "api/me")) answers.delete(path);
    Object.assign(watching, { paused: false, timed: "" });
    desk.notice = undefined;
    arrive();
}

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, takeDrop);
addEventListener("hashchange", enter);
enter();
keepFresh();
