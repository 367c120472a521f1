// A Mastermind bot for arbitro. Change chooseGuess; the rest holds the dialogue with the referee.
// Standard output is for the referee alone. Debug with console.error.
"use strict";

const LENGTH = Number(process.env.ARBITRO_LENGTH ?? 5);
const DIGITS = process.env.ARBITRO_DIGITS ?? "123456789";
const REPEATS = process.env.ARBITRO_REPEATS === "1";
const COUNTS = [...Array(LENGTH + 1).keys()];
const CLUES = COUNTS.map((h) => COUNTS.map((m) => `${h}H ${m}M`));
let randomState = 0n;
if (LENGTH > 6 || DIGITS >= "A") {
  console.error("This starter lists every code, so it needs a smaller board: up to 6 digits.");
  process.exit(1);
}

/**
 * Your strategy. Any valid code may be guessed. In the 1984 contest, the first must be random.
 * @param {string[]} candidates The codes that fit every clue so far.
 * @returns {string}
 */
function chooseGuess(candidates) {
  return candidates[randomBelow(candidates.length)];
}

/**
 * Math.random takes no seed, so games that used it could not be repeated.
 * @param {number} count
 * @returns {number}
 */
function randomBelow(count) {
  randomState = BigInt.asUintN(64, randomState * 6364136223846793005n + 1442695040888963407n);
  return Number(randomState >> 33n) % count;
}

/**
 * @param {string} secret
 * @param {string} guess
 * @returns {string} Such as "1H 2M": H digits are right but in the wrong place, and M in the right place.
 */
function score(secret, guess) {
  let matched = 0; // A bit for each place in the secret.
  let shared = 0;
  let placed = 0;
  for (let i = 0; i < LENGTH; i++) {
    const digit = guess.charCodeAt(i);
    if (digit === secret.charCodeAt(i)) placed++;
    for (let j = 0; j < LENGTH; j++) {
      if (digit !== secret.charCodeAt(j) || matched & (1 << j)) continue;
      matched |= 1 << j;
      shared++;
      break;
    }
  }
  return CLUES[shared - placed][placed];
}

/**
 * @param {string} start
 * @param {string[]} codes
 * @returns {string[]}
 */
function addCodes(start, codes) {
  if (start.length === LENGTH) codes.push(start);
  else for (const digit of DIGITS) if (REPEATS || !start.includes(digit)) addCodes(start + digit, codes);
  return codes;
}

const CODES = addCodes("", []);

// One reader for all the games: two lines may arrive at once, and a second reader would lose one.
const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** @returns {Promise<string>} The referee's next line. At the end of its input the bot leaves. */
async function hear() {
  return (await lines.next()).value ?? process.exit(0);
}

/**
 * @param {string | number} seed
 * @returns {Promise<void>}
 */
async function playGame(seed) {
  randomState = BigInt(seed);
  let candidates = CODES.slice();
  const secret = candidates[randomBelow(candidates.length)];
  let guess = "";
  let won = false;
  console.log(`SECUENCIA GENERADA: ${secret}\nCOMIENZO YO A JUGAR (S/N): ?`);
  for (let line = await hear(); !line.startsWith("over"); line = await hear()) {
    const isGuess = /^\d+$/.test(line);
    if (isGuess) console.log(score(secret, line));
    if ((isGuess || line === "S") && !won) {
      guess = chooseGuess(candidates);
      console.log(guess);
    } else if (line.endsWith("M")) {
      candidates = candidates.filter((code) => score(code, guess) === line);
      won = line === `0H ${LENGTH}M`;
    }
  }
}

/** @returns {Promise<void>} */
async function main() {
  console.log("protocol 1 persistent"); // One process plays many games.
  await playGame(process.env.ARBITRO_SEED ?? Date.now());
  for (;;) await playGame((await hear()).split(" ")[1]); // "game SEED"
}

main();
