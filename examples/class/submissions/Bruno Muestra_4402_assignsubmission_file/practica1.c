/* It guesses at random until it finds a code that fits its last three clues. It forgets the others. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codes.h"

int main(void) {
    char secret[6], line[80], guesses[3][6], clues[3][8], clue[8];
    int turns = 0;
    const char* seed = getenv("ARBITRO_SEED");
    srand(seed ? strtoull(seed, NULL, 10) : 1);
    setvbuf(stdout, NULL, _IOLBF, 0);
    draw_code(secret);
    printf("SECUENCIA GENERADA: %s\nCOMIENZO YO A JUGAR (S/N): ?\n", secret);
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] == 'N') continue;
        if (line[1] == 'H') {
            snprintf(clues[turns++ % 3], 8, "%.5s", line);
            continue;
        }
        if (line[0] != 'S') puts(clue_for(secret, line, clue));
        char guess[6];
        for (int fits = 0; !fits;) {
            draw_code(guess);
            fits = 1;
            for (int i = 0; i < turns && i < 3; ++i)
                fits = fits && !strcmp(clue_for(guess, guesses[i], clue), clues[i]);
        }
        puts(strcpy(guesses[turns % 3], guess));
    }
}
