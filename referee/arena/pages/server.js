"use strict";

// Requests to the arena, and its answers, kept fresh for as long as a page shows them.

/** How long an answer is trusted, in milliseconds. */
const FRESH = { moving: 500, queued: 2000, usual: 5000, always: Infinity };

/** The arena answered, and said no. */
class Refusal extends Error {
    /** @param {number} status @param {string} message @param {number} [wait] Milliseconds before asking again. */
    constructor(status, message, wait = 0) {
        super(message);
        this.status = status;
        this.wait = wait;
    }
}

/**
 * The key goes in a header, and never in an address.
 * @param {string} path Relative, since the arena may be under any path. @param {RequestInit} [options]
 */
async function ask(path, options = { signal: AbortSignal.timeout(20000) }) {
    const headers = new Headers({ "Accept-Language": document.documentElement.lang });
    const isPublic = /^(api\/(info|join|starters)|\w+\.json$)/.test(path);
    if (account.key && !isPublic) headers.set("Authorization", `Bearer ${account.key}`);
    const response = await fetch(path, { headers, cache: "no-store", ...options }).catch(() => {
        throw new Error(say("noAnswer"));
    });
    if (response.ok) return response;
    // A proxy's refusal is not JSON.
    const { error } = await response.json().catch(() => ({ error: say("refused", response.status) }));
    throw new Refusal(response.status, error, 1000 * Number(response.headers.get("Retry-After")) || 0);
}

/** @param {string} path @param {Blob | object} [body] @returns {Promise<any>} */
async function post(path, body) {
    return (await ask(path, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) })).json();
}

/** A link cannot carry the key, so the page fetches the file and hands it over. @param {string} path @param {string} name */
async function download(path, name) {
    save(await (await ask(path, {})).arrayBuffer(), name);
}

/** @param {BlobPart} bytes @param {string} name */
function save(bytes, name) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

class Answer {
    /** @type {any} The latest that came. It outlasts the loss of the connection. */
    value;
    /** @type {Error | undefined} */
    error;
    due = Infinity;
    /** That of the causes and cures in it. */
    language = "";
    #text = "";
    #asked = 0;

    /** @param {string} path @param {(value: any) => number} freshFor */
    constructor(path, freshFor) {
        this.path = path;
        this.freshFor = freshFor;
        this.first = this.renew();
    }

    /** @returns {Promise<boolean>} Whether it has changed. */
    async renew() {
        const [text, error, asked] = [this.#text, this.error, ++this.#asked];
        this.due = Infinity;
        this.language = document.documentElement.lang;
        try {
            const fresh = await (await ask(this.path)).text();
            if (asked !== this.#asked) return false;
            this.value = /\/(file|log)$/.test(this.path) ? fresh : JSON.parse(fresh);
            [this.#text, this.error] = [fresh, undefined];
            this.due = performance.now() + this.freshFor(this.value);
        } catch (failure) {
            if (asked !== this.#asked) return false;
            this.error = /** @type {Error} */ (failure);
            const refusal = failure instanceof Refusal ? failure : undefined;
            const isFinal = [400, 401, 403, 404].includes(refusal?.status ?? 0);
            if (isFinal) this.value = undefined;
            else this.due = performance.now() + Math.max(FRESH.queued, refusal?.wait ?? 0);
        }
        return text !== this.#text || error?.message !== this.error?.message;
    }
}

/** @type {Map<string, Answer>} By path. */
const answers = new Map();

/**
 * What a route says. Only the first call waits; after that the page is drawn again whenever the answer changes.
 * @param {string} path @param {(value: any) => number} [freshFor] @returns {Promise<any>}
 */
async function look(path, freshFor = () => FRESH.usual) {
    const answer = answers.get(path) ?? new Answer(path, freshFor);
    answers.set(path, answer);
    if (answer.language !== document.documentElement.lang) answer.first = answer.renew();
    await answer.first;
    if (answer.value === undefined) throw answer.error ?? new Error(say("noAnswer"));
    return answer.value;
}

/** Some of what is shown could not be renewed. */
function isOutOfDate() {
    return [...answers.values()].some(({ value, error }) => value !== undefined && error);
}

async function keepFresh() {
    for (;;) {
        await pause(FRESH.moving / 4);
        await untilSeen();
        for (const answer of answers.values()) {
            if (answer.due > performance.now()) continue;
            answer.renew().then((changed) => {
                if (changed) redraw();
            });
        }
    }
}
