#pragma once

#include <unistd.h>

#include <array>
#include <string>
#include <string_view>

/// Calls `answer(line, out)` for each line of standard input, with one read and at most one write for each batch.
template <typename Answer>
int answer_lines(std::string out, Answer answer) {
    std::string pending;
    std::array<char, 4096> block;
    while (out.empty() || ::write(1, out.data(), out.size()) > 0) {
        out.clear();
        const ssize_t count = ::read(0, block.data(), block.size());
        if (count <= 0) break;
        pending.append(block.data(), count);
        std::size_t start = 0;
        for (std::size_t end = 0; (end = pending.find('\n', start)) != std::string::npos; start = end + 1) {
            answer(std::string_view(pending).substr(start, end - start), out);
        }
        pending.erase(0, start);
    }
    return 0;
}
