"use strict";

// The editor, #/editor/SOURCE. A source is a starter's language or a version's number, and has a draft of its own.

const MAX_EDITED_BYTES = 256 * 1024;

/** @typedef {{last?: string, after?: number, texts: Record<string, string>}} Drafts `last` was edited when version `after` was the latest. */

/** @type {Map<string, Drafts>} For a browser that stores nothing. */
const unstoredDrafts = new Map();

/** @param {Member} me */
function draftsShelf({ name }) {
    return `drafts.${location.pathname}.${name}`;
}

/** @param {Member} me @returns {Drafts} */
function draftsOf(me) {
    const shelf = draftsShelf(me);
    return unstoredDrafts.get(shelf) ?? JSON.parse(stored("localStorage", shelf) || '{"texts": {}}');
}

/** @param {Member} me @param {string} source @param {string | undefined} text */
function keepDraft(me, source, text) {
    const [shelf, drafts] = [
        draftsShelf(me),
        { ...draftsOf(me), last: source, after: me.versions.at(-1)?.version ?? 0 },
    ];
    if (text === undefined) delete drafts.texts[source];
    else drafts.texts[source] = text;
    if (stored("localStorage", shelf, JSON.stringify(drafts)) === null) unstoredDrafts.set(shelf, drafts);
}

/** @param {Member} me */
function forgetDrafts(me) {
    unstoredDrafts.clear();
    codeView.documents.clear();
    stored("localStorage", draftsShelf(me), "");
}

/** One file of source text. @param {Info} info @param {Version} version */
function isEditable({ languages }, { file, bytes }) {
    const extension = extensionOf(file);
    const isBinary = ["tap", "tzx", "z80", "sna", "jar"].includes(extension);
    return bytes <= MAX_EDITED_BYTES && !isBinary && languages.some((language) => language.extension === extension);
}

/** In the member's own file. A traceback ends at it, and other reports begin with it. @param {string} file @param {Failure} failure */
function lineAtFault(file, { detail, log_excerpt: log }) {
    // The build may have renamed it. A library's file has a folder, and the driver is none of theirs.
    const place = new RegExp(
        `(?:^|[\\s"(])(?:\\./)?[^"/]*(?<!driver|Try)\\.${extensionOf(file)}"?(?:, line |:|\\()(\\d+)`,
        "i",
    );
    const linesIn = (/** @type {string} */ text) =>
        text
            .split("\n")
            .flatMap((line) => (line.includes("java.base/") ? [] : (place.exec(line)?.[1] ?? [])))
            .map(Number);
    return linesIn(detail)[0] ?? linesIn(log).at(extensionOf(file) === "py" ? -1 : 0);
}

/** @type {Page<Required<Club>>} */
async function editorPage({ info, me }, wanted) {
    const versions = me.versions.filter((version) => isEditable(info, version)).reverse();
    const sources = [
        ...versions.map(({ version, file }) => ({
            id: String(version),
            file,
            label: say("versionN", version),
            isStarter: false,
        })),
        ...info.starters.map(({ language, file }) => ({ id: language, file, label: say("starter"), isStarter: true })),
    ];
    const { last = "", after = -1, texts } = draftsOf(me);
    const isLatest = last in texts && after >= (versions[0]?.version ?? 0);
    const choices = wanted ? [wanted] : [isLatest && last, String(versions[0]?.version), "python", sources[0]?.id];
    const source = choices.map((choice) => sources.find(({ id }) => id === choice)).find(Boolean);
    if (!source) throw new NoSuchPage();
    const { id, file, isStarter } = source;
    if (!wanted && address.split("/")[1] === "editor")
        history.replaceState(history.state, "", (address = route("editor", id)));
    const path = isStarter ? `api/starters/${encodeURIComponent(id)}` : `api/versions/${id}`;
    const [answer] = await Promise.all([look(isStarter ? path : `${path}/file`, () => FRESH.always), loadCodeMirror()]);
    const original = (isStarter ? answer.text : answer).replace(/\r\n?/g, "\n");
    /** @type {Failure | null} */
    const failure = isStarter ? null : (await look(path)).failure;
    const draft = draftsOf(me).texts[id];
    const text = () => draftsOf(me).texts[id] ?? original;
    const change = (/** @type {string} */ typed) => {
        if (typed === text()) return;
        keepDraft(me, id, typed === original ? undefined : typed);
        redraw();
    };
    const errorLine = failure && draft === undefined ? lineAtFault(file, failure) : undefined;
    const keyOf = (/** @type {string | number} */ of) => `${draftsShelf(me)} ${of}`;
    codeView.wanted = { source: id, key: keyOf(id), file, text, errorLine, change };
    const submit = async () => {
        const [sent, from] = [text(), address];
        const version = await upload(info, new Blob([sent]), file);
        if (text() !== sent || address !== from) return route("version", version);
        // The work goes on as that version, which is what Back then shows.
        history.replaceState(history.state, "", route("editor", version));
        const shown = codeView.documents.get(keyOf(id));
        if (shown) codeView.documents.set(keyOf(version), shown.copy(true));
        keepDraft(me, id, undefined);
        return route("version", version);
    };
    const discard = async () => {
        if (confirm(say("discardSure"))) change(original);
    };
    const options = sources.map((option) => [
        option.id,
        `${option.label} · ${option.file}${option.id in texts ? ` · ${say("changed")}` : ""}`,
    ]);
    return section(
        say("editor"),
        shutNotice(info),
        html(
            "div.controls.buttons",
            {},
            choiceField("startFrom", options, id, (event) => location.replace(route("editor", typedIn(event)))),
            actionButton("submit", submit, { class: "main", disabled: info.status !== "open" }),
            actionButton("discard", discard, { disabled: draft === undefined }),
            info.statement && html("a", { href: info.statement, target: "_blank" }, say("readStatement")),
        ),
        (draft ?? original).includes("\uFFFD") && html("p.notice.garbled", {}, say("notUtf8")),
        html("div.editor", { id: `editor-${id}`, "data-self-drawn": true }),
        failure && failureNote(failure),
        html("p.note", {}, say("draftKey"), " ", html("span.keys", {}, say("editorKeys"))),
    );
}
