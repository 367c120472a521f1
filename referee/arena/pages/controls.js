"use strict";

// Buttons and forms that ask something of the arena, and the notice that says how it went.

const desk = {
    /** The id of the control whose request is under way. */
    busy: "",
    /** @type {{text: string, isBad?: boolean} | undefined} It lasts until the next request or page. */
    notice: undefined,
    /** @type {Record<string, string>} What has been typed or chosen, by the id of its field. */
    typed: {},
    /** @type {Invited | undefined} The latest links, which cannot be asked for again. */
    invited: undefined,
};

/**
 * One at a time.
 * @param {string} id @param {() => Promise<string | void>} work It may give an address to go to.
 */
async function act(id, work) {
    if (desk.busy) return;
    Object.assign(desk, { busy: id, notice: undefined });
    redraw();
    let destination;
    try {
        destination = await work();
    } catch (error) {
        desk.notice = { text: /** @type {Error} */ (error).message, isBad: true };
    }
    await Promise.all([...answers.values()].map((answer) => answer.first.then(() => answer.renew())));
    desk.busy = "";
    if (destination && destination !== location.hash) location.hash = destination;
    else redraw();
}

/** @param {string} word @param {() => Promise<string | void>} work @param {Attributes} [attributes] @param {...number} values Of its word. */
function actionButton(word, work, attributes = {}, ...values) {
    const id = String(attributes.id ?? word);
    // By the second click of a double one, another button may have taken its place.
    const click = (/** @type {Event} */ event) => /** @type {MouseEvent} */ (event).detail < 2 && act(id, work);
    return html("button", { id, "aria-busy": desk.busy === id && "true", click, ...attributes }, say(word, ...values));
}

/** @param {string} word Of its button. @param {() => Promise<string | void>} work @param {...Child} fields */
function form(word, work, ...fields) {
    const submit = (/** @type {Event} */ event) => {
        event.preventDefault();
        act(word, work);
    };
    const button = html("button.main", { id: word, "aria-busy": desk.busy === word && "true" }, say(word));
    return html("form.controls", { submit }, fields, button);
}

/** @param {Event} event */
function keepTyped(event) {
    desk.typed[/** @type {Element} */ (event.target).id] = typedIn(event);
    redraw();
}

/** @param {string} id Also its word. @param {Attributes} [attributes] */
function textField(id, attributes) {
    const usual = { id, type: "text", required: true, autocomplete: "off", spellcheck: "false", input: keepTyped };
    return html(
        "label",
        {},
        html("small", {}, say(id)),
        html("input", { ...usual, value: desk.typed[id] ?? "", ...attributes }),
    );
}

/** @param {string} path Of a log. @param {string} file What it is saved as. @returns {Promise<[Child, Child]>} Its button, and itself. */
async function logView(path, file) {
    const log = desk.typed.log === path && (await look(path, () => FRESH.usual));
    const toggle = async () => {
        desk.typed.log = log === false ? path : "";
    };
    return [
        actionButton("log", toggle, { "aria-expanded": String(log !== false) }),
        log !== false &&
            html(
                "div.log",
                {},
                printout("log", log || say("emptyLog")),
                actionButton("downloadLog", () => download(path, file)),
            ),
    ];
}

/** @param {string} id Also its word. @param {string[][]} options Values and labels. @param {string} chosen @param {(event: Event) => unknown} [change] */
function choiceField(id, options, chosen, change = keepTyped) {
    const option = (/** @type {string[]} */ [value, label = value]) =>
        html("option", { value, selected: value === chosen }, label);
    return html("label", {}, html("small", {}, say(id)), html("select", { id, change }, options.map(option)));
}

/** @param {string} word Its name. @param {string[]} headings Their words. @param {Child[][]} rows */
function listTable(word, headings, rows) {
    const head = headings.map((heading) => html("th", { scope: "col" }, say(heading)));
    const line = (/** @type {Child[]} */ cells) =>
        html(
            "tr",
            {},
            cells.map((cell) => html("td", {}, cell)),
        );
    return scroller(
        word,
        html(`table.list.${word}`, {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, rows.map(line))),
    );
}

/** @param {number} time Seconds since 1970. */
function moment(time) {
    return new Date(time * 1000).toLocaleString(document.documentElement.lang, {
        day: "numeric",
        month: "short",
        hour: "numeric",
        minute: "2-digit",
    });
}

/** @param {{score: number | null, score_interval: number[] | null}} scored */
function scoreWithInterval({ score, score_interval: interval }) {
    return [figure(score, 3), interval && html("small", {}, interval.map((end) => figure(end, 2)).join(" … "))];
}
