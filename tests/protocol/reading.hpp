#pragma once

// Drives a LineReader as a seat does. The unit tests and the fuzzer share it.

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "protocol/line_reader.hpp"

struct Reading {
    std::vector<std::string> lines;
    std::vector<std::string> remarks;
    arbitro::LineReader::Status end = arbitro::LineReader::Status::ended;

    friend bool operator==(const Reading&, const Reading&) = default;
};

/// Reads `bytes` to the end or to a limit, in one move, asking for each of `wants` in rotation. Whenever the reader
/// starves it is fed `piece_size()` more.
inline Reading read_in_pieces(std::string_view bytes, const std::vector<arbitro::LineReader::Want>& wants,
                              const std::function<std::size_t()>& piece_size) {
    using Status = arbitro::LineReader::Status;
    Reading reading;
    arbitro::LineReader reader([&](std::string_view remark) { reading.remarks.emplace_back(remark); });
    while (true) {
        const auto [status, text] = reader.next(wants[reading.lines.size() % wants.size()]);
        if (status == Status::ready) {
            reading.lines.emplace_back(text);
        } else if (status != Status::starved) {
            reading.end = status;
            return reading;
        } else if (bytes.empty()) {
            reader.finish();
        } else {
            const std::size_t size = std::min(piece_size(), bytes.size());
            reader.feed(bytes.substr(0, size));
            bytes.remove_prefix(size);
        }
    }
}

inline Reading read_at_once(std::string_view bytes,
                            const std::vector<arbitro::LineReader::Want>& wants = {arbitro::LineReader::Want::line}) {
    return read_in_pieces(bytes, wants, [&] { return bytes.size(); });
}
