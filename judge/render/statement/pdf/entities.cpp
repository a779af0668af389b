#include "render/statement/pdf/entities.hpp"

#include <md4c-html.h>

#include "base/text.hpp"

namespace judge {

// md4c has the table of names, but shows it only by making HTML.
std::string decoded_entity(std::string_view entity) {
  std::string html;
  const auto append = [](const MD_CHAR* text, MD_SIZE size, void* to) {
    static_cast<std::string*>(to)->append(text, size);
  };
  md_html(entity.data(), static_cast<MD_SIZE>(entity.size()), append, &html, 0, 0);
  for (const auto& [markup, text] : {std::pair{"<p>", ""},
                                     {"</p>\n", ""},
                                     {"&lt;", "<"},
                                     {"&gt;", ">"},
                                     {"&quot;", "\""},
                                     {"&#x27;", "'"},
                                     {"&amp;", "&"}}) {
    html = replace_all(html, markup, text);
  }
  return html;
}

}  // namespace judge
