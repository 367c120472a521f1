"use strict";

// The organiser's pages: the queue, the members and their versions, and the buttons.

/** @param {Info} info @param {Overview} overview */
function stateSection({ status, final }, { trouble, disk_free: free, members, queue }) {
    const turn = status === "open" ? "close" : "reopen";
    const press = async () => {
        await post(`api/organiser/${turn}`);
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
        status === "closed" &&
            !final &&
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

/** @param {Overview} overview */
function membersSection({ members }) {
    const invite = async () => {
        const { name, link } = await post("api/organiser/invite", { name: desk.typed.newMember });
        Object.assign(desk.typed, { newMember: "", invited: name, invitation: link });
    };
    const cells = (/** @type {Overview["members"][number]} */ member) => [
        html("a.name", { href: route("member", member.id) }, html("bdi", {}, member.name)),
        figure(member.score, 3),
        figure(member.active),
        figure(member.versions),
        byteSize(member.disk_used),
        moment(member.joined),
    ];
    const { invited, invitation } = desk.typed;
    return section(
        say("members"),
        form("invite", invite, textField("newMember")),
        note(say("inviteKey")),
        invitation && html("div.notice.invitation", {}, html("bdi", {}, say("linkFor", invited)), linkBox(invitation)),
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
    return [
        html("section", {}, html("h2.entrant.title", {}, html("bdi", {}, name)), memberFacts(info, member)),
        versionsSection(member, (version) => route("member", id, version)),
        html("p", {}, actionButton("remove", remove, { class: "danger" })),
    ];
}
