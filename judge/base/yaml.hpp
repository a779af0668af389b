// YAML as a plain tree in which every node knows its file and line.
//
// Loading enforces the limits on size, depth and node count, with aliases counted as expanded.
// Merge keys (<<) are applied and a repeated key is an error. Every accessor that meets the wrong
// kind of node throws an Error that begins "file:line: ".
#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"

namespace judge {

class Yaml {
 public:
  static constexpr Bytes size_limit = mib(16);
  static constexpr std::size_t node_limit = 1'000'000;
  static constexpr int depth_limit = 64;

  struct Entry;

  static Yaml load(const fs::path& file);
  /// `name` stands for the file in messages.
  static Yaml parse(std::string_view text, const std::string& name);

  /// True for `~`, for nothing after a key, and for a key that is not there.
  bool is_null() const { return kind_ == Kind::null; }
  bool is_scalar() const { return kind_ == Kind::scalar; }
  bool is_list() const { return kind_ == Kind::list; }
  bool is_map() const { return kind_ == Kind::map; }
  /// Whether a scalar is in quotes or a block, and so is a text even if it looks like a number.
  bool is_quoted() const { return quoted_; }
  explicit operator bool() const { return !is_null(); }

  /// A scalar exactly as written: `007` stays "007".
  const std::string& text() const;
  double number() const;
  long long integer() const;
  bool boolean() const;
  /// A list of scalars; one scalar counts as a list of one, and null as none.
  std::vector<std::string> texts() const;
  /// In the file's order. Null counts as an empty list or map.
  const std::vector<Yaml>& items() const;
  const std::vector<Entry>& entries() const;
  /// The same as items(), but one scalar counts as a list of one.
  std::span<const Yaml> as_list() const;
  bool has(std::string_view key) const;
  /// The value at `key`, or a null node.
  const Yaml& operator[](std::string_view key) const;

  /// One message, with file, line and "did you mean", for each key that is not in `known`.
  std::vector<std::string> unknown_keys(std::span<const std::string_view> known) const;
  /// Throws the first of those messages.
  void allow_only(std::initializer_list<std::string_view> known) const;

  /// Counted from 1.
  int line() const { return line_; }
  int column() const { return column_; }
  /// "file:line".
  std::string where() const;
  [[noreturn]] void fail(std::string_view message) const;

  /// YAML text that reads back as the same tree; scalars that were quoted stay quoted.
  std::string dump() const;

 private:
  enum class Kind { null, scalar, list, map };
  class Builder;

  Kind kind_ = Kind::null;
  bool quoted_ = false;
  int line_ = 1;
  int column_ = 1;
  std::shared_ptr<const std::string> file_;
  std::string text_;
  std::vector<Yaml> items_;
  std::vector<Entry> entries_;
};

struct Yaml::Entry {
  Yaml key;
  Yaml value;
};

}  // namespace judge
