"use strict";

// A histogram of guesses, and figures with their intervals.

/** @param {number[]} counts Of the games in which it found the code with 1, 2, 3… guesses. */
function histogram(counts) {
    const most = Math.max(0, ...counts);
    if (most === 0) return html("p.note", {}, say("neverFound"));
    const bar = (/** @type {number} */ count, /** @type {number} */ index) =>
        html(
            "li",
            { "aria-label": say("histogramBar", index + 1, count) },
            html("small", {}, count > 0 && figure(count)),
            html("span.bar", { "--share": count / most }),
            html("b", {}, index + 1),
        );
    return scroller("histogram", html("ol.histogram", {}, counts.map(bar)));
}

/** @param {number[]} numbers */
function median(numbers) {
    return [...numbers].sort((a, b) => a - b)[numbers.length >> 1];
}

/** The ends of a scale that takes in every interval but a few that are far from the rest. @param {[number, number][]} intervals */
function scaleFor(intervals) {
    const middles = intervals.map(([low, high]) => (low + high) / 2);
    const centre = median(middles);
    const spread = Math.max(
        median(middles.map((middle) => Math.abs(middle - centre))),
        median(intervals.map(([low, high]) => (high - low) / 2)),
    );
    const near = intervals.filter((_, i) => Math.abs(middles[i] - centre) <= 5 * spread);
    const ends = (near.length >= 0.75 * intervals.length ? near : intervals).flat();
    const margin = (Math.max(...ends) - Math.min(...ends)) / 50 || 1;
    return [Math.min(...ends) - margin, Math.max(...ends) + margin];
}

/** As a percentage. @param {number[]} scale @param {number} value */
function placeOn([least, most], value) {
    return `${100 * Math.max(0, Math.min(1, (value - least) / (most - least)))}%`;
}

/** A figure and its interval, on a scale. @param {number[]} scale Its ends. @param {number} value @param {number[]} interval */
function intervalMarks(scale, value, interval) {
    if (value < scale[0]) return html("span.beyond", {}, `◂ ${say("offScale")}`);
    if (value > scale[1]) return html("span.beyond.above", {}, `${say("offScale")} ▸`);
    return [
        html("span.interval", { "--from": placeOn(scale, interval[0]), "--to": placeOn(scale, interval[1]) }),
        html("span.estimate", { "--at": placeOn(scale, value) }),
    ];
}
