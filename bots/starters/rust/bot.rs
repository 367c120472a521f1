// A Mastermind bot for arbitro. Change choose_guess; the rest holds the dialogue with the referee.
// Standard output is for the referee alone. Debug with eprintln!.

/// Your strategy. `candidates` are the codes that fit every clue so far.
/// Any valid code may be guessed. In the 1984 contest, the first must be random.
fn choose_guess(candidates: &[String], random: &mut Random) -> String {
    candidates[random.below(candidates.len())].clone()
}

struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }
}

/// (H: right digits in the wrong place, M: right digits in the right place)
fn score(secret: &str, guess: &str) -> (u8, u8) {
    let mut unmatched = [0; 10];
    for digit in secret.bytes() {
        unmatched[usize::from(digit - b'0')] += 1;
    }
    let (mut shared, mut placed) = (0, 0);
    for (digit, hidden) in guess.bytes().zip(secret.bytes()) {
        let left = &mut unmatched[usize::from(digit - b'0')];
        shared += u8::from(*left > 0);
        *left -= 1;
        placed += u8::from(digit == hidden);
    }
    (shared - placed, placed)
}

fn setting(name: &str, otherwise: &str) -> String {
    std::env::var(name).unwrap_or_else(|_| otherwise.to_string())
}

fn all_codes() -> Vec<String> {
    let digits = setting("ARBITRO_DIGITS", "123456789");
    let repeats = setting("ARBITRO_REPEATS", "0") == "1";
    let length: usize = setting("ARBITRO_LENGTH", "5").parse().unwrap();
    if length > 6 || digits.starts_with(char::is_alphabetic) {
        eprintln!("This starter lists every code, so it needs a smaller board: up to 6 digits.");
        std::process::exit(1);
    }
    let mut codes = vec![String::new()];
    for _ in 0..length {
        for start in std::mem::take(&mut codes) {
            let allowed = digits.chars().filter(|&digit| repeats || !start.contains(digit));
            codes.extend(allowed.map(|digit| format!("{start}{digit}")));
        }
    }
    codes
}

/// The referee's next line. At the end of its input the bot leaves.
fn hear() -> String {
    let mut line = String::new();
    if std::io::stdin().read_line(&mut line).unwrap() == 0 {
        std::process::exit(0);
    }
    line.trim().to_string()
}

fn play_game(mut candidates: Vec<String>, seed: &str) {
    let mut random = Random(seed.parse().unwrap()); // Too large for a u32.
    let secret = candidates[random.below(candidates.len())].clone();
    let mut guess = String::new();
    let mut won = false;
    println!("SECUENCIA GENERADA: {secret}"); // println! flushes each line.
    println!("COMIENZO YO A JUGAR (S/N): ?");
    loop {
        let line = hear();
        match line.as_bytes() {
            [h, b'H', b' ', m, b'M'] => {
                candidates.retain(|code| score(code, &guess) == (h - b'0', m - b'0'));
                won = usize::from(m - b'0') == guess.len();
            }
            [b'S' | b'0'..=b'9', ..] => {
                // I start, or the other has guessed.
                if line != "S" {
                    let (h, m) = score(&secret, &line);
                    println!("{h}H {m}M");
                }
                if !won {
                    guess = choose_guess(&candidates, &mut random);
                    println!("{guess}");
                }
            }
            _ if line.starts_with("over") => return,
            _ => {}
        }
    }
}

fn main() {
    let codes = all_codes();
    println!("protocol 1 persistent"); // One process plays many games.
    play_game(codes.clone(), &setting("ARBITRO_SEED", "1"));
    loop {
        play_game(codes.clone(), &hear()["game ".len()..]);
    }
}
