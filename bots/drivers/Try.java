// Tries your chooseGuess: javac *.java, and then java Try [CLASS [GAMES]]. Your work is marked through this same file.

class Try {
    static final String[] TASK = "5 123456789 0 30 300 15 500".split(" ");
    static final boolean MARKING = System.getenv("ARBITRO_SEED") != null;
    static final int LENGTH = Integer.parseInt(System.getenv().getOrDefault("ARBITRO_LENGTH", TASK[0]));
    static final String DIGITS = System.getenv().getOrDefault("ARBITRO_DIGITS", TASK[1]);
    static final boolean REPEATS = System.getenv().getOrDefault("ARBITRO_REPEATS", TASK[2]).equals("1");
    static final java.io.PrintStream OUT = System.out;
    static final java.util.List<String> CODES = new java.util.ArrayList<>();
    static final java.util.List<String> GUESSES = new java.util.ArrayList<>();
    static final java.util.List<Integer> CLUES = new java.util.ArrayList<>();  // 100 * H + M
    static java.util.List<String> fitting;
    static java.lang.reflect.Method function;
    static Object owner;

    static int score(String secret, String guess) {
        int[] unmatched = new int[32];
        int clue = 0;
        for (int i = 0; i < LENGTH; i++) unmatched[secret.charAt(i) & 31]++;
        for (int i = 0; i < LENGTH; i++) {
            if (unmatched[guess.charAt(i) & 31]-- > 0) clue += 100;
            if (guess.charAt(i) == secret.charAt(i)) clue -= 99;
        }
        return clue;
    }

    static boolean canTake(String start, char digit) {
        return DIGITS.indexOf(digit) >= 0 && (REPEATS || start.indexOf(digit) < 0);
    }

    static void addCodes(String start) {
        if (start.length() == LENGTH) CODES.add(start);
        for (int i = 0; i < DIGITS.length() && start.length() < LENGTH; i++) {
            if (canTake(start, DIGITS.charAt(i))) addCodes(start + DIGITS.charAt(i));
        }
    }

    static void stop(String word, String text) {
        text = text.replaceAll("\\s+", " ");
        OUT.println((MARKING ? "" : "chooseGuess ") + word + " " + text.substring(0, Math.min(300, text.length())));
        Runtime.getRuntime().halt(1);
    }

    static void load(String name) throws ReflectiveOperationException {
        for (var method : Class.forName(name).getDeclaredMethods()) {
            boolean isFirst = function == null || method.getParameterCount() < function.getParameterCount();
            if (method.getName().matches("(?i)choose_?guess") && isFirst) function = method;
        }
        if (function == null) throw new NoSuchMethodException(name + " must define chooseGuess(List<Turn> history)");
        function.setAccessible(true);
        if (java.lang.reflect.Modifier.isStatic(function.getModifiers())) return;
        var maker = function.getDeclaringClass().getDeclaredConstructor();
        maker.setAccessible(true);
        owner = maker.newInstance();
    }

    /** Math.random's generator, and those in the fields of the function's class. */
    static void seed(long seed) throws ReflectiveOperationException {
        for (var type : new Class<?>[] {function.getDeclaringClass(), Class.forName("java.lang.Math$RandomNumberGeneratorHolder")}) {
            for (var field : type.getDeclaredFields()) {
                boolean isThere = owner != null || java.lang.reflect.Modifier.isStatic(field.getModifiers());
                if (field.getType() != java.util.Random.class || !isThere || !field.trySetAccessible()) continue;
                Object generator = field.get(owner);
                if (generator != null && generator.getClass() == field.getType()) ((java.util.Random) generator).setSeed(seed++);
            }
        }
    }

    /** A list of strings is the candidates. Any other list is the history, of a class made from (guess, h, m). */
    static Object argument(java.lang.reflect.Type type) throws ReflectiveOperationException {
        if (!(type instanceof java.lang.reflect.ParameterizedType)) throw new NoSuchMethodException("its parameter must be a List<Turn>");
        Class<?> item = (Class<?>) ((java.lang.reflect.ParameterizedType) type).getActualTypeArguments()[0];
        int last = GUESSES.size() - 1;
        if (item == String.class) {
            if (LENGTH > 6 || DIGITS.contains("K") || DIGITS.compareTo("K") > 0) stop("raised", "an error: candidates needs a smaller board, so take the history alone");
            if (CODES.isEmpty()) addCodes("");
            if (last < 0) fitting = new java.util.ArrayList<>(CODES);
            else fitting.removeIf(code -> score(code, GUESSES.get(last)) != CLUES.get(last));
            return new java.util.ArrayList<>(fitting);
        }
        var maker = item.getDeclaredConstructor(String.class, int.class, int.class);
        maker.setAccessible(true);
        var history = new java.util.ArrayList<Object>();
        for (int i = 0; i <= last; i++) history.add(maker.newInstance(GUESSES.get(i), CLUES.get(i) / 100, CLUES.get(i) % 100));
        return history;
    }

    static String choose() throws ReflectiveOperationException {
        var arguments = new java.util.ArrayList<Object>();
        for (var type : function.getGenericParameterTypes()) arguments.add(argument(type));
        Object value = function.invoke(owner, arguments.toArray());
        String shown = java.util.Arrays.deepToString(new Object[] {value});
        String text = shown.replaceAll("[\\[\\], \\n]", "").toUpperCase(java.util.Locale.ROOT);
        if (value == null || !text.matches(DIGITS.charAt(0) >= 'A' ? "[0-9A-Z]+" : "[0-9]+")) stop("returned", shown.substring(1, shown.length() - 1));
        if (value instanceof Number && DIGITS.contains("0")) text = "0".repeat(Math.max(0, LENGTH - text.length())) + text;
        GUESSES.add(text);
        return text;
    }

    static void serve(java.io.BufferedReader lines) throws Exception {
        OUT.println("protocol 1 guesser");
        for (String line; (line = lines.readLine()) != null; ) {
            if (line.startsWith("over")) continue;
            if (line.startsWith("game")) {
                seed(Long.parseUnsignedLong(line.substring(5)));
                GUESSES.clear();
                CLUES.clear();
            } else {
                String[] counts = line.split("[HM] ?");
                CLUES.add(100 * Integer.parseInt(counts[0]) + Integer.parseInt(counts[1]));
            }
            OUT.println(choose());
        }
    }

    static boolean tryOut(int games) throws Exception {
        var random = new java.util.Random();
        double solved = 0, guesses = 0, slowest = 0, spent = 0;
        for (int game = 0; game < games; game++) {
            String secret = "";
            while (secret.length() < LENGTH) {
                char digit = DIGITS.charAt(random.nextInt(DIGITS.length()));
                if (canTake(secret, digit)) secret += digit;
            }
            GUESSES.clear();
            CLUES.clear();
            if (game == 0) OUT.println("The first secret is " + secret + ".");
            while (!GUESSES.contains(secret) && GUESSES.size() < Integer.parseInt(TASK[5])) {
                long start = System.nanoTime();
                String guess = choose();
                double seconds = (System.nanoTime() - start) / 1e9;
                slowest = Math.max(slowest, seconds);
                spent += seconds;
                int valid = 0;
                while (valid < guess.length() && canTake(guess.substring(0, valid), guess.charAt(valid))) valid++;
                if (valid != LENGTH || guess.length() != LENGTH) stop("returned", guess + ", which is not " + LENGTH + (REPEATS ? "" : " different") + " symbols of " + DIGITS);
                int clue = score(secret, guess);
                CLUES.add(clue);
                if (game == 0) OUT.println("  " + guess + "  " + clue / 100 + "H " + clue % 100 + "M");
            }
            if (GUESSES.contains(secret)) {
                solved++;
                guesses += GUESSES.size();
            }
        }
        double whole = spent / games * Integer.parseInt(TASK[6]);
        boolean slowMove = slowest > Double.parseDouble(TASK[3]), slowExam = whole > Double.parseDouble(TASK[4]);
        OUT.printf("Solved %.0f of %d games" + (solved > 0 ? ", in %.2f guesses on average.%n" : ".%n"), solved, games, guesses / solved);
        OUT.printf("The slowest move took %.3f s, and the exam would take %.0f s.%n", slowest, whole);
        if (solved < games) OUT.println("Over the limit: a game may take " + TASK[5] + " guesses.");
        if (slowMove) OUT.println("Over the limit: a move may take " + TASK[3] + " s.");
        if (slowExam) OUT.println("Over the limit: the exam stops after " + TASK[4] + " s.");
        return solved == games && !slowMove && !slowExam;
    }

    public static void main(String[] arguments) {
        // The function has no input, and what it prints never reaches the referee.
        var lines = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
        System.setIn(java.io.InputStream.nullInputStream());
        if (MARKING) System.setOut(System.err);
        try {
            load(arguments.length > 0 ? arguments[0] : "Bot");
            if (MARKING) serve(lines);
            System.exit(MARKING || tryOut(arguments.length > 1 ? Math.max(1, Integer.parseInt(arguments[1])) : 50) ? 0 : 1);
        } catch (Throwable error) {
            while (error.getCause() != null) error = error.getCause();
            error.printStackTrace();
            String place = "", why = String.valueOf(error.getMessage());
            for (var frame : error.getStackTrace()) {
                if (frame.getClassName().equals("java.util.Scanner")) why = "it must not read input, since the clues are in history";
                if (!place.isEmpty() || frame.getModuleName() != null || frame.getFileName() == null || frame.getClassName().equals("Try")) continue;
                place = " at " + frame.getFileName() + ", line " + frame.getLineNumber();
            }
            stop("raised", error.getClass().getSimpleName() + place + ": " + why);
        }
    }
}
