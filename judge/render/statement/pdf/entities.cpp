#include "render/statement/pdf/entities.hpp"

#include <re2/re2.h>

#include <boost/locale/encoding_utf.hpp>
#include <map>

#include "base/unicode.hpp"

namespace judge {

std::string decoded_entity(std::string_view entity) {
  using Names = std::map<std::string, std::string>;
  static const Names signs{
      {"amp", "&"},       {"lt", "<"},        {"gt", ">"},          {"quot", "\""},
      {"apos", "'"},      {"vert", "|"},      {"dollar", "$"},      {"nbsp", "\u00A0"},
      {"ensp", "\u2002"}, {"emsp", "\u2003"}, {"ndash", "–"},       {"mdash", "—"},
      {"hellip", "…"},    {"shy", "\u00AD"},  {"thinsp", "\u2009"}, {"lsquo", "‘"},
      {"rsquo", "’"},     {"ldquo", "“"},     {"rdquo", "”"},       {"laquo", "«"},
      {"raquo", "»"},     {"le", "≤"},        {"leq", "≤"},         {"ge", "≥"},
      {"geq", "≥"},       {"ne", "≠"},        {"times", "×"},       {"divide", "÷"},
      {"minus", "−"},     {"plusmn", "±"},    {"middot", "·"},      {"deg", "°"},
      {"infin", "∞"},     {"pi", "π"},        {"sup2", "²"},        {"sup3", "³"},
      {"frac12", "½"},    {"larr", "←"},      {"rarr", "→"},        {"uarr", "↑"},
      {"darr", "↓"},      {"copy", "©"},      {"reg", "®"},         {"trade", "™"},
      {"euro", "€"},      {"pound", "£"},     {"sect", "§"},        {"bull", "•"},
      {"szlig", "ß"},     {"oslash", "ø"}};
  static const Names accents{{"grave", "\u0300"}, {"acute", "\u0301"}, {"circ", "\u0302"},
                             {"tilde", "\u0303"}, {"uml", "\u0308"},   {"ring", "\u030A"},
                             {"cedil", "\u0327"}};
  if (unsigned code = 0; RE2::FullMatch(entity, R"(&#(\d+);)", &code) ||
                         RE2::FullMatch(entity, R"(&#[xX](\w+);)", RE2::Hex(&code))) {
    return boost::locale::conv::utf_to_utf<char>(std::u32string(1, code));
  }
  const std::string name(entity.substr(1, entity.size() - 2));
  if (signs.contains(name)) return signs.at(name);
  const auto accent = accents.find(name.substr(1));
  return accent == accents.end() ? std::string(entity) : composed(name[0] + accent->second);
}

}  // namespace judge
