// A Mastermind bot for arbitro. Change chooseGuess; the rest holds the dialogue with the referee.
// Standard output is for the referee alone. Debug with console.error.
"use strict";

const LENGTH = Number(process.env.ARBITRO_LENGTH ?? 5);
const DIGITS = process.env.ARBITRO_DIGITS ?? "123456789";
const REPEATS = process.env.ARBITRO_REPEATS === "1";
let randomState = BigInt(process.env.ARBITRO_SEED ?? Date.now());

/**
 * Your strategy. Any valid code may be guessed. The first guess of a game must be random.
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
  const unmatched = new Array(10).fill(0);
  for (const digit of secret) unmatched[Number(digit)]++;
  let shared = 0;
  let placed = 0;
  for (let i = 0; i < LENGTH; i++) {
    if (unmatched[Number(guess[i])]-- > 0) shared++;
    if (guess[i] === secret[i]) placed++;
  }
  return `${shared - placed}H ${placed}M`;
}

/**
 * @param {string} start
 * @returns {string[]}
 */
function codesFrom(start) {
  if (start.length === LENGTH) return [start];
  return [...DIGITS].filter((digit) => REPEATS || !start.includes(digit)).flatMap((digit) => codesFrom(start + digit));
}

// One reader for the whole game: two lines may arrive at once, and a second reader would lose one.
const lines = require("readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();

/** @returns {Promise<string>} The referee's next line. The end of input is the end of the game. */
async function hear() {
  return (await lines.next()).value ?? process.exit(0);
}

/** @returns {Promise<void>} */
async function main() {
  let candidates = codesFrom("");
  const secret = candidates[randomBelow(candidates.length)];
  console.log(`SECUENCIA GENERADA: ${secret}`);
  console.log("COMIENZO YO A JUGAR (S/N): ?");
  for (let myTurn = (await hear()) === "S"; ; myTurn = !myTurn) {
    if (myTurn) {
      const guess = chooseGuess(candidates);
      console.log(guess);
      const clue = await hear();
      candidates = candidates.filter((code) => score(code, guess) === clue);
    } else {
      console.log(score(secret, await hear()));
    }
  }
}

main();
