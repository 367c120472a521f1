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
    static final Random RANDOM = new Random(Long.parseLong(setting("ARBITRO_SEED", "1")));  // Too large for an int.
    // One reader for the whole game: two lines may arrive at once, and a second reader would lose one.
    static final BufferedReader INPUT = new BufferedReader(new InputStreamReader(System.in));

    /**
     * Your strategy. The candidates are the codes that fit every clue so far.
     * Any valid code may be guessed. The first guess of a game must be random.
     */
    static String chooseGuess(List<String> candidates) {
        return candidates.get(RANDOM.nextInt(candidates.size()));
    }

    /** Such as "1H 2M": H digits are right but in the wrong place, and M in the right place. */
    static String score(String secret, String guess) {
        int[] unmatched = new int[10];
        for (char digit : secret.toCharArray()) unmatched[digit - '0']++;
        int shared = 0;
        int placed = 0;
        for (int i = 0; i < LENGTH; i++) {
            if (unmatched[guess.charAt(i) - '0']-- > 0) shared++;
            if (guess.charAt(i) == secret.charAt(i)) placed++;
        }
        return (shared - placed) + "H " + placed + "M";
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

    /** The referee's next line. The end of input is the end of the game. */
    static String hear() throws IOException {
        String line = INPUT.readLine();
        if (line == null) System.exit(0);
        return line;
    }

    public static void main(String[] arguments) throws IOException {
        List<String> candidates = new ArrayList<>();
        addCodes("", candidates);
        String secret = candidates.get(RANDOM.nextInt(candidates.size()));
        System.out.println("SECUENCIA GENERADA: " + secret);
        System.out.println("COMIENZO YO A JUGAR (S/N): ?");
        for (boolean myTurn = hear().equals("S");; myTurn = !myTurn) {
            if (myTurn) {
                String guess = chooseGuess(candidates);
                System.out.println(guess);
                String clue = hear();
                candidates.removeIf(code -> !score(code, guess).equals(clue));
            } else {
                System.out.println(score(secret, hear()));
            }
        }
    }
}
