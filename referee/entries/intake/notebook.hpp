#pragma once

#include <string>

#include "base/files.hpp"

namespace arbitro {

bool is_notebook(const Path& file);

/// The code cells of a Jupyter notebook, as one Python file. Throws BuildFailure.
std::string script_of_notebook(const Path& file);

}  // namespace arbitro
