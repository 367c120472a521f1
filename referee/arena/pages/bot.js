"use strict";

// A member's own page: sending a version, and those sent so far.

/** @param {Version} version */
function versionFreshFor({ progress }) {
    if (!progress) return FRESH.usual;
    return (progress.ahead ?? 0) > 3 ? FRESH.queued : FRESH.moving;
}

/** @param {Member} member */
function memberFreshFor({ versions }) {
    return Math.min(FRESH.usual, ...versions.map((version) => 2 * versionFreshFor(version)));
}

/** @param {Info} info @param {Blob} bytes @param {string} name @returns {Promise<number>} The new version. */
async function upload({ limits }, bytes, name) {
    // A browser shows no answer that comes while it is still sending.
    if (bytes.size > limits.upload_bytes)
        throw new Error(say("tooLarge", name, byteSize(bytes.size), byteSize(limits.upload_bytes)));
    return (await post(`api/versions?file=${encodeURIComponent(name)}`, bytes)).version;
}

/** @param {Info} info @param {File[]} files @param {boolean} [hasFolder] */
function sendFiles(info, files, hasFolder) {
    act("file", async () => {
        if (files.length !== 1 || hasFolder) throw new Error(say("oneFile"));
        return route("version", await upload(info, files[0], files[0].name));
    });
}

/** A file may be dropped anywhere on a page that has the drop zone. @param {DragEvent} event */
async function takeDrop(event) {
    const { dataTransfer: dragged, type } = event;
    const zone = document.querySelector(".drop");
    if (!zone || !dragged?.types.includes("Files")) return;
    event.preventDefault();
    zone.toggleAttribute("data-over", type === "dragover");
    if (type !== "drop") return;
    const [files, hasFolder] = [
        [...dragged.files],
        [...dragged.items].some((item) => item.webkitGetAsEntry()?.isDirectory),
    ];
    sendFiles(await look("api/info"), files, hasFolder);
}

/** Why nothing can be sent now, if so. @param {Info} info */
function shutNotice({ status }) {
    return status !== "open" && html("p.notice.shut", {}, say(`shut.${status}`));
}

/** @param {Required<Club>} club */
function dropZone({ info, me }) {
    const change = (/** @type {Event} */ { target }) => {
        const { files } = /** @type {HTMLInputElement} */ (target);
        if (files?.length) sendFiles(info, [...files]);
    };
    const limits = say("sendKey", byteSize(info.limits.upload_bytes), figure(me.uploads_left));
    return html(
        "div.drop",
        { "aria-busy": desk.busy === "file" && "true" },
        html("b", {}, say(desk.busy === "file" ? "sending" : "dropHere")),
        html(
            "p.controls",
            {},
            html("label.button", {}, say("chooseFile"), html("input", { id: "file", type: "file", change })),
            info.starters.length > 0 && html("a.button.main", { id: "write", href: route("editor") }, say("writeHere")),
        ),
        html("small", {}, limits),
    );
}

/** @param {Version} version @param {boolean} isActive */
function versionTag({ status, progress }, isActive) {
    const word = progress ? `step.${progress.step}` : isActive ? "active" : `version.${status}`;
    return html("span.tag", { "data-status": progress ? "testing" : isActive ? "active" : status }, say(word));
}

/** @param {Member} member @param {(version: number) => string} addressOf */
function versionsSection({ versions, active }, addressOf) {
    const cells = (/** @type {Version} */ version) => [
        [
            html("a", { href: addressOf(version.version) }, say("versionN", version.version)),
            html("small", {}, moment(version.time)),
        ],
        versionTag(version, version.version === active),
        scoreWithInterval(version),
        html("bdi", {}, version.file),
    ];
    const table = listTable("versions", ["version", "status", "score", "file"], versions.map(cells).reverse());
    return section(say("versions"), versions.length ? table : note(say("noVersions")));
}

/** Under a task. @param {Info} info @param {Version} [version] @returns {[string, Child][]} */
function markFact({ top_mark: top }, version) {
    if (top === null || !version || version.mark === null) return [];
    return [
        [
            say("mark"),
            [
                html("span", { id: "mark" }, say("pageOf", figure(version.mark, 2), top)),
                html("small", {}, say("markKey")),
            ],
        ],
    ];
}

/** Where a newcomer starts: the task and its files, and the guide. @param {Info} info */
function readingList({ statement, handout }) {
    return html(
        "p.controls.reading",
        {},
        statement && html("a", { href: statement }, say("readStatement")),
        html("a", { href: route("guide") }, say("readGuide")),
        handout.map((file) =>
            html("a", { href: `handout/${encodeURIComponent(file)}`, download: file }, html("code", {}, file)),
        ),
    );
}

/** @param {Info} info @param {Member} member */
function memberFacts(info, { versions, active, rank, disk_used: used }) {
    const current = versions.find(({ version }) => version === active);
    return facts([
        [say("rank"), figure(rank)],
        [say("score"), current ? scoreWithInterval(current) : "–"],
        ...markFact(info, current),
        [say("activeVersion"), figure(active)],
        [say("diskUsed"), say("pageOf", byteSize(used), byteSize(info.limits.disk_bytes))],
    ]);
}

/** @type {Page<Required<Club>>} */
async function botPage(club) {
    const { info, me } = club;
    return [
        account.hasJustJoined && html("div.notice.welcome", {}, html("b", {}, say("keepLink")), ownLink()),
        section(
            say("myBot"),
            me.versions.length > 0 && memberFacts(info, me),
            readingList(info),
            shutNotice(info) || dropZone(club),
        ),
        versionsSection(me, (version) => route("version", version)),
        accountSection(me),
    ];
}
