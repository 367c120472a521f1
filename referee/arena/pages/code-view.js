"use strict";

// CodeMirror, which is loaded when the editor is first opened and draws itself in the page's div.editor.

/** @type {Record<string, string | undefined>} By a file's extension. */
const CODE_MODES = {
    c: "text/x-csrc",
    cc: "text/x-c++src",
    cpp: "text/x-c++src",
    cs: "text/x-csharp",
    cxx: "text/x-c++src",
    go: "go",
    java: "text/x-java",
    js: "javascript",
    kt: "text/x-kotlin",
    mjs: "javascript",
    py: "python",
    rs: "rust",
};

const codeView = {
    /** @type {Promise<unknown> | undefined} */
    loaded: undefined,
    /** @type {CodeEditor | undefined} */
    editor: undefined,
    /** @type {Map<string, CodeDocument>} Each keeps its undo history and its cursor while other pages are seen. */
    documents: new Map(),
    /** @type {CodeToShow | undefined} What the page being drawn asks for. */
    wanted: undefined,
    /** @type {CodeToShow | undefined} What is in the editor. A drawing that was overtaken may have asked for another. */
    current: undefined,
    /** Escape was the last key, so Tab moves the focus. */
    escaped: false,
};

function loadCodeMirror() {
    const load = (/** @type {string} */ tag, /** @type {Attributes} */ attributes) =>
        new Promise((resolve, reject) => {
            const error = () => {
                codeView.loaded = undefined;
                reject(new Error(say("noAnswer")));
            };
            document.head.prepend(html(tag, { ...attributes, load: resolve, error }));
        });
    return (codeView.loaded ??= Promise.all([
        load("link", { rel: "stylesheet", href: "codemirror.css" }),
        load("script", { src: "codemirror.js" }),
    ]));
}

/** @param {CodeEditor} editor */
function indentHere(editor) {
    const isPlain = !editor.somethingSelected();
    editor.execCommand(!isPlain ? "indentMore" : editor.getOption("indentWithTabs") ? "insertTab" : "insertSoftTab");
}

/** Within an indentation of spaces it takes a whole level. @param {CodeEditor} editor */
function deleteBack(editor) {
    const { line, ch } = editor.getCursor();
    const unit = Number(editor.getOption("indentUnit"));
    if (editor.somethingSelected() || !/^ +$/.test(editor.getLine(line).slice(0, ch))) return CodeMirror.Pass;
    return editor.replaceRange("", { line, ch: ch - (ch % unit || unit) }, { line, ch }, "+delete");
}

function newCodeEditor() {
    const submit = () => document.getElementById("submit")?.click();
    const editor = CodeMirror(() => undefined, {
        lineNumbers: true,
        matchBrackets: true,
        extraKeys: {
            Tab: indentHere,
            "Shift-Tab": "indentLess",
            Backspace: deleteBack,
            "Ctrl-Enter": submit,
            "Cmd-Enter": submit,
            "Ctrl-/": "toggleComment",
            "Cmd-/": "toggleComment",
        },
    });
    editor.on("keydown", (_, event) => {
        if (event.key === "Tab" && codeView.escaped) event.codemirrorIgnore = true;
        codeView.escaped = event.key === "Escape" || (codeView.escaped && event.key === "Shift");
    });
    // A word is one step of undo, however slowly it is typed.
    editor.setOption("historyEventDelay", 3600000);
    editor.on("beforeChange", (_, { origin, text, from }) => {
        const before = editor.getLine(from.line).slice(0, from.ch);
        if (origin === "+input" && /^\s/.test(text.join("\n")) && /\S$/.test(before)) editor.changeGeneration(true);
    });
    editor.on("changes", () => codeView.current?.change(editor.getValue()));
    return editor;
}

/** After each drawing of the page. */
function showCode() {
    const [place, { wanted }] = [document.querySelector(".editor"), codeView];
    if (!place || !wanted || place.id !== `editor-${wanted.source}`) return;
    const editor = (codeView.editor ??= newCodeEditor());
    const { key, text, file, errorLine } = (codeView.current = wanted);
    const known = codeView.documents.get(key);
    const shown = known ?? new CodeMirror.Doc(text(), CODE_MODES[extensionOf(file)] ?? "null");
    codeView.documents.set(key, shown);
    if (editor.getDoc() !== shown) editor.swapDoc(shown);
    if (shown.getValue() !== text()) shown.setValue(text());
    editor.setOption("screenReaderLabel", say("editor"));
    if (place.hasChildNodes()) return;
    place.append(editor.getWrapperElement());
    editor.setOption("indentWithTabs", /^\t/m.test(text()));
    editor.setOption("indentUnit", /^ {2}\S/m.test(text()) && file.endsWith(".py") ? 2 : 4);
    editor.refresh();
    shown.eachLine((line) => void shown.removeLineClass(line, "background", "at-fault"));
    if (!errorLine || errorLine > shown.lineCount()) return;
    shown.addLineClass(errorLine - 1, "background", "at-fault");
    editor.setCursor({ line: errorLine - 1, ch: editor.getLine(errorLine - 1).search(/\S|$/) });
    editor.scrollIntoView(null, place.clientHeight / 3);
    editor.focus();
}

/** @param {string} file */
function extensionOf(file) {
    return file.toLowerCase().split(".").at(-1) ?? "";
}
