#include "referee/entries/build.hpp"

namespace arbitro {

void build_entries(std::vector<Entry>&, const Path&, const Path&, SandboxMode, const std::vector<Path>&, int) {}

}  // namespace arbitro
