// A quick bot that plays in earnest, in any variant, with the slip that SLIP or its argument names.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#ifndef SLIP
#define SLIP ""
#endif

static const char* slip = SLIP;
static int length, turns;
static char line[64], secret[8], guesses[200][8];
static int clues[200];

static int slips(const char* name) {
    return strstr(slip, name) != NULL;
}

static void say(const char* text) {
    puts(text);
    if (!slips("no_flush") && !(slips("late_flush") && strlen(text) < 8)) fflush(stdout);
}

// False at the end of the game.
static int hear(void) {
    if (slips("input_prompt") && turns > 0) printf("Your move: ");
    if (slips("new_reader")) {
        if (read(0, line, sizeof line) <= 0) exit(0);
    } else if (!fgets(line, sizeof line, stdin)) {
        exit(0);
    }
    line[strcspn(line, "\n")] = 0;
    if (slips("void_aborts") && strcmp(line, "over void") == 0) abort();
    return strncmp(line, "over", 4) != 0;
}

static void draw(char* code) {
    const char* digits = getenv("ARBITRO_DIGITS");
    const int repeats = atoi(getenv("ARBITRO_REPEATS"));
    for (int i = 0; i < length; ++i) {
        do code[i] = digits[random() % strlen(digits)];
        while (!repeats && memchr(code, code[i], i));
    }
}

// 10 H + M
static int score(const char* hidden, const char* guess) {
    int left[256] = {0}, shared = 0, placed = 0;
    for (int i = 0; i < length; ++i) ++left[(int)hidden[i]];
    for (int i = 0; i < length; ++i) {
        shared += slips("counts_twice") ? left[(int)guess[i]] > 0 : left[(int)guess[i]]-- > 0;
        placed += guess[i] == hidden[i];
    }
    return 10 * (shared - placed) + placed;
}

static void choose(char* guess) {
    for (int tries = 0, fit = -1; fit < turns && tries < 300; ++tries) {
        draw(guess);
        for (fit = 0; fit < turns && score(guess, guesses[fit]) == clues[fit];) ++fit;
    }
    if (slips("one_opening") && turns == 0) strcpy(guess, "12345");
    if (slips("stubborn") && turns > 0) strcpy(guess, guesses[0]);
    if (slips("wasteful") && turns > 0 && turns < 3) strcpy(guess, guesses[0]);
}

static void play(const char* seed) {
    const unsigned long long number = strtoull(seed, NULL, 10);
    if (slips("seed_throws") && number >> 31) abort();
    if (slips("seed_saturates") && number >> 31) {
        srandom(0x7FFFFFFF);
    } else {
        srandom(slips("clock")        ? time(NULL)
                : slips("unseeded")   ? 1
                : slips("seed_wraps") ? number
                                      : number % 4294967291U);
    }
    if (!slips("keeps_secret") || !secret[0]) draw(secret);
    turns = 0;
    if (slips("banner")) say("Welcome to my bot!");
    printf("SECUENCIA GENERADA: %s\n", secret);
    say("COMIENZO YO A JUGAR (S/N): ?");
    if (!hear()) return;
    for (int mine = line[0] == 'S';; mine = !mine) {
        if (mine) {
            while (slips("endless")) continue;
            if (slips("reads_first")) hear();
            choose(guesses[turns]);
            say(guesses[turns]);
            if (!hear()) return;
            clues[turns++] = 10 * (line[0] - '0') + line[3] - '0';
            continue;
        }
        if (!hear()) return;
        int clue = score(secret, line);
        if (slips("swapped")) clue = clue % 10 * 10 + clue / 10;
        if (slips("rare_clue") && clue == 50) clue = 40;
        sprintf(line, "%dH %dM", clue / 10, clue % 10);
        say(line);
        if (clue == length && slips("gives_up")) exit(0);
        if (clue == length && (slips("sore_loser") || (slips("surprised") && turns == 0))) {
            fputs("that was not supposed to happen\n", stderr);
            exit(7);
        }
    }
}

int main(int argc, char** argv) {
    if (argc > 1) slip = argv[1];
    length = atoi(getenv("ARBITRO_LENGTH"));
    if (!slips("persistent")) return play(getenv("ARBITRO_SEED")), 0;
    say("protocol 1 persistent");
    while (hear()) play(line + 5);
}
