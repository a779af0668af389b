// The commands that pandoc passes on as they were written, since it does not know them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "render/statement/source/tex_tokens.hpp"

namespace judge {

struct RawTex {
  enum class Kind {
    /// It concerns only paper.
    layout,
    space,
    line_break,
    /// Gives the class `value` to the rest of its group.
    declaration,
    label,
    reference,
    unknown,
  };

  Kind kind = Kind::unknown;
  /// For an unknown one, how it begins: "\foo" or "\begin{foo}".
  std::string value;
};

RawTex classify_raw_tex(std::string_view tex);

/// How many arguments it takes, if it is one of those that text often follows.
std::optional<int> arguments_of_raw_tex(const TexToken& command);

/// The class for one of TeX's colours; empty if it is none of the few that a page has.
std::string colour_class(std::string_view name);

}  // namespace judge
