// Holds the values and arrays of an input to their fields.
#pragma once

#include <unordered_set>

#include "shapes/embedded/graph_check.hpp"
#include "shapes/embedded/layout.hpp"
#include "shapes/embedded/scanner.hpp"

namespace judge::shape {

/// An input taken apart. A list of steps has a part for each; a line, for each field; an array,
/// for each element; a repeat, for each round; a graph, for each edge, whose parts are its two
/// ends and then its fields; `either`, the rest of its line.
struct Piece {
  /// A value, a string's length, the width of a grid or matrix, or the number of nodes, rounds or
  /// the branch.
  Int number = 0;
  /// A string, or a grid's cells.
  std::string text;
  std::vector<Piece> parts;
};

inline Piece* part_of(Piece* piece) { return piece ? &piece->parts.emplace_back() : nullptr; }

/// Whether a field has been seen at its bounds.
struct Reached {
  bool low = false;
  bool high = false;
};

/// Each function takes what it reads apart into `piece`, unless that is null.
class ValueReader {
 public:
  ValueReader(const Shape& shape, Scanner& in)
      : values(shape.fields.size()),
        reached(shape.fields.size()),
        shape_(shape),
        in_(in),
        keeps_string_(shape.fields.size()) {
    for (const Field& field : shape.fields) alphabets_.emplace_back(characters_of(field));
  }

  Values values;
  /// By slot.
  std::vector<Reached> reached;

  void keep_string(int slot) { keeps_string_[slot] = true; }

  Int count(const Expr& expr) const {
    const Int value = saturate(evaluate(expr, values));
    if (value < 0) in_.fail("this makes a count of " + std::to_string(value));
    return value;
  }

  void read(int slot, Piece* piece) {
    const Field& field = shape_.fields[slot];
    if (field.array) return array(slot, piece);
    value(slot, bounds_of(field, values), piece);
  }

  void admit(int slot, Int number, Bounds bounds) {
    if (number > bounds.low && number < bounds.high) return;
    if (!bounds.has(number)) out_of_bounds(slot, number, bounds);
    reached[slot].low |= number == bounds.low;
    reached[slot].high |= number == bounds.high;
  }

 private:
  Int value(int slot, Bounds bounds, Piece* piece) {
    const Field& field = shape_.fields[slot];
    const Int number = field.type == Type::string ? string(slot, piece)
                       : field.type == Type::word ? word(slot)
                                                  : in_.number(field);
    admit(slot, number, bounds);
    if (piece) piece->number = number;
    return values.numbers[slot] = number;
  }

  [[noreturn]] void out_of_bounds(int slot, Int number, Bounds bounds) const {
    const Field& field = shape_.fields[slot];
    const bool below = number < bounds.low;
    const std::string& written = below ? field.low_text : field.high_text;
    const std::string limit = number_text(field, below ? bounds.low : bounds.high);
    in_.fail((field.type == Type::string ? "the length of " : "") + field.name + " is " +
                 number_text(field, number) + ", but must be at " + (below ? "least " : "most ") +
                 (written == limit ? limit : written + " = " + limit),
             field.line);
  }

  Int string(int slot, Piece* piece) {
    const Field& field = shape_.fields[slot];
    std::string& kept = values.strings[slot];
    kept.clear();
    CharacterTally tally(field.characters);
    const Int length = in_.run(alphabets_[slot], INT64_MAX, [&](std::string_view text) {
      if (piece) piece->text += text;
      if (keeps_string_[slot] || field.balanced) kept += text;
      tally.add(text);
    });
    if (!field.is_formatted && !in_.next_word().empty()) {
      in_.unexpected("one of \"" + all_of(field.characters) + "\" in " + field.name);
    }
    if (const std::string fault = tally.fault(values); !fault.empty()) in_.fail(field.name + fault);
    if (field.balanced && !is_balanced(kept)) {
      in_.fail("the brackets of " + field.name + " are not balanced");
    }
    return length;
  }

  Int word(int slot) {
    const Field& field = shape_.fields[slot];
    const std::vector<std::string>& words = field.words;
    const auto found = std::find(words.begin(), words.end(), in_.next_run(alphabets_[slot]));
    if (found == words.end() || is_barred(field, found - words.begin())) {
      std::string list;
      for (std::size_t i = 0; i < words.size(); ++i) {
        if (!is_barred(field, static_cast<Int>(i))) list += (list.empty() ? "" : " or ") + words[i];
      }
      in_.unexpected(list + (field.barred.empty() ? "" : " in this group"));
    }
    in_.skip(found->size());
    return found - words.begin();
  }

  void array(int slot, Piece* piece) {
    const Field& field = shape_.fields[slot];
    const Array& array = *field.array;
    const Int length = count(array.length);
    const ArrayLayout layout(array, values);
    Bounds bounds = bounds_of(field, values);
    std::vector<Int>& kept = values.arrays[slot];
    kept.clear();
    Sequence sequence(*this, slot, length);
    std::optional<GraphCheck> tree;
    if (array.tree) tree.emplace(*array.tree, values);
    Wide sum = 0;
    for (Int i = 0; i < length; ++i) {
      if (array.index) {
        values.numbers[*array.index] = i + 1;
        bounds = bounds_of(field, values);
      }
      if (i > 0) {
        if (in_.at_line_end() && layout.before(i) != '\n')
          too_short(field, i, layout.columns() > 0 ? layout.columns() : length);
        in_.literal(layout.before(i));
      }
      const Int number = array.diagonal && layout.mirror_of(i) == i
                             ? on_diagonal(field, part_of(piece))
                             : value(slot, bounds, part_of(piece));
      sum += number;
      if (array.order != Order::any || array.distinct) sequence.add(number, i);
      if (array.is_indexed || array.symmetric) kept.push_back(number);
      if (array.symmetric && layout.mirror_of(i) < i && number != kept[layout.mirror_of(i)]) {
        in_.fail(field.name + " must be symmetric, but has " +
                 number_text(field, kept[layout.mirror_of(i)]) + " across the diagonal from this");
      }
      if (!tree) continue;
      const Edge edge(static_cast<int>(number - array.tree->first), static_cast<int>(i + 1));
      if (const char* const fault = tree->add(edge)) in_.fail(fault);
    }
    if (array.sum) values.numbers[*array.sum] = saturate(sum);
    if (piece) piece->number = layout.columns();
  }

  [[noreturn]] void too_short(const Field& field, Int read, Int per_line) {
    in_.mark();
    in_.fail(field.name + " must have " + std::to_string(per_line) +
             " values on this line, but has " + std::to_string(read % per_line));
  }

  Int on_diagonal(const Field& field, Piece* piece) {
    const Int number = in_.number(field);
    const Int wanted = saturate(evaluate(*field.array->diagonal, values));
    if (number != wanted) {
      in_.fail(field.name + " must have " + number_text(field, wanted) + " on its diagonal");
    }
    if (piece) piece->number = number;
    return number;
  }

  /// Checks that an array's elements are in order, or distinct.
  class Sequence {
   public:
    Sequence(ValueReader& reader, int slot, Int length)
        : field_(reader.shape_.fields[slot]),
          array_(*field_.array),
          in_(reader.in_),
          text_(reader.values.strings[slot]),
          length_(length),
          numbers_(length) {
      if (array_.order != Order::any || array_.distinct) reader.keep_string(slot);
    }

    void add(Int number, Int place) {
      if (field_.type == Type::string) {
        if (place > 0 && !may_follow(array_.order, previous_text_, text_)) {
          out_of_order(text_.substr(0, 20), previous_text_.substr(0, 20));
        }
        if (array_.distinct && !texts_.insert(text_).second) {
          repeated(text_.substr(0, 20), in_.marked());
        }
        previous_text_ = text_;
      } else if (array_.order == Order::any) {
        add_unordered(number, place + 1 == length_);
      } else if (place > 0 && !may_follow(array_.order, previous_, number)) {
        out_of_order(text_of(number), text_of(previous_));
      } else if (place > 0 && array_.distinct && number == previous_) {
        repeated(text_of(number), in_.marked());
      }
      previous_ = number;
    }

   private:
    std::string text_of(Int number) const {
      return field_.type == Type::word ? field_.words[number] : number_text(field_, number);
    }

    void add_unordered(Int number, bool is_last) {
      numbers_.announce(number);
      unchecked_.emplace_back(number, in_.marked());
      if (unchecked_.size() < NumberSet::announcements && !is_last) return;
      for (const auto& [element, place] : unchecked_) {
        if (!numbers_.insert(element)) repeated(text_of(element), place);
      }
      unchecked_.clear();
    }

    [[noreturn]] void out_of_order(const std::string& later, const std::string& earlier) const {
      in_.fail(field_.name + " must be " +
               (array_.order == Order::constant ? "constant" : "sorted") + ", but " + later +
               " follows " + earlier);
    }

    [[noreturn]] void repeated(const std::string& text, Place place) const {
      place.fail(field_.name + " must be distinct, but repeats " + text);
    }

    const Field& field_;
    const Array& array_;
    Scanner& in_;
    const std::string& text_;
    Int length_;
    Int previous_ = 0;
    std::string previous_text_;
    NumberSet numbers_;
    std::vector<std::pair<Int, Place>> unchecked_;
    std::unordered_set<std::string> texts_;
  };

  const Shape& shape_;
  Scanner& in_;
  std::vector<bool> keeps_string_;
  std::vector<CharacterSet> alphabets_;
};

}  // namespace judge::shape
