#include "render/statement/document/footnotes.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "render/statement/source/source.hpp"

namespace judge {

FootnotedText split_off_footnotes(const SourceText& markdown) {
  static const RE2 definition(R"( {0,3}\[\^([^\]\s]+)\]:\s*(.*))");
  FootnotedText parts;
  CodeFences fences;
  SourceText* note = nullptr;
  bool follows_blank = false;
  std::size_t number = 0;
  for (const std::string_view view : split(markdown.text, '\n')) {
    const std::string line(view);
    const SourceLine where = markdown.place_of_line(++number);
    const bool is_prose = fences.take(line) == CodeFences::Line::prose;
    const bool is_blank = trim(line).empty();
    const std::size_t indent = line.starts_with("    ") ? 4 : line.starts_with('\t') ? 1 : 0;
    std::string label;
    std::string text;
    if (is_prose && RE2::FullMatch(line, definition, &label, &text)) {
      note = &parts.notes[label];
      parts.body.append("\n", where);
    } else if (note && (is_blank || indent > 0 || (!follows_blank && !line.starts_with('#')))) {
      text = line.substr(indent);
    } else {
      note = nullptr;
      text = line;
    }
    (note ? *note : parts.body).append(text + '\n', where);
    follows_blank = is_blank;
  }
  return parts;
}

}  // namespace judge
