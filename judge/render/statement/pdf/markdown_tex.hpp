#pragma once

#include "render/statement/statement.hpp"

namespace judge {

/// TeX for our class, from the same tree as the page. Its lines know the place of the last formula
/// or picture, since nothing else can be wrong TeX. Throws StatementMistake.
SourceText tex_of_markdown(const Statement& statement);

}  // namespace judge
