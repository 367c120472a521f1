#include "protocol/line_reader.hpp"

#include <algorithm>

#include "protocol/messages.hpp"
#include "protocol/text.hpp"

namespace arbitro {

void LineReader::feed(std::string_view bytes) {
    buffer_.erase(0, at_);
    at_ = 0;
    buffer_ += bytes;
}

void LineReader::take(std::size_t count) {
    at_ += count;
    taken_in_move_ += count;
}

// The byte-order mark and the ": ?" after the question. False until it is clear where they end.
bool LineReader::skip_ornaments() {
    if (at_start_) {
        if (unfinished().starts_with(byte_order_mark)) {
            take(byte_order_mark.size());
        } else if (byte_order_mark.starts_with(unfinished()) && !finished_) {
            return false;
        }
        at_start_ = false;
    }
    if (after_question_) {
        take(std::min(unfinished().find_first_not_of(" \t:?"), unfinished().size()));
        after_question_ = unfinished().empty() && !finished_;
    }
    return !after_question_;
}

LineReader::Result LineReader::next(Want want) {
    while (true) {
        const bool clear = skip_ornaments();
        if (taken_in_move_ > max_move) return {Status::move_too_long};
        if (!clear) return {Status::starved};
        const std::string_view rest = unfinished();
        if (rest.empty()) return {finished_ ? Status::ended : Status::starved};

        if (want == Want::question) {
            if (const auto size = match_question(rest.substr(0, max_line))) {
                take(*size);
                after_question_ = true;
                if (taken_in_move_ > max_move) continue;
                return {Status::ready, rest.substr(0, *size)};
            }
        }

        const std::size_t end = rest.find('\n');
        std::string_view line = rest.substr(0, end);
        if (line.ends_with('\r')) line.remove_suffix(1);
        if (line.size() > max_line) return {Status::line_too_long};
        if (end == std::string_view::npos && !finished_) return {Status::starved};
        take(end == std::string_view::npos ? rest.size() : end + 1);
        if (taken_in_move_ > max_move) continue;

        line = trim(line);
        if (line.starts_with('#')) {
            if (on_remark_) on_remark_(line);
            continue;
        }
        if (want == Want::next_secret) line.remove_prefix(std::min(find_secret_label(line), line.size()));
        if (!line.empty()) return {Status::ready, line};
    }
}

}  // namespace arbitro
