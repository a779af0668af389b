// Characters beyond Latin-1, which pdfTeX can take from the machine's TrueType fonts: Liberation,
// which matches the class's own, then DejaVu for symbols and Droid for ideographs.
#pragma once

#include <string>

#include "render/statement/pdf/tex_live.hpp"

namespace judge {

/// Gives `job` the fonts that the characters in its TeX files call for, as far as they are
/// installed. Returns the lines of preamble that put them to use.
std::string provide_letters(Engine& engine, TexJob& job);

/// What to do about a character that no installed font has.
std::string remedy_for_letter(int code);

}  // namespace judge
