// HTML from Mustache templates. A template holds all the markup; a view holds raw text, which
// {{name}} makes printable and escapes. Nothing in a view is ever parsed as a template.
//
// {{{name}}} escapes nothing, and is for the style sheets, scripts and JSON of page.cpp, and for
// what html_of() has written.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "render/json.hpp"

namespace judge {

/// As {{name}} writes it.
std::string html_escaped(std::string_view text);

/// Templates by the name with which {{>name}} includes them, less their last newline.
using Partials = std::map<std::string_view, std::string_view>;

/// Parsed once, so keep it in a static. Several threads may render it at a time.
class HtmlTemplate {
 public:
  /// Throws std::logic_error if `source` is malformed or includes an unknown partial.
  explicit HtmlTemplate(std::string_view source, const Partials& partials = {});
  HtmlTemplate(const HtmlTemplate&) = delete;
  HtmlTemplate& operator=(const HtmlTemplate&) = delete;
  ~HtmlTemplate();

  /// A section is skipped for null, false, "" and []. Throws std::logic_error for a name that
  /// `view` lacks.
  std::string render(const Json& view) const;

 private:
  struct Parsed;
  std::unique_ptr<Parsed> parsed_;
};

}  // namespace judge
