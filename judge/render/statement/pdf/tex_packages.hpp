// A statement cannot load packages, so other tools load many beforehand. We load each only if the
// text seems to use it, which is quicker and needs less of TeX Live.
#pragma once

#include <string>
#include <string_view>

namespace judge {

struct TexPackages {
  /// Lines of preamble that are worth compiling, and then the rest.
  std::string slow;
  std::string quick;
};

TexPackages packages_for(std::string_view tex);

/// The Debian package that has a file of TeX Live, such as "tikz.sty"; empty if we do not know.
std::string_view debian_package_of(std::string_view file);

}  // namespace judge
