"use strict";

// The key: from a link, which is ADDRESS#key=KEY, to the browser's storage. And joining by a code.

/** Arenas under one host share the storage. */
const KEY_SHELF = `key.${location.pathname}`;

/** Each tab keeps its own, so that an organiser can be a member in another. A new tab has the latest link's. */
function storedKey() {
    return stored("sessionStorage", KEY_SHELF) || stored("localStorage", KEY_SHELF) || "";
}

const account = {
    key: storedKey(),
    /** The key has just come, and is not stored until the arena has known it: a wrong link must not cost a right one. */
    isNew: false,
    hasJustJoined: false,
};

/** @param {string} key */
function useKey(key) {
    Object.assign(account, { key, isNew: false, hasJustJoined: false });
    desk.typed = {};
    answers.clear();
}

/** Takes the key out of the address, and so out of sight and of Back's reach. */
function takeKeyFromAddress() {
    if (!location.hash.startsWith("#key=")) return;
    // A link in a message often gains the full stop after it.
    useKey(/^#key=(\w*)/.exec(location.hash)?.[1] || "-");
    account.isNew = true;
    history.replaceState(null, "", route("bot"));
}

function forgetKey() {
    for (const shelf of /** @type {const} */ (["sessionStorage", "localStorage"]))
        if (stored(shelf, KEY_SHELF) === account.key) stored(shelf, KEY_SHELF, "");
}

/** @returns {Promise<Member | undefined>} */
async function keyOwner() {
    const { key } = account;
    if (!key) return undefined;
    let me;
    try {
        me = await look("api/me", memberFreshFor);
    } catch (error) {
        if (key !== account.key) return keyOwner();
        if (!(error instanceof Refusal && error.status === 401)) throw error;
        forgetKey();
        useKey(account.isNew ? storedKey() : "");
        desk.notice = { text: say("wrongLink"), isBad: true };
        return keyOwner();
    }
    if (key !== account.key) return keyOwner();
    stored("sessionStorage", KEY_SHELF, key);
    if (account.isNew) {
        account.isNew = false;
        stored("localStorage", KEY_SHELF, key);
        if (me.organiser) history.replaceState(null, "", (address = route("organiser")));
    }
    return me;
}

/** @param {string} link */
function linkBox(link) {
    const copy = async () => {
        await navigator.clipboard.writeText(link);
        desk.notice = { text: say("copied") };
    };
    return html("p.controls", {}, html("code.link", {}, link), isSecureContext && actionButton("copy", copy));
}

function ownLink() {
    return linkBox(`${location.origin}${location.pathname}#key=${account.key}`);
}

/** @param {Member} me */
function accountSection(me) {
    const signOut = async () => {
        if (!confirm(say("signOutSure"))) return;
        forgetDrafts(me);
        forgetKey();
        useKey("");
        return route("");
    };
    return section(
        say("yourLink"),
        note(say("linkKey")),
        html("details", {}, html("summary", {}, say("showLink")), ownLink()),
        html("p", {}, actionButton("signOut", signOut)),
    );
}

/** For a visitor with no key. @param {Info} info */
function joinSection({ joining, status }) {
    const join = async () => {
        const { key } = await post("api/join", { name: desk.typed.yourName, code: desk.typed.joinCode });
        useKey(key);
        account.isNew = account.hasJustJoined = true;
        return route("bot");
    };
    const canJoin = joining && status !== "closed";
    return mainSection(
        say("takePart"),
        html("p", {}, say(canJoin ? "linkOrCode" : "linkOnly")),
        canJoin && form("join", join, textField("yourName"), textField("joinCode", { autocapitalize: "off" })),
    );
}

/** @param {Page<Required<Club>>} page @returns {Page<Club>} */
function withKey(page) {
    return async ({ info, me }, ...parts) => (me ? page({ info, me }, ...parts) : joinSection(info));
}

/** @param {"member" | "organiser"} role @param {Page<Required<Club>>} page */
function onlyFor(role, page) {
    return withKey(async (club, ...parts) =>
        club.me.organiser === (role === "organiser")
            ? page(club, ...parts)
            : html("p.notice.error", {}, say(`only.${role}`)),
    );
}
