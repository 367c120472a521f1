"use strict";

// The organiser's pages: the queue, the members and their versions, and the buttons.

/** @param {Info} info @param {Overview} overview */
function stateSection({ status, finals }, { trouble, disk_free: free, members, queue }) {
    const turn = status === "open" ? "close" : "reopen";
    const press = async () => {
        if (status !== "closed" || confirm(say("reopenSure"))) await post(`api/organiser/${turn}`);
    };
    return section(
        say("organiser"),
        trouble && html("p.fault.trouble", {}, html("b", {}, `${say("trouble")}: `), trouble),
        facts([
            [say("status"), say(`arena.${status}`)],
            [say("members"), figure(members.length)],
            [say("queue"), figure(queue.length)],
            [say("diskFree"), byteSize(free)],
        ]),
        html("p.controls.buttons", {}, actionButton(turn, press), html("span.note", {}, say(`${turn}Key`))),
        html(
            "p.controls.buttons",
            {},
            actionButton("results", () => download("api/organiser/results.csv", "results.csv")),
            html("span.note", {}, say("resultsKey")),
        ),
        status === "closed" &&
            finals.length === 0 &&
            html(
                "p.notice",
                {},
                `${say("finalKey")} `,
                html("code", {}, "arbitro final DIR --top 8 --format knockout --out cup"),
            ),
    );
}

/** @param {Overview} overview */
function queueSection({ queue }) {
    const cells = (/** @type {Overview["queue"][number]} */ { kind, name, version, running, step }) => [
        [html("bdi", {}, name), version !== null && html("small", {}, say("versionN", version))],
        say(`job.${kind}`),
        html("span.tag", { "data-status": running && "testing" }, say(`step.${step}`)),
    ];
    return section(
        say("queue"),
        queue.length ? listTable("queue", ["member", "job", "status"], queue.map(cells)) : note(say("resting")),
    );
}

/** @param {Invited} answer */
function invitations({ invited, passed_over: passedOver = [], csv = "" }) {
    const [first] = invited;
    const cells = (/** @type {Invited["invited"][number]} */ { name, link }) => [
        html("bdi", {}, name),
        html("code.link", {}, link),
    ];
    return html(
        "div.notice.invitation",
        {},
        invited.length === 1 && [html("bdi", {}, say("linkFor", first.name)), linkBox(first.link)],
        invited.length > 1 && [
            html(
                "p.controls.buttons",
                {},
                actionButton("saveLinks", async () => save(csv, "links.csv")),
                say("linksKey"),
            ),
            listTable("links", ["member", "link"], invited.map(cells)),
        ],
        note(passedOver.length > 0 && say("passedOver", figure(passedOver.length))),
    );
}

/** @param {Overview} overview */
function membersSection({ members }) {
    const invite = async () => {
        desk.invited = await post("api/organiser/roster", { text: desk.typed.newMembers });
        desk.typed.newMembers = "";
    };
    const area = html("textarea", { id: "newMembers", rows: 3, required: true, spellcheck: "false", input: keepTyped });
    const cells = (/** @type {Overview["members"][number]} */ member) => [
        html("a.name", { href: route("member", member.id) }, html("bdi", {}, member.name)),
        figure(member.score, 3),
        figure(member.active),
        figure(member.versions),
        byteSize(member.disk_used),
        moment(member.joined),
    ];
    return section(
        say("members"),
        form(
            "invite",
            invite,
            html(
                "label.wide",
                {},
                html("small", {}, say("newMembers")),
                Object.assign(area, { value: desk.typed.newMembers ?? "" }),
            ),
        ),
        note(say("inviteKey")),
        desk.invited && invitations(desk.invited),
        members.length > 0 &&
            listTable(
                "members",
                ["member", "score", "activeVersion", "versions", "diskUsed", "joined"],
                members.map(cells),
            ),
    );
}

/** @type {Page<Required<Club>>} */
async function organiserPage({ info, me }) {
    /** @type {Overview} */
    const overview = await look("api/organiser", () => FRESH.queued);
    return [stateSection(info, overview), membersSection(overview), queueSection(overview), accountSection(me)];
}

/** @type {Page<Required<Club>>} */
async function memberPage({ info }, id, number) {
    const path = `api/organiser/members/${numberUpTo(id, Infinity)}`;
    /** @type {Member} */
    const member = await look(path, memberFreshFor);
    const name = member.name ?? "";
    if (number) {
        const version = `${path}/versions/${numberUpTo(number, Infinity)}`;
        const examine = async () => {
            if (confirm(say("examineSure"))) await post(`${version}/examine`);
        };
        return versionReport(info, member, version, ({ progress }) => [
            html("a.button", { href: route("member", id) }, `‹ ${say("versions")}`),
            !progress && actionButton("examine", examine),
        ]);
    }
    const remove = async () => {
        if (!confirm(say("removeSure", name))) return;
        await post(`${path}/remove`);
        answers.delete(path);
        return route("organiser");
    };
    const renew = async () => {
        if (confirm(say("newLinkSure", name))) desk.typed[path] = (await post(`${path}/link`)).link;
    };
    const link = desk.typed[path];
    return [
        html("section", {}, html("h2.entrant.title", {}, html("bdi", {}, name)), memberFacts(info, member)),
        versionsSection(member, (version) => route("member", id, version)),
        link && invitations({ invited: [{ name, link }] }),
        html(
            "p.controls.buttons",
            {},
            actionButton("newLink", renew),
            actionButton("remove", remove, { class: "danger" }),
        ),
    ];
}
