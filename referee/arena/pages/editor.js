"use strict";

// The editor, #/editor/SOURCE. A source is a starter's language or a version's number, and has a draft of its own.

const MAX_EDITED_BYTES = 256 * 1024;
const INDENT = "    ";

/** @typedef {{last?: string, texts: Record<string, string>}} Drafts */

const editor = {
    /** @type {Map<string, Drafts>} For a browser that stores nothing. */
    drafts: new Map(),
    /** Escape was the last key, so Tab moves the focus. */
    escaped: false,
};

/** @param {Member} me */
function draftsShelf({ name }) {
    return `drafts.${location.pathname}.${name}`;
}

/** @param {Member} me @returns {Drafts} */
function draftsOf(me) {
    const shelf = draftsShelf(me);
    return editor.drafts.get(shelf) ?? JSON.parse(stored("localStorage", shelf) || '{"texts": {}}');
}

/** @param {Member} me @param {string} source @param {string | undefined} text @param {string} [last] Where the editor opens next. */
function keepDraft(me, source, text, last = source) {
    const [shelf, drafts] = [draftsShelf(me), { ...draftsOf(me), last }];
    if (text === undefined) delete drafts.texts[source];
    else drafts.texts[source] = text;
    if (stored("localStorage", shelf, JSON.stringify(drafts)) === null) editor.drafts.set(shelf, drafts);
}

/** @param {Member} me */
function forgetDrafts(me) {
    editor.drafts.clear();
    stored("localStorage", draftsShelf(me), "");
}

/** One file of source text. @param {Info} info @param {Version} version */
function isEditable({ languages }, { file, bytes }) {
    const extension = file.toLowerCase().split(".").at(-1) ?? "";
    const isBinary = ["tap", "tzx", "z80", "sna", "jar"].includes(extension);
    return bytes <= MAX_EDITED_BYTES && !isBinary && languages.some((language) => language.extension === extension);
}

/** Only execCommand leaves the change where Undo finds it. @param {string} text */
function insertTyped(text) {
    document.execCommand("insertText", false, text);
}

/** @param {HTMLTextAreaElement} area @param {string} indent @param {boolean} outwards */
function shiftSelectedLines(area, indent, outwards) {
    const { value, selectionStart, selectionEnd } = area;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const lines = value.slice(start, selectionEnd);
    const shifted = outwards ? lines.replace(/^(\t| {1,4})/gm, "") : lines.replace(/^(?=.)/gm, indent);
    area.setSelectionRange(start, selectionEnd);
    insertTyped(shifted);
    area.setSelectionRange(start, start + shifted.length);
}

/** Tab indents, Enter keeps the indentation, and Ctrl+Enter submits. @param {Event} event */
function editorKey(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey, isComposing } = /** @type {KeyboardEvent} */ (event);
    const area = /** @type {HTMLTextAreaElement} */ (event.target);
    const { value, selectionStart: start, selectionEnd: end } = area;
    const indents = key === "Tab" && !editor.escaped;
    editor.escaped = key === "Escape" || (editor.escaped && key === "Shift");
    if (isComposing || altKey) return;
    const indent = /^\t/m.test(value) ? "\t" : INDENT;
    const line = value.slice(0, start).split("\n").at(-1) ?? "";
    if (key === "Enter" && (ctrlKey || metaKey)) document.getElementById("submit")?.click();
    else if (key === "Enter") insertTyped(`\n${/^[ \t]*/.exec(line)?.[0]}`);
    else if (indents && start < end) shiftSelectedLines(area, indent, shiftKey);
    else if (indents && !shiftKey) insertTyped(indent);
    else return;
    event.preventDefault();
}

/** It is as large as its text, so that the numbers scroll with it. @param {string} text @param {(text: string) => void} change */
function codeArea(text, change) {
    const lines = text.replaceAll("\t", INDENT).split("\n");
    const area = html("textarea", {
        id: "source",
        rows: lines.length + 1,
        "--columns": lines.reduce((most, line) => Math.max(most, line.length), 0),
        wrap: "off",
        spellcheck: "false",
        autocapitalize: "off",
        autocorrect: "off",
        "aria-label": say("editor"),
        input: (event) => change(typedIn(event)),
        keydown: editorKey,
    });
    const numbers = html("pre", { "aria-hidden": "true" }, lines.map((_, index) => index + 1).join("\n"));
    return html("div.editor", {}, numbers, Object.assign(area, { value: text }));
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
    const choices = wanted ? [wanted] : [draftsOf(me).last, String(versions[0]?.version), "python", sources[0]?.id];
    const source = choices.map((choice) => sources.find(({ id }) => id === choice)).find(Boolean);
    if (!source) throw new NoSuchPage();
    const { id, file, isStarter } = source;
    const path = isStarter ? `api/starters/${encodeURIComponent(id)}` : `api/versions/${id}`;
    const original = isStarter
        ? (await look(path, () => FRESH.always)).text
        : await look(`${path}/file`, () => FRESH.always);
    /** @type {Failure | null} */
    const failure = isStarter ? null : (await look(path)).failure;
    const draft = draftsOf(me).texts[id];

    const change = (/** @type {string} */ text) => {
        keepDraft(me, id, text === original ? undefined : text);
        redraw();
    };
    const submit = async () => {
        const text = draft ?? original;
        const version = await upload(info, new Blob([text]), file);
        if ((draftsOf(me).texts[id] ?? original) === text) keepDraft(me, id, undefined, String(version));
        return route("version", version);
    };
    const discard = async () => {
        if (confirm(say("discardSure"))) change(original);
    };
    const options = sources.map((option) => [option.id, `${option.label} · ${option.file}`]);
    return section(
        say("editor"),
        shutNotice(info),
        html(
            "div.controls.buttons",
            {},
            choiceField("startFrom", options, id, (event) => location.replace(route("editor", typedIn(event)))),
            actionButton("submit", submit, { class: "main", disabled: info.status !== "open" }),
            actionButton("discard", discard, { disabled: draft === undefined }),
        ),
        (draft ?? original).includes("\uFFFD") && html("p.notice.garbled", {}, say("notUtf8")),
        codeArea(draft ?? original, change),
        failure && failureNote(failure),
        html("p.note", {}, say("draftKey"), " ", html("span.keys", {}, say("editorKeys"))),
    );
}
