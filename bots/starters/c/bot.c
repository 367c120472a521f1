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

// Your strategy. Any valid code may be guessed. In the 1984 contest, the first must be random.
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

// The referee's next line. At the end of its input the bot leaves.
static const char* hear(void) {
    static char line[64];
    if (!fgets(line, sizeof line, stdin)) exit(0);
    return line;
}

static void play_game(const char* seed) {
    random_state = strtoull(seed, NULL, 10);  // Too large for an int.
    candidate_count = 0;
    add_codes((Code){""}, 0);
    const Code secret = candidates[random_below(candidate_count)];
    Code guess = {""}, theirs;
    Clue clue;
    int won = 0;
    printf("SECUENCIA GENERADA: %s\nCOMIENZO YO A JUGAR (S/N): ?\n", secret.text);
    for (const char* line = hear(); strncmp(line, "over", 4) != 0; line = hear()) {
        int my_turn = line[0] == 'S';
        if (sscanf(line, "%dH %dM", &clue.h, &clue.m) == 2) {
            keep_fitting(guess, clue);
            won = clue.m == length;
        } else if (sscanf(line, "%7[0-9]", theirs.text) == 1) {
            clue = score(secret, theirs);
            printf("%dH %dM\n", clue.h, clue.m);
            my_turn = !won;
        }
        if (my_turn) {
            guess = choose_guess();
            printf("%s\n", guess.text);
        }
    }
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);  // Flushes each line. Without it the referee would hear nothing.
    length = atoi(setting("ARBITRO_LENGTH", "5"));
    digits = setting("ARBITRO_DIGITS", "123456789");
    repeats = atoi(setting("ARBITRO_REPEATS", "0"));
    if (length > 6 || digits[0] > '9') {
        fputs("This starter lists every code, so it needs a smaller board: up to 6 digits.\n", stderr);
        return 1;
    }
    printf("protocol 1 persistent\n");  // One process plays many games.
    play_game(setting("ARBITRO_SEED", "1"));
    for (;;) play_game(hear() + strlen("game "));
}
