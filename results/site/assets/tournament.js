"use strict";

// The data files, which results/site/site.hpp lists, and the questions that pages ask of them.

/** @type {Map<string, unknown>} */
const received = new Map();

/** Each data file calls this. @param {string} name @param {unknown} data */
function receive(name, data) {
    received.set(name, data);
}

class Tournament {
    /** @type {Map<string, Promise<any>>} */
    #files = new Map();

    /** @param {Summary} summary @param {string} revision Changes whenever a live tournament does. */
    constructor(summary, revision) {
        this.summary = summary;
        this.revision = revision;
        /** Before any game, the order of the standings is only the lot's. */
        this.isRanked = summary.status === "finished" || summary.phases.some(({ games }) => games > 0);
        this.rows = this.isRanked ? summary.standings : sortedBy(summary.standings, (row) => row.name);
        this.byId = new Map(this.rows.map((row) => [row.id, row]));
        findLookalikes(this.rows.map((row) => row.name));
        this.isExam = summary.format === "exam";
        this.isElimination = !summary.for_points && !this.isExam;
        this.isFinished = summary.status === "finished";
    }

    /** @param {string} revision */
    static async load(revision) {
        return new Tournament(await Tournament.#read("tournament.js", revision), revision);
    }

    /** @param {string} name @param {string} revision @returns {Promise<any>} */
    static #read(name, revision) {
        return new Promise((resolve, reject) => {
            const script = html("script", {
                src: `data/${name}${revision && `?${revision}`}`,
                load: () => {
                    resolve(received.get(name));
                    received.delete(name);
                    script.remove();
                },
                error: () => {
                    reject(new Error(say("unreadable", `data/${name}`)));
                    script.remove();
                },
            });
            document.head.append(script);
        });
    }

    /** @param {string} name */
    #file(name) {
        const file = this.#files.get(name) ?? Tournament.#read(name, this.revision);
        this.#files.set(name, file);
        file.catch(() => this.#files.delete(name));
        return file;
    }

    /** Only the examiner has no row. @param {number} id */
    nameOf(id) {
        return this.byId.get(id)?.name ?? this.summary.examiner ?? "";
    }

    /** @param {string} name */
    linkTo(name) {
        return name === this.summary.examiner ? html("span.name", {}, say("examiner")) : entrantLink(name);
    }

    /** It bears on the ranks alone. @param {Ruling} ruling */
    cameAfterPlay({ phase }) {
        return this.isFinished && phase > (this.summary.phases.at(-1)?.number ?? Infinity);
    }

    /** @param {Match} match */
    phaseOf({ id }) {
        return /** @type {Phase} */ (this.summary.phases.find(({ number }) => number === parseInt(id, 10)));
    }

    /** The match that is `count` matches after the phase's first. @param {Phase} phase @param {number} count */
    static matchId(phase, count) {
        return `${phase.number}.${count + 1}`;
    }

    /** @param {Row} row @returns {Promise<Career>} */
    career(row) {
        return this.#file(`entrant-${row.id}.js`);
    }

    /** @param {Phase} phase */
    pagesIn(phase) {
        return Math.ceil(phase.matches / this.summary.matches_per_page);
    }

    /** @param {Phase} phase @param {number} page From 1. @returns {Promise<Match[]>} */
    matchesOn(phase, page) {
        return this.#file(`phase-${phase.number}-${page - 1}.js`);
    }

    /** @param {Phase} phase */
    async matchesIn(phase) {
        const pages = Array.from({ length: this.pagesIn(phase) }, (_, index) => this.matchesOn(phase, index + 1));
        return (await Promise.all(pages)).flat();
    }

    /** @param {string} id Such as "3.12". */
    async match(id = "") {
        const [, phaseText, matchText] = /^(\d+)\.(\d+)$/.exec(id) ?? [];
        const phase = this.summary.phases.find(({ number }) => number === Number(phaseText));
        if (!phase) throw new NoSuchPage();
        const index = numberUpTo(matchText, phase.matches) - 1;
        const size = this.summary.matches_per_page;
        const match = (await this.matchesOn(phase, Math.floor(index / size) + 1))[index % size];
        return { phase, index, match, parts: this.partOf(phase, match.games ?? 1) };
    }

    /** Which part of a long match holds a game, from 1. @param {Phase} phase @param {number} game */
    partOf(phase, game) {
        return Math.max(1, Math.min(Math.ceil(game / this.summary.games_per_file), phase.parts));
    }

    /** @param {string} id @param {number} part @returns {Promise<Game[]>} */
    async games(id, part) {
        const { phase, index, match } = await this.match(id);
        if (!match.games) return [];
        /** @type {Game[]} */
        const group = await this.#file(
            `games-${phase.number}-${Math.floor(index / phase.matches_per_group)}-${part - 1}.js`,
        );
        return group.filter((game) => game.match === match.id);
    }

    /** @param {string} id */
    async lastGame(id) {
        return (await this.games(id, (await this.match(id)).parts)).at(-1);
    }
}
