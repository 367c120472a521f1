#pragma once

// The students in a platform's download.

#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace arbitro {

struct HandedIn {
    Path path;
    /// As its author called it. Empty for a folder that stands for all the student's files.
    std::string name;
};

struct Student {
    std::string name;  ///< No other student has it.
    std::string id;
    bool late = false;
    std::vector<HandedIn> files;  ///< Of the last attempt. There may be none.
    std::vector<std::string> remarks;
};

/// The name, or "NAME (2)" and so on if it is taken, which it then is. Names are public and ids are not, so no id will
/// do.
std::string name_apart(const std::string& name, std::set<std::string>& taken);

/// Takes out of `paths` all that a platform has named, and gathers it by student, in the order of their names.
std::vector<Student> take_students(std::vector<Path>& paths);

}  // namespace arbitro
