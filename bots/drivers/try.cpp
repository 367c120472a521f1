// Tries your choose_guess: c++ -std=c++17 -O2 -o try try.cpp, and then ./try [GAMES].
// Your work is marked through this same file.

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <random>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>
#ifdef __linux__
#include <unistd.h>
#endif

namespace tester {

struct Move {
    std::string guess;
    int h = 0;
    int m = 0;
};

struct Task {
    Task() {
        std::istringstream("5 123456789 0 30 300 15 500") >> length >> digits >> repeats >> move_seconds >>
            exam_seconds >> limit >> exam_games;
#ifdef __linux__
        const auto setting = [](const char* name) {
            const char* value = std::getenv(name);
            return std::string(value != nullptr ? value : "") + ' ';
        };
        if (std::getenv("ARBITRO_SEED") == nullptr) return;
        std::istringstream(setting("ARBITRO_LENGTH") + setting("ARBITRO_DIGITS") + setting("ARBITRO_REPEATS")) >>
            length >> digits >> repeats;
        // The function has no input, and what it prints never reaches the referee.
        referee = fdopen(dup(0), "r");
        out = fdopen(dup(1), "w");
        if (dup2(2, 1) < 0 || std::freopen("/dev/null", "r", stdin) == nullptr) std::abort();
        std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
#endif
    }

    std::size_t length = 0, limit = 0;
    std::string digits;
    bool repeats = false;
    double move_seconds = 0, exam_seconds = 0, exam_games = 0;
    std::FILE* referee = nullptr;
    std::FILE* out = stdout;
};
const Task task;

inline Move score(const std::string& secret, const std::string& guess) {
    std::array<int, 32> unmatched{};
    Move move{guess};
    for (const char digit : secret) ++unmatched[digit & 31];
    for (std::size_t i = 0; i < task.length; ++i) {
        move.m += guess[i] == secret[i];
        move.h += unmatched[guess[i] & 31]-- > 0;
    }
    move.h -= move.m;
    return move;
}

inline bool can_take(const std::string& start, char digit) {
    return task.digits.find(digit) != std::string::npos && (task.repeats || start.find(digit) == std::string::npos);
}

inline const std::vector<std::string>& all_codes() {
    static std::vector<std::string> codes{""};
    while (codes[0].size() < task.length) {
        std::vector<std::string> longer;
        for (const std::string& code : codes) {
            for (const char digit : task.digits) {
                if (can_take(code, digit)) longer.push_back(code + digit);
            }
        }
        codes.swap(longer);
    }
    return codes;
}

[[noreturn]] inline void stop(const char* word, std::string text) {
    std::replace(text.begin(), text.end(), '\n', ' ');
    std::fprintf(task.out, "%s%s %.300s\n", task.referee != nullptr ? "" : "choose_guess ", word, text.c_str());
    std::fflush(nullptr);
    std::_Exit(1);
}

// A vector of strings is the candidates. Any other is the history, of a struct made from {guess, h, m}.
template <typename List>
List& argument(const std::vector<Move>& history) {
    static List list, given;
    if constexpr (std::is_same_v<typename List::value_type, std::string>) {
        const auto misfits = [&](const std::string& code) {
            const Move move = score(code, history.back().guess);
            return move.h != history.back().h || move.m != history.back().m;
        };
        if (task.length > 6 || task.digits.back() > 'J')
            stop("raised", "an error: candidates needs a smaller board, so take the history alone");
        if (history.empty()) list = all_codes();
        if (!history.empty()) list.erase(std::remove_if(list.begin(), list.end(), misfits), list.end());
    } else {
        list.clear();
        for (const Move& move : history) list.push_back({move.guess, move.h, move.m});
    }
    return given = list;
}

template <typename Value>
std::string text_of(const Value& value) {
    std::ostringstream text;
    if constexpr (std::is_arithmetic_v<Value> || std::is_pointer_v<Value>) {
        text.fill('0');
        if (std::is_arithmetic_v<Value> && task.digits[0] == '0') text.width(static_cast<int>(task.length));
        text << value;
    } else {
        for (const auto& digit : value) text << digit;
    }
    return text.str();
}

template <typename Value, typename... Lists>
std::string choose(Value (*function)(Lists...), const std::vector<Move>& history) try {
    static_assert(!std::is_void_v<Value>, "choose_guess must return its guess, as a std::string");
    std::string text = text_of(function(argument<std::decay_t<Lists>>(history)...));
    const auto is_symbol = [](unsigned char c) { return task.digits[0] >= 'A' ? std::isalnum(c) : std::isdigit(c); };
    if (text.empty() || !std::all_of(text.begin(), text.end(), is_symbol)) stop("returned", '"' + text + '"');
    for (char& c : text) c = static_cast<char>(std::toupper(c));
    return text;
} catch (const std::exception& error) {
    stop("raised", std::string("an exception: ") + error.what());
}

template <typename Function>
int serve(Function function) {
    std::vector<Move> history;
    std::string guess = "protocol 1 guesser";
    for (std::array<char, 64> line{};; guess = choose(function, history)) {
        std::fprintf(task.out, "%s\n", guess.c_str());
        std::fflush(task.out);
        do {
            if (std::fgets(line.data(), line.size(), task.referee) == nullptr) return 0;
        } while (line[0] == 'o');
        history.push_back({guess, std::atoi(line.data()), std::atoi(std::strchr(line.data(), ' '))});
        if (line[0] != 'g') continue;
        std::srand(static_cast<unsigned>(std::strtoull(&line[5], nullptr, 10)));
        history.clear();
    }
}

template <typename Function>
int try_out(Function function, int games) {
    std::random_device random;
    double solved = 0, guesses = 0, slowest = 0, spent = 0;
    for (int game = 0; game < games; ++game) {
        std::string secret;
        while (secret.size() < task.length) {
            const char digit = task.digits[random() % task.digits.size()];
            if (can_take(secret, digit)) secret += digit;
        }
        std::vector<Move> history;
        if (game == 0) std::printf("The first secret is %s.\n", secret.c_str());
        while (history.size() < task.limit && (history.empty() || history.back().guess != secret)) {
            const auto start = std::chrono::steady_clock::now();
            const std::string guess = choose(function, history);
            const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            slowest = std::max(slowest, seconds);
            spent += seconds;
            std::size_t valid = 0;
            while (valid < guess.size() && can_take(guess.substr(0, valid), guess[valid])) ++valid;
            if (valid != task.length || guess.size() != task.length) {
                stop("returned", guess + ", which is not " + std::to_string(task.length) +
                                     (task.repeats ? "" : " different") + " symbols of " + task.digits);
            }
            history.push_back(score(secret, guess));
            if (game == 0) std::printf("  %s  %dH %dM\n", guess.c_str(), history.back().h, history.back().m);
        }
        solved += history.back().guess == secret;
        guesses += history.back().guess == secret ? static_cast<double>(history.size()) : 0;
    }
    const double whole = spent / games * task.exam_games;
    std::printf("Solved %.0f of %d games", solved, games);
    if (solved > 0) std::printf(", in %.2f guesses on average", guesses / solved);
    std::printf(".\nThe slowest move took %.3f s, and the exam would take %.0f s.\n", slowest, whole);
    if (solved < games) std::printf("Over the limit: a game may take %zu guesses.\n", task.limit);
    if (slowest > task.move_seconds) std::printf("Over the limit: a move may take %g s.\n", task.move_seconds);
    if (whole > task.exam_seconds) std::printf("Over the limit: the exam stops after %g s.\n", task.exam_seconds);
    return solved < games || slowest > task.move_seconds || whole > task.exam_seconds;
}

template <typename Function>
int run(Function function, const char* games) {
    return task.referee != nullptr ? serve(function) : try_out(function, std::max(1, std::atoi(games)));
}

}  // namespace tester

#ifndef BOT_FILE
#define BOT_FILE "bot.cpp"
#define BOT_FUNCTION choose_guess
#endif
#define main its_own_main
#include BOT_FILE
#undef main

int main(int count, char** arguments) {
    return tester::run(BOT_FUNCTION, count > 1 ? arguments[1] : "50");
}
