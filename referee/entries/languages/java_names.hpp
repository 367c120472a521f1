#pragma once

#include <string>
#include <string_view>

namespace arbitro {

struct JavaNames {
    std::string file = "Bot";           ///< javac wants the file named after its public class.
    std::string main_class = "Bot";     ///< With its package.
    std::string guesser_class = "Bot";  ///< That of chooseGuess, with its package.
};

JavaNames java_names_in(std::string_view source);

}  // namespace arbitro
