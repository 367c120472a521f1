"use strict";

// Pages are built from nodes and never from markup, so an entrant's text can only ever be text.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event of that name.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
        if (typeof value === "function") Reflect.set(element, `on${name}`, value);
        else if (name.startsWith("--") && element instanceof HTMLElement)
            element.style.setProperty(name, String(value));
        else if (value !== false && value !== undefined)
            element.setAttribute(name, value === true ? "" : String(value));
    }
    for (const child of children) {
        if (Array.isArray(child)) filled(element, {}, child);
        else if (child || child === 0) element.append(child instanceof Node ? child : String(child));
    }
    return element;
}

/**
 * @param {string} selector A tag and its classes: "p.note".
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
function html(selector, attributes = {}, ...children) {
    const [tag, ...classes] = selector.split(".");
    const element = filled(document.createElement(tag), attributes, children);
    if (classes.length) element.classList.add(...classes);
    return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
function svg(tag, attributes, ...children) {
    return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const EVENTS = ["onclick", "oninput", "onchange", "onpointerover", "onpointerleave", "onsubmit", "onkeydown"];

/** Each child by its id, or else by its place among those of its kind. @param {Node} parent */
function childrenByKey(parent) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    const keyOf = (/** @type {ChildNode} */ node) => {
        const kind = node.nodeName + (node instanceof Element ? `#${node.id}.${node.classList[0]}` : "");
        counts.set(kind, (counts.get(kind) ?? 0) + 1);
        return `${kind} ${counts.get(kind)}`;
    };
    return new Map([...parent.childNodes].map((node) => [keyOf(node), node]));
}

/** Makes a node like another of its kind. @param {Node} old @param {Node} fresh */
function patch(old, fresh) {
    if (!(old instanceof Element && fresh instanceof Element)) {
        if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
        return;
    }
    if (old.hasAttribute("data-self-drawn")) return;
    if (old instanceof HTMLDetailsElement) fresh.toggleAttribute("open", old.open);
    for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) {
        if (old.getAttribute(name) === value) continue;
        if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
        else old.setAttribute(name, value);
    }
    for (const event of EVENTS) Reflect.set(old, event, Reflect.get(fresh, event));
    const value = fresh.matches("input, select, textarea") ? Reflect.get(fresh, "value") : undefined;
    patchChildren(old, fresh);
    if (value !== undefined && value !== Reflect.get(old, "value")) Reflect.set(old, "value", value);
}

/** @param {Element} old @param {Element} fresh */
function patchChildren(old, fresh) {
    const [present, wanted] = [childrenByKey(old), childrenByKey(fresh)];
    for (const [key, node] of present) if (!wanted.has(key)) node.remove();
    let next = old.firstChild;
    for (const [key, node] of wanted) {
        const kept = present.get(key);
        if (kept) patch(kept, node);
        if (next && kept === next) next = next.nextSibling;
        else old.insertBefore(kept ?? node, next);
    }
}

/**
 * Changes only what differs, so that the focus, a selection, a scroll or a click under way outlasts it. The nodes given
 * may thus never reach the page: a listener finds its element in the event.
 * @param {Element} element @param {...Child} children
 */
function refill(element, ...children) {
    patchChildren(element, html("div", {}, children));
}

/** @param {...(string | number)} parts */
function route(...parts) {
    return `#/${parts.map((part) => encodeURIComponent(part)).join("/")}`;
}

/** @param {string} name */
function entrantLink(name) {
    return html("a.name", { href: route("entrant", name) }, nameText(name));
}

/** @type {Map<string, number>} Of names that begin as another does: where the part that tells them apart starts. */
const tailStarts = new Map();

/** @param {string[]} names */
function findLookalikes(names) {
    const sorted = [...names].sort();
    sorted.forEach((name, index) => {
        const shared = (/** @type {string} */ other = "") => {
            let count = 0;
            while (count < name.length && name[count] === other[count]) ++count;
            return count;
        };
        const same = Math.max(shared(sorted[index - 1]), shared(sorted[index + 1]));
        // With the start of its word, if that is near, and never half a character.
        const start = name.slice(0, same).search(/(?<=\s)\S{0,6}$|\P{M}\p{M}*$/u);
        if (start >= 8) tailStarts.set(name, start);
    });
}

/** Where room is short, it loses its middle if its end is what tells it from another. @param {string} name */
function nameText(name) {
    const start = tailStarts.get(name);
    if (!start) return html("bdi", {}, name);
    return html("bdi.halves", {}, html("span", {}, name.slice(0, start)), html("span", {}, name.slice(start)));
}

/** @param {string} title @param {...Child} children */
function section(title, ...children) {
    return html("section", {}, html("h2", {}, title), children);
}

/** The section that gives the browser's tab its title. @param {string} title @param {...Child} children */
function mainSection(title, ...children) {
    return html("section", {}, html("h2.title", {}, title), children);
}

/** @param {Child} text */
function note(text) {
    return text && html("p.note", {}, text);
}

/** @param {Event} event Of an input or a select. */
function typedIn({ target }) {
    return /** @type {HTMLInputElement} */ (target).value;
}

/** @param {string} word @param {Child} sign @param {string} keys Those that press it. @param {() => void} click */
function keyButton(word, sign, keys, click) {
    return html(
        "button",
        { id: `key-${word}`, "aria-keyshortcuts": keys, "aria-label": say(word), title: say(word), click },
        sign,
    );
}

/** Something that may be wider than the screen. @param {string} label @param {Child} content */
function scroller(label, content) {
    return html(
        "div.scroller",
        { id: `scroller-${label}`, tabindex: 0, role: "region", "aria-label": say(label) },
        content,
    );
}

/** @param {[string, Child][]} pairs */
function facts(pairs) {
    const fact = (/** @type {[string, Child]} */ [name, value]) =>
        html("div", {}, html("dt", {}, name), html("dd", {}, value));
    return html("dl.facts", {}, pairs.map(fact));
}

/**
 * Nothing if there is just one page.
 * @param {number} page From 1.
 * @param {number} pages
 * @param {(page: number) => Attributes} goTo A link's address, or a button's listener.
 * @param {string} [label]
 */
function pager(page, pages, goTo, label = "") {
    /** @param {number} target @param {string} sign @param {string} word */
    const step = (target, sign, word) => {
        if (target < 1 || target > pages || target === page) return html("button", { disabled: true }, sign);
        const action = goTo(target);
        return html(action.href ? "a.button" : "button", { ...action, "aria-label": say(word) }, sign);
    };
    return (
        pages > 1 &&
        html(
            "nav.pager",
            { "aria-label": label || say("pages") },
            label,
            step(1, "«", "first"),
            step(page - 1, "‹", "previous"),
            say("pageOf", figure(page), figure(pages)),
            step(page + 1, "›", "next"),
            step(pages, "»", "last"),
        )
    );
}

/** @template T @param {T[]} items @param {number} page From 1. @param {number} size */
function pageOf(items, page, size) {
    return items.slice((page - 1) * size, page * size);
}

class NoSuchPage extends Error {}

/** A number from the address, which is 1 if left out. @param {string | undefined} text @param {number} most */
function numberUpTo(text, most) {
    const number = Number(text ?? 1);
    if (!Number.isInteger(number) || number < 1 || number > Math.max(most, 1)) throw new NoSuchPage();
    return number;
}
