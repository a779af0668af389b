#include "base/unicode.hpp"

#include <iconv.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <boost/locale/utf.hpp>
#include <clocale>
#include <cstdint>
#include <cwchar>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"

namespace judge {
namespace {

bool is_ascii(std::string_view bytes) {
  return std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; });
}

std::string in_form_c(const icu::UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* form = icu::Normalizer2::getNFCInstance(status);
  std::string result;
  if (U_SUCCESS(status)) form->normalize(text, status).toUTF8String(result);
  if (U_FAILURE(status)) throw Error("cannot normalise a name: {}", u_errorName(status));
  return result;
}

std::string encoded_as(std::string_view text, const char* encoding) {
  std::string bytes(2 * text.size(), '\0');
  const std::int32_t size = icu::UnicodeString::fromUTF8(text).extract(
      0, INT32_MAX, bytes.data(), static_cast<std::uint32_t>(bytes.size()), encoding);
  bytes.resize(size);
  return bytes;
}

// Moves `at` past one character.
std::size_t columns_of_next(const char*& at, const char* end) {
  const std::uint32_t code = boost::locale::utf::utf_traits<char>::decode(at, end);
  if (code < 0x80) return 1;
  static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t usual = uselocale(unicode);
  const int width = wcwidth(static_cast<wchar_t>(code));
  uselocale(usual);
  return width < 0 ? 1 : width;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  return is_ascii(bytes) ||
         boost::locale::conv::utf_to_utf<char>(bytes.begin(), bytes.end()) == bytes;
}

std::string to_utf8(std::string_view bytes, const char* encoding) {
  constexpr std::string_view replacement = "\xef\xbf\xbd";
  iconv_t converter = iconv_open("UTF-8", encoding);
  checked(reinterpret_cast<std::intptr_t>(converter), "convert text from", encoding);
  std::string input(bytes);
  std::string text(replacement.size() * input.size(), '\0');
  char* from = input.data();
  char* to = text.data();
  std::size_t left = input.size();
  std::size_t room = text.size();
  while (left > 0 && iconv(converter, &from, &left, &to, &room) == static_cast<std::size_t>(-1)) {
    to = std::ranges::copy(replacement, to).out;
    room -= replacement.size();
    ++from;
    --left;
  }
  iconv_close(converter);
  text.resize(text.size() - room);
  return text;
}

std::string without_byte_order_mark(std::string_view bytes) {
  if (is_utf16(bytes)) return to_utf8(bytes, "UTF-16");
  if (bytes.starts_with(byte_order_mark)) bytes.remove_prefix(byte_order_mark.size());
  return std::string(bytes);
}

std::string as_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return std::string(bytes);
  // A file may have been edited on several machines, so each word is taken by itself.
  std::string text;
  for (const std::string_view word : split(bytes, ' ')) {
    text += is_utf8(word) ? std::string(word) : to_utf8(word, "WINDOWS-1252");
    text += ' ';
  }
  text.pop_back();
  return text;
}

std::string as_windows_1252(std::string_view text) {
  const std::string bytes = encoded_as(text, "windows-1252");
  return as_utf8(bytes) == text ? bytes : std::string(text);
}

std::string as_utf16(std::string_view text, bool is_big_endian) {
  return encoded_as(std::string(byte_order_mark).append(text),
                    is_big_endian ? "UTF-16BE" : "UTF-16LE");
}

std::string composed(std::string_view name) {
  if (is_ascii(name) || !is_utf8(name)) return std::string(name);
  return in_form_c(icu::UnicodeString::fromUTF8(name));
}

std::string case_folded(std::string_view name) {
  if (is_ascii(name)) return lowercase(name);
  return in_form_c(icu::UnicodeString::fromUTF8(as_utf8(name)).foldCase());
}

std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  for (const char* at = text.begin(); at != text.end();) columns += columns_of_next(at, text.end());
  return columns;
}

std::size_t bytes_within(std::string_view text, std::size_t columns) {
  std::size_t used = 0;
  for (const char* at = text.begin(); at != text.end();) {
    const char* start = at;
    used += columns_of_next(at, text.end());
    if (used > columns) return start - text.begin();
  }
  return text.size();
}

}  // namespace judge
