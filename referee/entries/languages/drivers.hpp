#pragma once

// A function as a bot.

#include <optional>
#include <string>
#include <vector>

#include "referee/entries/entry.hpp"

namespace arbitro {

/// A file of bots/drivers/, which calls choose_guess: for the referee, or as a student's tester.
struct Driver {
    std::string_view language;
    std::string_view tester;    ///< Its name in a hand-out.
    std::string_view skeleton;  ///< The name of the student's file there.
    std::string_view function;
    std::string_view name_in_copy;
    std::string_view trial;  ///< What a student types.

    std::string_view text() const;
};

const std::vector<Driver>& all_drivers();
/// Throws InputError.
const Driver& driver_named(const std::string& language);

/// choose_guess, in any language's spelling.
bool is_function_name(std::string_view name);
/// Whether source is one of the testers, which students hand in with their work.
bool is_tester(std::string_view source);
/// Whether source speaks to the referee, itself or through the SDK.
bool holds_dialogue(std::string_view source);

struct Definition {
    std::string name;
    int line = 0;
    bool is_nested = false;  ///< In Python: no driver can reach it.
};

/// The functions that a file seems to define, in a language that has a driver.
std::vector<Definition> definitions_in(const Path& file, std::string_view source);
std::optional<Definition> function_in(const Path& file, std::string_view source);

/// Puts some words where a recipe has one, also within a shell's line. Within any other word, only the first goes.
void put_words(std::vector<std::string>& words, const std::string& old, const std::vector<std::string>& fresh);

/// Turns the entry for a lone source file into one that a driver speaks for. `files` stand in for its file_name: first
/// that of the function, and then any to build with it.
void drive(Entry& entry, std::string_view source, const std::vector<std::string>& files);

}  // namespace arbitro
