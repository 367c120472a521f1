// A Mastermind bot for arbitro. Change chooseGuess; the rest holds the dialogue with the referee.
// Standard output is for the referee alone. Debug with System.err.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public class Bot {
    static final int LENGTH = Integer.parseInt(setting("ARBITRO_LENGTH", "5"));
    static final String DIGITS = setting("ARBITRO_DIGITS", "123456789");
    static final boolean REPEATS = setting("ARBITRO_REPEATS", "0").equals("1");
    static final Random RANDOM = new Random();
    // One reader for all the games: two lines may arrive at once, and a second reader would lose one.
    static final BufferedReader INPUT = new BufferedReader(new InputStreamReader(System.in));

    /**
     * Your strategy. The candidates are the codes that fit every clue so far.
     * Any valid code may be guessed. In the 1984 contest, the first must be random.
     */
    static String chooseGuess(List<String> candidates) {
        return candidates.get(RANDOM.nextInt(candidates.size()));
    }

    /** 10 * H + M, where H digits are right but in the wrong place, and M in the right place. */
    static int score(String secret, String guess) {
        int[] unmatched = new int[10];
        for (int i = 0; i < LENGTH; i++) unmatched[secret.charAt(i) - '0']++;
        int shared = 0;
        int placed = 0;
        for (int i = 0; i < LENGTH; i++) {
            if (unmatched[guess.charAt(i) - '0']-- > 0) shared++;
            if (guess.charAt(i) == secret.charAt(i)) placed++;
        }
        return 10 * (shared - placed) + placed;
    }

    static void addCodes(String start, List<String> codes) {
        if (start.length() == LENGTH) {
            codes.add(start);
            return;
        }
        for (char digit : DIGITS.toCharArray()) {
            if (REPEATS || start.indexOf(digit) < 0) addCodes(start + digit, codes);
        }
    }

    static String setting(String name, String otherwise) {
        return System.getenv().getOrDefault(name, otherwise);
    }

    /** The referee's next line. At the end of its input the bot leaves. */
    static String hear() throws IOException {
        String line = INPUT.readLine();
        if (line == null) System.exit(0);
        return line;
    }

    static void playGame(List<String> codes, String seed) throws IOException {
        RANDOM.setSeed(Long.parseLong(seed));  // Too large for an int.
        List<String> candidates = new ArrayList<>(codes);
        String secret = candidates.get(RANDOM.nextInt(candidates.size()));
        String guess = "";
        boolean won = false;
        System.out.println("SECUENCIA GENERADA: " + secret);
        System.out.println("COMIENZO YO A JUGAR (S/N): ?");
        for (String line = hear(); !line.startsWith("over"); line = hear()) {
            if (line.endsWith("M")) {  // The clue for my guess, always in the shape "1H 2M".
                String asked = guess;
                int clue = 10 * (line.charAt(0) - '0') + line.charAt(3) - '0';
                candidates.removeIf(code -> score(code, asked) != clue);
                won = clue == asked.length();
            } else if (line.equals("S") || Character.isDigit(line.charAt(0))) {  // I start, or the other has guessed.
                if (!line.equals("S")) {
                    int clue = score(secret, line);
                    System.out.println(clue / 10 + "H " + clue % 10 + "M");
                }
                if (won) continue;
                guess = chooseGuess(candidates);
                System.out.println(guess);
            }
        }
    }

    public static void main(String[] arguments) throws IOException {
        if (LENGTH > 6 || DIGITS.charAt(0) > '9') {
            System.err.println("This starter lists every code, so it needs a smaller board: up to 6 digits.");
            System.exit(1);
        }
        List<String> codes = new ArrayList<>();
        addCodes("", codes);
        System.out.println("protocol 1 persistent");  // One process plays many games.
        playGame(codes, setting("ARBITRO_SEED", "1"));
        while (true) playGame(codes, hear().split(" ")[1]);  // "game SEED"
    }
}
