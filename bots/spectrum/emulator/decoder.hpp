#pragma once

// libspectrum trusts the lengths and the jumps in an image, and aborts when it cannot allocate. So it runs in a child
// process with limits of its own, which sends back plain data: a hostile image can only spoil that child.

#include <cstdio>
#include <functional>
#include <string_view>

namespace arbitro::zx {

/// Runs `send` in such a child, and `receive` here on what it writes. Returns what `send` returned, or -1 if the child
/// died. Throws BadTape for an image that is empty or too large.
int decode_apart(std::string_view image, const std::function<int(std::string_view, std::FILE*)>& send,
                 const std::function<void(std::FILE*)>& receive);

}  // namespace arbitro::zx
