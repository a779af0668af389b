// Turns CommonMark with tables and $ maths into TeX that any class for statements can typeset.
#pragma once

#include <md4c.h>

#include <string>
#include <string_view>

namespace judge {

inline std::string_view text_of(const MD_ATTRIBUTE& attribute) {
  return {attribute.text, attribute.size};
}

class TexWriter {
 public:
  std::string tex;

  virtual ~TexWriter() = default;
  /// `more_flags` are md4c's.
  void read(std::string_view markdown, unsigned more_flags);

 protected:
  virtual void block(MD_BLOCKTYPE type, const void* detail, bool opens);
  virtual void span(MD_SPANTYPE type, const void* detail, bool opens);
  virtual void text(MD_TEXTTYPE type, std::string_view text);

  /// What the parser reads, and so what most pieces of text point into.
  std::string_view markdown() const { return markdown_; }

 private:
  template <auto member, bool opens, typename Type>
  static int pass_on(Type type, void* detail, void* writer) {
    (static_cast<TexWriter*>(writer)->*member)(type, detail, opens);
    return 0;
  }

  std::string markdown_;
  bool is_verbatim_ = false;
  bool is_image_ = false;
  bool starts_row_ = false;
};

/// The body of a problem.tex for other tools: the legacy format and BAPCtools take no Markdown.
std::string tex_of_statement(std::string_view title, std::string_view markdown);

}  // namespace judge
