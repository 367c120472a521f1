#include "brackets/format.hpp"

#include "brackets/contest.hpp"
#include "protocol/errors.hpp"

namespace arbitro {

std::unique_ptr<Format> make_format(const Setup& setup) {
    if (setup.format != FormatKind::contest) throw InputError("only the contest format can be played");
    return make_contest(setup);
}

}  // namespace arbitro
