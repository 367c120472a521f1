"use strict";

// The visitor's choices, and words, figures and times in their language.

/**
 * What the browser keeps for this site, where it allows that.
 * @param {"localStorage" | "sessionStorage"} shelf @param {string} name @param {string} [value] A new one.
 */
function stored(shelf, name, value) {
    try {
        if (value !== undefined) window[shelf].setItem(`arbitro.${name}`, value);
        return window[shelf].getItem(`arbitro.${name}`);
    } catch {
        return null;
    }
}

/** @param {string} name */
function preference(name) {
    return new URLSearchParams(location.search).get(name) ?? stored("localStorage", name);
}

/** An address that makes this choice is changed too, or a reload would undo it. @param {string} name @param {string} value */
function prefer(name, value) {
    stored("localStorage", name, value);
    const url = new URL(location.href);
    if (!url.searchParams.has(name)) return;
    url.searchParams.set(name, value);
    history.replaceState(history.state, "", url);
}

document.documentElement.lang = (preference("lang") ?? navigator.language).startsWith("es") ? "es" : "en";

/**
 * A key that is not known, such as a newer kind of fault, is shown as it is.
 * @param {string} key
 * @param {...(string | number)} values
 */
function say(key, ...values) {
    const text = WORDS[key]?.[document.documentElement.lang === "es" ? 1 : 0] ?? key.replace(/^\w+\./, "");
    return text.replace(/\{(\d)\}/g, (_, index) => String(values[index]));
}

/** @type {Map<string, Intl.NumberFormat>} */
const numberFormats = new Map();

/**
 * @param {number | null | undefined} number
 * @param {number} [decimals]
 */
function figure(number, decimals = 0) {
    if (number === null || number === undefined) return "–";
    const { lang } = document.documentElement;
    const format =
        numberFormats.get(lang + decimals) ??
        new Intl.NumberFormat(lang, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
    numberFormats.set(lang + decimals, format);
    return format.format(Number(number.toFixed(decimals)) || 0);
}

/** In the largest unit that measures it exactly. @param {number} milliseconds */
function duration(milliseconds) {
    const units = Object.entries({ hour: 3600000, minute: 60000, second: 1000 });
    const [unit, size] = units.find(([, length]) => milliseconds % length === 0) ?? ["millisecond", 1];
    return (milliseconds / size).toLocaleString(document.documentElement.lang, {
        style: "unit",
        unit,
        unitDisplay: "long",
    });
}

/** @param {number} bytes */
function byteSize(bytes) {
    const power = [3, 2, 1].find((candidate) => bytes >= 1024 ** candidate) ?? 0;
    const size = bytes / 1024 ** power;
    return `${figure(size, Number(!Number.isInteger(size)))}\u00a0${["B", "KiB", "MiB", "GiB"][power]}`;
}

/** @param {string} key @param {unknown} value */
function ruleValue(key, value) {
    if (typeof value === "boolean") return say(value ? "yes" : "no");
    if (typeof value !== "number") return say(`value.${value}`);
    if (key.endsWith("_ms")) return duration(value);
    return key.endsWith("_bytes") ? byteSize(value) : figure(value);
}

/** In the visitor's own time zone, which it names. @param {Appointment} appointment */
function whenAndWhere({ start, place }) {
    const when =
        start !== undefined &&
        new Date(start * 1000).toLocaleString(document.documentElement.lang, {
            weekday: "short",
            day: "numeric",
            month: "short",
            year: "numeric",
            hour: "numeric",
            minute: "2-digit",
            timeZoneName: "short",
        });
    return [when, place].filter(Boolean).join(" · ");
}
