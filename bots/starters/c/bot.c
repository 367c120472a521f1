// A Mastermind bot for arbitro. Change choose_guess; the rest holds the dialogue with the referee.
// Standard output is for the referee alone. Debug with fprintf(stderr, ...).

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char text[8];
} Code;

typedef struct {
    int h;  // Right digits in the wrong place.
    int m;  // Right digits in the right place.
} Clue;

static int length, repeats;
static const char* digits;
static uint64_t random_state;
static Code candidates[1000000];  // The codes that fit every clue so far.
static int candidate_count;

static int random_below(int count) {
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (int)((random_state >> 33) % count);
}

// Your strategy. Any valid code may be guessed. The first guess of a game must be random.
static Code choose_guess(void) {
    return candidates[random_below(candidate_count)];
}

static Clue score(Code secret, Code guess) {
    int unmatched[10] = {0}, shared = 0, placed = 0;
    for (int i = 0; i < length; ++i) ++unmatched[secret.text[i] - '0'];
    for (int i = 0; i < length; ++i) {
        shared += unmatched[guess.text[i] - '0']-- > 0;
        placed += guess.text[i] == secret.text[i];
    }
    return (Clue){shared - placed, placed};
}

static void add_codes(Code start, int place) {
    if (place == length) candidates[candidate_count++] = start;
    for (const char* digit = digits; place < length && *digit; ++digit) {
        start.text[place] = *digit;
        if (repeats || !memchr(start.text, *digit, place)) add_codes(start, place + 1);
    }
}

static void keep_fitting(Code guess, Clue clue) {
    int kept = 0;
    for (int i = 0; i < candidate_count; ++i) {
        const Clue other = score(candidates[i], guess);
        if (other.h == clue.h && other.m == clue.m) candidates[kept++] = candidates[i];
    }
    candidate_count = kept;
}

static const char* setting(const char* name, const char* otherwise) {
    const char* value = getenv(name);
    return value ? value : otherwise;
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);  // Flushes each line. Without it the referee would hear nothing.
    length = atoi(setting("ARBITRO_LENGTH", "5"));
    digits = setting("ARBITRO_DIGITS", "123456789");
    repeats = atoi(setting("ARBITRO_REPEATS", "0"));
    random_state = strtoull(setting("ARBITRO_SEED", "1"), NULL, 10);  // Too large for an int.
    add_codes((Code){""}, 0);

    const Code secret = candidates[random_below(candidate_count)];
    printf("SECUENCIA GENERADA: %s\nCOMIENZO YO A JUGAR (S/N): ?\n", secret.text);
    char answer;
    if (scanf(" %c", &answer) != 1) return 0;  // The end of input is the end of the game.
    for (int my_turn = answer == 'S';; my_turn = !my_turn) {
        Code guess;
        Clue clue;
        if (my_turn) {
            guess = choose_guess();
            printf("%s\n", guess.text);
            if (scanf("%dH %dM", &clue.h, &clue.m) != 2) return 0;
            keep_fitting(guess, clue);
        } else {
            if (scanf("%7s", guess.text) != 1) return 0;
            clue = score(secret, guess);
            printf("%dH %dM\n", clue.h, clue.m);
        }
    }
}
