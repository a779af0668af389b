#pragma once

#include "render/statement/statement.hpp"

namespace judge {

/// TeX for our own class. Each line of the result knows the line that it came from.
SourceText tex_of_markdown(const SourceText& markdown);

}  // namespace judge
