static void draw_code(char* code) {
    memset(code, 0, 6);
    for (int place = 0; place < 5;) {
        const char digit = '1' + rand() % 9;
        if (!strchr(code, digit)) code[place++] = digit;
    }
}

static char* clue_for(const char* secret, const char* guess, char* clue) {
    strcpy(clue, "0H 0M");
    for (int place = 0; place < 5; ++place) {
        if (strchr(secret, guess[place])) ++clue[secret[place] == guess[place] ? 3 : 0];
    }
    return clue;
}
