// A Mastermind bot for arbitro. Change chooseGuess; the rest holds the dialogue with the referee.
// Standard output is for the referee alone. Debug with fmt.Fprintln(os.Stderr, ...).
package main

import (
	"bufio"
	"fmt"
	"math/rand"
	"os"
	"strconv"
	"strings"
)

// Your strategy. The candidates are the codes that fit every clue so far.
// Any valid code may be guessed. In the 1984 contest, the first must be random.
func chooseGuess(candidates []string, random *rand.Rand) string {
	return candidates[random.Intn(len(candidates))]
}

type Clue struct {
	h int // Right digits in the wrong place.
	m int // Right digits in the right place.
}

func score(secret, guess string) Clue {
	var unmatched [10]int
	for _, digit := range secret {
		unmatched[digit-'0']++
	}
	shared, placed := 0, 0
	for i, digit := range guess {
		if unmatched[digit-'0']--; unmatched[digit-'0'] >= 0 {
			shared++
		}
		if guess[i] == secret[i] {
			placed++
		}
	}
	return Clue{shared - placed, placed}
}

func setting(name, otherwise string) string {
	if value, found := os.LookupEnv(name); found {
		return value
	}
	return otherwise
}

var (
	length, _ = strconv.Atoi(setting("ARBITRO_LENGTH", "5"))
	digits    = setting("ARBITRO_DIGITS", "123456789")
	repeats   = setting("ARBITRO_REPEATS", "0") == "1"
	// One reader for all the games: two lines may arrive at once, and a second reader would lose one.
	input = bufio.NewScanner(os.Stdin)
)

func addCodes(start string, codes []string) []string {
	if len(start) == length {
		return append(codes, start)
	}
	for _, digit := range digits {
		if repeats || !strings.ContainsRune(start, digit) {
			codes = addCodes(start+string(digit), codes)
		}
	}
	return codes
}

func fitting(candidates []string, guess string, clue Clue) (kept []string) {
	for _, code := range candidates {
		if score(code, guess) == clue {
			kept = append(kept, code)
		}
	}
	return kept
}

// The referee's next line. At the end of its input the bot leaves.
func hear() string {
	if !input.Scan() {
		os.Exit(0)
	}
	return input.Text()
}

func playGame(codes []string, seed string) {
	number, _ := strconv.ParseInt(seed, 10, 64)
	random := rand.New(rand.NewSource(number))
	candidates := append([]string{}, codes...)
	secret, guess := candidates[random.Intn(len(candidates))], ""
	won := false
	fmt.Printf("SECUENCIA GENERADA: %s\nCOMIENZO YO A JUGAR (S/N): ?\n", secret)
	for line := hear(); !strings.HasPrefix(line, "over"); line = hear() {
		if strings.HasSuffix(line, "M") { // The clue for my guess, always in the shape "1H 2M".
			candidates = fitting(candidates, guess, Clue{int(line[0] - '0'), int(line[3] - '0')})
			won = int(line[3]-'0') == len(guess)
		} else if line == "S" || strings.IndexAny(line, digits) == 0 { // I start, or the other has guessed.
			if line != "S" {
				clue := score(secret, line)
				fmt.Printf("%dH %dM\n", clue.h, clue.m)
			}
			if !won {
				guess = chooseGuess(candidates, random)
				fmt.Println(guess)
			}
		}
	}
}

func main() {
	if length > 6 || digits[0] > '9' {
		fmt.Fprintln(os.Stderr, "This starter lists every code, so it needs a smaller board: up to 6 digits.")
		os.Exit(1)
	}
	codes := addCodes("", nil)
	fmt.Println("protocol 1 persistent") // One process plays many games.
	playGame(codes, setting("ARBITRO_SEED", "1"))
	for {
		playGame(codes, strings.TrimPrefix(hear(), "game "))
	}
}
