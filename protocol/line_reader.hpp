#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace arbitro {

/// Cuts a bot's output into the lines that matter, however its bytes were split on the way. It looks no further
/// than the line asked for, so what it reports never depends on how much has already arrived.
class LineReader {
public:
    static constexpr std::size_t max_line = 4096;
    static constexpr std::size_t max_move = 1 << 20;

    enum class Want {
        line,
        question,     ///< A line, or the question as soon as its "(S/N)" is there.
        next_secret,  ///< The rest of the line from the next "SECUENCIA GENERADA"; all before it is dropped.
    };
    enum class Status { ready, starved, ended, line_too_long, move_too_long };

    struct Result {
        Status status;
        std::string_view text = {};  ///< If ready. Valid until the next feed().
    };

    /// `on_remark` gets each line that starts with '#'.
    explicit LineReader(std::function<void(std::string_view)> on_remark = {}) : on_remark_(std::move(on_remark)) {}

    void feed(std::string_view bytes);
    /// No more will come. A last line without its LF now counts.
    void finish() { finished_ = true; }
    void begin_move() { taken_in_move_ = 0; }

    Result next(Want want);

    /// What has come of a line that is not yet whole, after next() has said `starved`.
    std::string_view unfinished() const { return std::string_view(buffer_).substr(at_); }

private:
    void take(std::size_t count);
    bool skip_ornaments();

    std::function<void(std::string_view)> on_remark_;
    std::string buffer_;
    std::size_t at_ = 0;
    std::size_t taken_in_move_ = 0;
    bool at_start_ = true;
    bool after_question_ = false;
    bool finished_ = false;
};

}  // namespace arbitro
