// A value of any language, as a tree. Drivers write it, and the model's record keeps it, as
//
//   node = letter size ":" text node* ";"
//
// where the letter is the Kind and `size` counts the bytes of `text`, as in "l0:i1:7;s2:hi;;".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace judge::calls {

struct Value {
  enum class Kind : char {
    /// What a void function gives.
    nothing = 'v',
    null = 'n',
    /// The text is 1 or 0.
    boolean = 'b',
    /// In decimal digits, of any length.
    integer = 'i',
    real = 'r',
    single = 'f',
    /// A decimal or a fraction that is not whole. Its one item is how the language shows it.
    exact = 'x',
    string = 's',
    character = 'c',
    bytes = 'y',
    /// "Color.RED".
    constant = 'k',
    /// The text of these three is "tuple", or else means nothing. A listing is a list in YAML or a
    /// map's view, whose order counts only against a sequence.
    sequence = 'l',
    set = 'e',
    listing = 'a',
    /// Its items are entries, each of which has a key and a value.
    map = 'm',
    entry = 'p',
    /// The text is its type's name. Its items are an entry for each public part, a string for each
    /// way in which it describes itself, a sequence if it can be iterated, and an opaque value if
    /// it has private parts.
    object = 'o',
    /// The text says what it is.
    opaque = 'u',
    too_large = '!',
    /// One of the values around it. The text says how many levels up.
    cycle = '^',
  };

  Kind kind = Kind::nothing;
  std::string text;
  std::vector<Value> items;

  bool is_number() const;
  bool is_text() const { return kind == Kind::string || kind == Kind::character; }
  bool is_collection() const;
  /// The nearest double, for a number.
  double number() const;

  bool operator==(const Value&) const = default;
};

/// No driver writes more.
constexpr Bytes most_value_bytes = mib(48);

/// The nodes at the start of `text`, up to the first that is malformed or beyond the drivers'
/// bounds. Sets and maps are sorted. Capital letters are let through, for ending.hpp.
std::vector<Value> read_values(std::string_view text);
std::string as_nodes(const Value& value);

/// An order in which values that pass for each other are neighbours, as far as possible.
bool comes_before(const Value& one, const Value& other);

/// From the YAML of `returns`. Throws Error if that is malformed.
Value stated_value(std::string_view yaml);

/// Whether the text has a memory address in it, as that of an object with no description has.
bool shows_address(std::string_view text);

}  // namespace judge::calls
