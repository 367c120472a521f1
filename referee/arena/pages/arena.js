"use strict";

// The arena's pages and its header.

/** @type {Map<string, Page<Club>>} */
const PAGES = new Map(
    Object.entries({
        "": ladderPage,
        about: aboutPage,
        guide: guidePage,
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
    const final = info.finals.at(-1);
    const isMember = Boolean(me && (!me.organiser || keyOf("member")));
    const line = [
        say(`arena.${info.status}`),
        info.status !== "closed" && start !== null && start > info.now && say(word, whenAndWhere({ start })),
        me && html("bdi.who", {}, me.name ?? say("organiser")),
    ];
    return [
        html("h1", {}, html("bdi", {}, info.name)),
        html(
            "p",
            {},
            line.filter(Boolean).map((part, index) => [index > 0 && " · ", part]),
        ),
        settings(final && html("a.button", { id: "final", href: final.url }, say("final"))),
        html(
            "nav",
            {},
            tab("", "ladder"),
            (me?.organiser || keyOf("organiser")) && tab("organiser", "organiser", "member"),
            (isMember || !me) && tab("bot", me ? "myBot" : "takePart", "version"),
            isMember && info.starters.length > 0 && tab("editor", "editor"),
            me && tab("challenges", "challenges", "challenge"),
            info.statement && html("a", { id: "statement", href: info.statement }, say("statement")),
            tab("guide", "guide"),
            tab("about", "rules"),
        ),
    ];
}

/** It stays until it has been read, or another bot is active. @param {Member} me @returns {Child} */
function faultAlert({ name, active, faults }) {
    const [shelf, news] = [
        `faults.${location.pathname}.${name}`,
        `${active} ${faults?.challenge} ${faults?.forfeits !== 0}`,
    ];
    if (!faults || active === null || stored("localStorage", shelf) === news) return false;
    const dismiss = async () => void stored("localStorage", shelf, news);
    return html(
        "p.fault.controls.faulted",
        {},
        faults.forfeits > 0 &&
            html("a", { href: route("version", active) }, say("faultedInExam", figure(faults.forfeits))),
        faults.challenge !== null &&
            html(
                "a",
                { href: route("challenge", faults.challenge, "end") },
                say("faultedInChallenge", faults.challenge),
            ),
        actionButton("dismiss", dismiss),
    );
}

/** @param {Club} club @param {string} page */
function alerts({ info: { finals }, me }, page) {
    const { notice } = desk;
    const link = (/** @type {Info["finals"][number]} */ { name, url }) =>
        html("a", { href: url }, html("bdi", {}, name));
    return [
        isOutOfDate() && html("p.fault.offline", {}, say("offline")),
        notice && html(notice.isBad ? "p.fault.said" : "p.notice.said", {}, notice.text),
        me && faultAlert(me),
        finals.length > 0 &&
            page === "" &&
            html("p.notice.controls.final", {}, `${say(finals.length > 1 ? "finals" : "final")}: `, finals.map(link)),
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
            alerts: alerts({ info, me }, page),
        }));
        showCode();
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
addEventListener("storage", redraw);
enter();
keepFresh();
