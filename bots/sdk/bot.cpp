#include "bots/sdk/bot.hpp"

#include <array>
#include <charconv>
#include <cstdlib>
#include <string>

#include "protocol/errors.hpp"
#include "protocol/messages.hpp"
#include "protocol/text.hpp"

namespace arbitro::sdk {
namespace {

template <typename Number>
Number whole_number(std::string_view text, std::string_view what) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size()) {
        throw InputError(std::string(what) + " is " + quote(text) + ", which is not a whole number");
    }
    return number;
}

std::string_view variable(const char* name, std::string_view otherwise) {
    const char* value = std::getenv(name);
    return value == nullptr ? otherwise : value;
}

class Dialogue {
public:
    Dialogue(Bot& bot, const Variant& variant, std::FILE* input, std::FILE* output)
        : bot_(bot), variant_(variant), input_(input), output_(output) {}

    void run() {
        say(persistent_line);
        send();
        while (read_line()) {
            if (line_.starts_with("game ")) {
                play_game(whole_number<std::uint64_t>(line_.substr(5), "the game's seed"));
            } else if (line_ == "S" || line_ == "N") {
                throw InputError("a game starts with a line such as \"game 1\"");
            }
        }
    }

private:
    // Returns as soon as nothing more is owed; run() skips the rest of the game's lines.
    void play_game(std::uint64_t seed) {
        Random random(seed);
        bot_.begin_game(random);
        position_.mine.clear();
        position_.theirs.clear();
        position_.secret = bot_.choose_secret(variant_, random);
        unsent_ += secret_label;
        say(position_.secret.view());
        say(question_line);
        send();

        if (!read_in_game()) return;
        if (line_ != "S" && line_ != "N") throw unexpected("S or N");
        position_.side = line_ == "S" ? starter : second;
        if (position_.side == second && !answer_guess()) return;
        while (true) {
            const Code guess = bot_.choose_guess(position_, random);
            say(guess.view());
            send();
            if (position_.last_chance() || !read_in_game()) return;
            const std::optional<Clue> clue = parse_clue(line_);
            if (!clue) throw unexpected("a clue");
            position_.mine.push_back({guess, *clue});
            if (variant_.is_hit(*clue) || !answer_guess()) return;
        }
    }

    // The clue waits in unsent_, so that it leaves in one write with the guess.
    bool answer_guess() {
        if (!read_in_game()) return false;
        const std::optional<Code> guess = Code::parse(line_);
        if (!guess || !variant_.contains(*guess)) throw unexpected("a guess");
        position_.theirs.push_back({*guess, score(position_.secret, *guess)});
        if (position_.side == starter && position_.last_chance()) return false;
        say(position_.theirs.back().clue.text());
        return true;
    }

    bool read_line() {
        do {
            if (std::fgets(buffer_.data(), static_cast<int>(buffer_.size()), input_) == nullptr) return false;
            line_ = buffer_.data();
            line_ = trim(line_.substr(0, line_.find('\n')));
        } while (line_.empty());
        return true;
    }

    bool read_in_game() { return read_line() && !line_.starts_with("over"); }

    void say(std::string_view line) { (unsent_ += line) += '\n'; }

    void send() {
        std::fwrite(unsent_.data(), 1, unsent_.size(), output_);
        std::fflush(output_);
        unsent_.clear();
    }

    InputError unexpected(const std::string& due) const {
        return InputError{"read " + quote(line_) + " where " + due + " was due"};
    }

    Bot& bot_;
    const Variant& variant_;
    std::FILE* input_;
    std::FILE* output_;
    std::array<char, 256> buffer_{};
    std::string_view line_;
    std::string unsent_;
    Position position_;
};

}  // namespace

Settings Settings::from_environment() {
    return {.variant = Variant(whole_number<int>(variable("ARBITRO_LENGTH", "5"), "ARBITRO_LENGTH"),
                               variable("ARBITRO_DIGITS", "1-9"), variable("ARBITRO_REPEATS", "0") != "0"),
            .move_ms = whole_number<std::int64_t>(variable("ARBITRO_MOVE_MS", "240000"), "ARBITRO_MOVE_MS")};
}

int play(Bot& bot, const Variant& variant, std::FILE* input, std::FILE* output) {
    try {
        Dialogue(bot, variant, input, output).run();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

}  // namespace arbitro::sdk
