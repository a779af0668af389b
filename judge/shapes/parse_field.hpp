// The values of a shape: numbers, strings, words and arrays of them.
#pragma once

#include "shapes/expression.hpp"

namespace judge::shape {

/// Adds fields to a shape, and keeps track of which names are in reach.
class FieldParser {
 public:
  explicit FieldParser(std::vector<Field>& fields) : scope{fields, {}}, fields_(fields) {}

  Scope scope;

  /// Each of these returns the new field's slot.
  int add(Field field, const Yaml& at);
  int add_named(const Yaml& name, const Yaml& description);
  /// A name for the numbers 1 to `count`, if `name` is not null.
  std::optional<int> add_index(const Yaml& name, const Expr& count);

  void read_bounds(Field& field, const Yaml& node) const;
  /// The expression at `key`, which must be there.
  Expr count(const Yaml& map, std::string_view key) const;

 private:
  int declare(Field field, const Yaml& name);
  Field single(const Yaml& node) const;
  Field array(const Yaml& node);

  std::vector<Field>& fields_;
};

const Yaml& required(const Yaml& map, std::string_view key);
/// False if the key is not there.
bool flag(const Yaml& map, std::string_view key);
/// The characters of "a-z_", each once and in the order written.
std::string parse_alphabet(const Yaml& node);
Field word_field(const std::vector<std::string>& words, const Yaml& at);
/// Fails unless the text is short, not empty and all of printable ASCII.
void check_literal(const std::string& text, const Yaml& at);

}  // namespace judge::shape
