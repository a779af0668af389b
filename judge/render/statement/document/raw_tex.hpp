// The commands that pandoc passes on as they were written, since it does not know them.
#pragma once

#include <string>
#include <string_view>

namespace judge {

struct RawTex {
  enum class Kind {
    /// It concerns only paper.
    layout,
    space,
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

/// The class for one of TeX's colours; empty if it is none of the few that a page has.
std::string colour_class(std::string_view name);

}  // namespace judge
