// Tries your chooseGuess: node try.js [FILE [GAMES]]. Your work is marked through this same file.
"use strict";

const fs = require("fs");
const path = require("path");
const { Readable } = require("stream");
const { pathToFileURL } = require("url");
const { inspect } = require("util");
const vm = require("vm");

/** @typedef {{guess: string, h: number, m: number}} Turn */
/** @typedef {(history: Turn[]) => Promise<string>} Chooser */

const TASK = "5 123456789 0 30 300 15 500".split(" ");
const MARKING = "ARBITRO_SEED" in process.env;
const LENGTH = Number(process.env.ARBITRO_LENGTH ?? TASK[0]);
const DIGITS = process.env.ARBITRO_DIGITS ?? TASK[1];
const REPEATS = (process.env.ARBITRO_REPEATS ?? TASK[2]) === "1";
const [MOVE_SECONDS, EXAM_SECONDS, LIMIT, EXAM_GAMES] = TASK.slice(3).map(Number);
const FILE = path.resolve(process.argv[2] ?? path.join(__dirname, "bot.js"));
const GAMES = Math.max(1, Number(process.argv[3] ?? 50));
const { readSync, readFileSync } = fs;
const exit = process.exit.bind(process);
const say = (/** @type {string} */ line) => fs.writeSync(1, `${line}\n`);

/** @param {string} secret @param {string} guess @returns {Turn} */
function score(secret, guess) {
  const unmatched = new Array(32).fill(0);
  const turn = { guess, h: 0, m: 0 };
  for (let i = 0; i < LENGTH; i++) unmatched[secret.charCodeAt(i) & 31]++;
  for (let i = 0; i < LENGTH; i++) {
    turn.m += Number(secret[i] === guess[i]);
    turn.h += Number(unmatched[guess.charCodeAt(i) & 31]-- > 0) - Number(secret[i] === guess[i]);
  }
  return turn;
}

/** @param {string} start @returns {string[]} */
function codesFrom(start) {
  if (start.length === LENGTH) return [start];
  return [...DIGITS].flatMap((digit) => (REPEATS || !start.includes(digit) ? codesFrom(start + digit) : []));
}

/** @param {string} word @param {string} text @returns {never} */
function stop(word, text) {
  say(`${MARKING ? "" : "chooseGuess "}${word} ${text.replace(/\s+/g, " ").slice(0, 300)}`);
  return exit(1);
}

/** @param {any} error @returns {never} */
function stopFor(error) {
  console.error(error);
  const own = String(error?.stack).split("\n").find((line) => line.includes(path.dirname(FILE)) && !line.includes(__filename));
  const [, file, line] = /([^/\\]+):(\d+)(:\d+\)?)?$/.exec(own ?? "") ?? [];
  return stop("raised", `${error?.name ?? "an error"}${file ? ` at ${file}, line ${line}` : ""}: ${error?.message ?? error}`);
}

/** The function has no input, cannot exit, and what it prints never reaches the referee. */
function shield() {
  const refuse = (/** @type {string} */ why) => {
    throw new Error(why);
  };
  const guarded = (/** @type {Function} */ read) => (/** @type {any[]} */ ...given) =>
    [0, "/dev/stdin"].includes(given[0]) ? refuse("it must not read input, since the clues are in history") : read(...given);
  Object.assign(fs, { readSync: guarded(readSync), readFileSync: guarded(readFileSync) });
  process.exit = () => refuse("it must return its guess, and not exit");
  Object.defineProperty(process, "stdin", { value: Object.assign(new Readable({ read() {} }), { fd: 0 }) });
  if (MARKING) Object.defineProperty(process, "stdout", { value: process.stderr });
  process.on("unhandledRejection", (error) => console.error(error));
}

/** A failure of the file's own code is taken for its own trial of the function, unless that is then out of reach. */
async function load() {
  const source = readFileSync(FILE, "utf8").replace(/^\uFEFF?#!/, "//");
  const name = /\bchoose_?guess\b/i.exec(source.replace(/\/\/.*|\/\*[^]*?\*\//g, ""))?.[0] ?? "chooseGuess";
  if (/^import[ {]/m.test(source)) return (await import(pathToFileURL(FILE).href))[name];
  const own = { exports: /** @type {any} */ ({}), find: () => undefined };
  const body = `module.find = () => typeof ${name} === "function" ? ${name} : module.exports.${name};`;
  const run = vm.compileFunction(body + source.replace(/^export (default )?(?=[a-z])/gm, ""),
    ["require", "module", "exports", "__filename", "__dirname"], { filename: FILE });
  try {
    run(require("module").createRequire(FILE), own, own.exports, FILE, path.dirname(FILE));
  } catch (error) {
    if (!own.find() || /** @type {any} */ (error)?.code === "MODULE_NOT_FOUND") throw error;
    console.error("The rest of the file was skipped:", error);
  }
  return own.find();
}

/** @returns {Promise<Chooser>} */
async function chooser() {
  const chosen = await load().catch(stopFor);
  if (typeof chosen !== "function") stop("raised", `an error: ${path.basename(FILE)} must define chooseGuess(history)`);
  const first = /\(?\s*(\w*)\s*[,)=]/.exec(String(chosen))?.[1] ?? "";
  const listsCodes = /cand/i.test(first) || (chosen.length === 2 && !/hist/i.test(first));
  if ((listsCodes || chosen.length === 2) && (LENGTH > 6 || DIGITS.slice(-1) > "J"))
    stop("raised", "an error: candidates needs a smaller board, so write chooseGuess(history)");
  const codes = listsCodes || chosen.length === 2 ? codesFrom("") : [];
  let fitting = codes;
  return async (history) => {
    const last = history[history.length - 1];
    const fits = (/** @type {Turn} */ turn) => turn.h === last.h && turn.m === last.m;
    fitting = last ? fitting.filter((code) => fits(score(code, last.guess))) : codes;
    const given = [history.map((turn) => ({ ...turn })), fitting.slice()];
    if (listsCodes) given.reverse();
    const value = await (async () => chosen(...given.slice(0, listsCodes ? 2 : chosen.length || 1)))().catch(stopFor);
    const text = Array.isArray(value) ? value.join("") : String(value).trim();
    const isLetters = DIGITS >= "A" && (Array.isArray(value) || typeof value === "string") && /^[a-z]+$/i.test(text);
    if (!/^\d+$/.test(text) && !isLetters) stop("returned", inspect(value));
    return typeof value === "number" && DIGITS.includes("0") ? text.padStart(LENGTH, "0") : text.toUpperCase();
  };
}

/** @param {string} seed */
function seedRandom(seed) {
  let state = BigInt(seed);
  Math.random = () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 11n) / 2 ** 53;
  };
}

/** @param {Chooser} choose */
async function serve(choose) {
  say("protocol 1 guesser");
  const buffer = Buffer.alloc(4096);
  /** @type {Turn[]} */
  let history = [];
  for (let guess = "", rest = "", size; (size = readSync(0, buffer)) > 0; ) {
    const lines = (rest + buffer.toString("latin1", 0, size)).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter((one) => !one.startsWith("over"))) {
      if (line.startsWith("game")) seedRandom(line.slice(5));
      history = line.startsWith("game") ? [] : [...history, { guess, h: parseInt(line), m: parseInt(line.split(" ")[1]) }];
      say((guess = await choose(history)));
    }
  }
  exit(0);
}

/** @param {Chooser} choose */
async function tryOut(choose) {
  const canTake = (/** @type {string} */ start, /** @type {string} */ digit) => DIGITS.includes(digit) && (REPEATS || !start.includes(digit));
  const isValid = (/** @type {string} */ code) => code.length === LENGTH && [...code].every((digit, i) => canTake(code.slice(0, i), digit));
  let [solved, guesses, slowest, spent] = [0, 0, 0, 0];
  for (let game = 0; game < GAMES; game++) {
    let secret = "";
    while (secret.length < LENGTH) {
      const digit = DIGITS[Math.floor(Math.random() * DIGITS.length)];
      if (canTake(secret, digit)) secret += digit;
    }
    /** @type {Turn[]} */
    const history = [];
    if (game === 0) say(`The first secret is ${secret}.`);
    for (let guess = ""; guess !== secret && history.length < LIMIT; ) {
      const start = performance.now();
      guess = await choose(history);
      const seconds = (performance.now() - start) / 1000;
      [slowest, spent] = [Math.max(slowest, seconds), spent + seconds];
      if (!isValid(guess)) stop("returned", `${guess}, which is not ${LENGTH} ${REPEATS ? "" : "different "}symbols of ${DIGITS}`);
      const turn = score(secret, guess);
      history.push(turn);
      if (game === 0) say(`  ${guess}  ${turn.h}H ${turn.m}M`);
      if (guess === secret) [solved, guesses] = [solved + 1, guesses + history.length];
    }
  }
  const whole = (spent / GAMES) * EXAM_GAMES;
  say(`Solved ${solved} of ${GAMES} games${solved ? `, in ${(guesses / solved).toFixed(2)} guesses on average` : ""}.`);
  say(`The slowest move took ${slowest.toFixed(3)} s, and the exam would take ${whole.toFixed(0)} s.`);
  if (solved < GAMES) say(`Over the limit: a game may take ${LIMIT} guesses.`);
  if (slowest > MOVE_SECONDS) say(`Over the limit: a move may take ${MOVE_SECONDS} s.`);
  if (whole > EXAM_SECONDS) say(`Over the limit: the exam stops after ${EXAM_SECONDS} s.`);
  exit(Number(solved < GAMES || slowest > MOVE_SECONDS || whole > EXAM_SECONDS));
}

shield();
if (MARKING) seedRandom(process.env.ARBITRO_SEED ?? "");
chooser().then(MARKING ? serve : tryOut);
