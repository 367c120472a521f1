#include "referee/author/evaluate/tree_file.hpp"

#include <fmt/core.h>

namespace arbitro {
namespace {

void write_tree_node(OutputFile& file, const Variant& variant, const solver::Tree& node, int depth) {
    file.write(fmt::format(R"({{"guess": "{}", "codes": {}, "may_hit": {}, "next": {{)",
                           variant.spelled(node.guess).view(), node.codes, node.may_hit));
    const char* comma = "";
    for (const solver::Tree& child : node.after) {
        file.write(fmt::format("{}\n{:{}}\"{}\": ", comma, "", depth, child.clue.text()));
        write_tree_node(file, variant, child, depth + 1);
        comma = ",";
    }
    file.write("}}");
}

}  // namespace

void write_tree(OutputFile& file, const Variant& variant, std::string_view strategy, const solver::Tree& tree) {
    file.write(fmt::format(
        R"({{"schema_version": 1, "strategy": "{}", "length": {}, "digits": "{}", "repeats": {}, "total_guesses": {},)"
        "\n \"tree\": ",
        strategy, variant.length(), variant.digits(), variant.repeats(), tree.counts().total()));
    write_tree_node(file, variant, tree, 2);
    file.write("}\n");
    file.put_in_place();
}

}  // namespace arbitro
