#pragma once

#include <string>

namespace judge {

/// Makes an ordinary function, with `prefix` before its name, of each main function in the text of
/// a C or C++ file. It behaves as it did, and draws no new warning. Lines keep their numbers.
void set_main_aside(std::string& text, const std::string& prefix);

/// The text as its author wrote it, if the prefix was like "unused1_".
std::string with_main_restored(std::string text);

}  // namespace judge
