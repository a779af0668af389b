// md4c knows no footnotes, so their definitions are taken out of the text before it is parsed.
#pragma once

#include <map>
#include <string>

#include "render/statement/statement.hpp"

namespace judge {

struct FootnotedText {
  SourceText body;
  /// By label: "1" for [^1].
  std::map<std::string, SourceText> notes;
};

FootnotedText split_off_footnotes(const SourceText& markdown);

}  // namespace judge
