// What there is to show of a failure, in order and with its headings, for pages and plain text.
#pragma once

#include <vector>

#include "judging/result.hpp"

namespace judge {

struct EvidenceParts {
  /// Each of these has the page's width, and no line numbers. Here and below, the name is a
  /// heading.
  std::vector<NamedExcerpt> opening;
  /// Rows of texts that stand side by side.
  std::vector<std::vector<NamedExcerpt>> rows;
  std::vector<NamedExcerpt> closing;
};

/// Of an assignment's test, only what is not empty or was compared.
EvidenceParts parts_of(const Evidence& evidence);

}  // namespace judge
