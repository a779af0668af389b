#include "problem/human_languages.hpp"

#include <re2/re2.h>

#include "base/text.hpp"

namespace judge {

std::optional<std::string> human_language_code(std::string_view word) {
  constexpr std::string_view names =
      "arabic:ar armenian:hy azerbaijani:az belarusian:be bengali:bn bosnian:bs bulgarian:bg "
      "catalan:ca chinese:zh croatian:hr czech:cs danish:da dutch:nl english:en estonian:et "
      "finnish:fi french:fr georgian:ka german:de greek:el hebrew:he hindi:hi hungarian:hu "
      "icelandic:is indonesian:id italian:it italiano:it japanese:ja kazakh:kk korean:ko kyrgyz:ky "
      "latvian:lv lithuanian:lt macedonian:mk mongolian:mn norwegian:no persian:fa polish:pl "
      "portuguese:pt romanian:ro russian:ru serbian:sr slovak:sk slovene:sl slovenian:sl "
      "spanish:es swedish:sv tajik:tg thai:th turkish:tr turkmen:tk ukrainian:uk uzbek:uz "
      "vietnamese:vi";
  for (const std::string_view entry : split(names, ' ')) {
    if (entry.starts_with(lowercase(word) + ':')) return std::string(entry.substr(word.size() + 1));
  }
  if (!RE2::FullMatch(std::string(word), "[a-z]{2}([-_][A-Z]{2})?")) return std::nullopt;
  return replace_all(word, "_", "-");
}

}  // namespace judge
