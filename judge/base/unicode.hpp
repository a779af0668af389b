// Text and names that come from other people's machines.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace judge {

bool is_utf8(std::string_view bytes);

/// `encoding` is a name that iconv knows. Bytes that mean nothing in it become U+FFFD.
std::string to_utf8(std::string_view bytes, const char* encoding);

/// Without its byte-order mark, and turned from UTF-16 into UTF-8 if the mark says so.
std::string without_byte_order_mark(std::string_view bytes);

/// UTF-8 stays as it is, and anything else is read as Windows-1252.
std::string as_utf8(std::string_view bytes);

/// The reverse, for adding to such a file. Text that the code page cannot hold stays UTF-8.
std::string as_windows_1252(std::string_view text);

/// With a byte-order mark.
std::string as_utf16(std::string_view text, bool is_big_endian);

/// In Unicode's form C, as a keyboard types it; a Mac stores the "ü" of a file's name as two
/// characters. What is not UTF-8 stays as it is.
std::string composed(std::string_view name);

/// Composed, and in one letter case, for comparing names in any script.
std::string case_folded(std::string_view name);

/// The columns that printable text takes in a terminal or a typewriter font.
std::size_t columns_of(std::string_view text);

/// The size of the longest start of such text that takes at most `columns`.
std::size_t bytes_within(std::string_view text, std::size_t columns);

}  // namespace judge
