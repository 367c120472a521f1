"use strict";

// The key: from a link, which is ADDRESS#key=KEY, to the browser's storage. And joining by a code.

/** A browser has one key for each role. Arenas under one host share its storage. */
const KEY_SHELVES = { member: `key.${location.pathname}`, organiser: `organiser.${location.pathname}` };
/** @type {Record<string, keyof KEY_SHELVES | undefined>} */
const ROLE_OF_PAGE = {
    bot: "member",
    version: "member",
    editor: "member",
    organiser: "organiser",
    member: "organiser",
};

/** @param {keyof KEY_SHELVES} role */
function keyOf(role) {
    return stored("localStorage", KEY_SHELVES[role]) ?? "";
}

/** That of the page's role; or else the one that this tab had, unless it has been signed out. */
function storedKey() {
    const role = ROLE_OF_PAGE[address.split("/")[1]];
    const keys = [keyOf("member"), keyOf("organiser")].filter(Boolean);
    return (
        (role && keyOf(role)) ||
        (keys.find((key) => key === stored("sessionStorage", KEY_SHELVES.member)) ?? keys[0] ?? "")
    );
}

const account = {
    key: storedKey(),
    /** The key has just come, and is not stored until the arena has known it: a wrong link must not cost a right one. */
    isNew: false,
    /** Other tabs can then sign it out. Some browsers store nothing. */
    isStored: true,
    hasJustJoined: false,
};

/** @param {string} key */
function useKey(key) {
    Object.assign(account, { key, isNew: false, isStored: true, hasJustJoined: false });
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
    for (const shelf of Object.values(KEY_SHELVES))
        if (stored("localStorage", shelf) === account.key) stored("localStorage", shelf, "");
}

/** @returns {Promise<Member | undefined>} */
async function keyOwner() {
    if (!account.isNew && account.isStored && account.key !== storedKey()) useKey(storedKey());
    const { key } = account;
    if (!key) return undefined;
    let me;
    try {
        me = await look("api/me", memberFreshFor);
    } catch (error) {
        if (key !== account.key) return keyOwner();
        if (!(error instanceof Refusal && error.status === 401)) throw error;
        forgetKey();
        useKey("");
        desk.notice = { text: say("wrongLink"), isBad: true };
        return keyOwner();
    }
    if (key !== account.key) return keyOwner();
    stored("sessionStorage", KEY_SHELVES.member, key);
    if (account.isNew) {
        account.isNew = false;
        account.isStored = stored("localStorage", KEY_SHELVES[me.organiser ? "organiser" : "member"], key) === key;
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
        html("p.note", {}, say("lostLink")),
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
