#include "judging/assignment/calls/compare_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/unicode.hpp"

namespace judge::calls {
namespace {

using Compared = std::optional<ValueMismatch>;
using Parts = std::vector<const Value*>;

Parts parts_of(const Value& value, std::optional<Value::Kind> kind = {}) {
  Parts parts;
  for (const Value& item : value.items) {
    if (!kind || item.kind == kind) parts.push_back(&item);
  }
  return parts;
}

Parts sorted(Parts parts) {
  std::ranges::stable_sort(parts,
                           [](auto* one, auto* other) { return comes_before(*one, *other); });
  return parts;
}

// A function or an open file among an object's parts says nothing of its value.
Parts fields_of(const Value& object) {
  Parts fields = parts_of(object, Value::Kind::entry);
  std::erase_if(fields, [](auto* field) { return field->items[1].kind == Value::Kind::opaque; });
  return fields;
}

bool has_part(const Value& object, Value::Kind kind) {
  return std::ranges::count(object.items, kind, &Value::kind) > 0;
}

bool is_incomparable_leaf(const Value& value) {
  return value.kind == Value::Kind::opaque || value.kind == Value::Kind::too_large ||
         (value.kind == Value::Kind::string && shows_address(value.text));
}

Compared within(Compared mismatch, const std::string& step) {
  if (mismatch) mismatch->path.insert(0, step);
  return mismatch;
}

class ValueComparer {
 public:
  using Kind = Value::Kind;

  explicit ValueComparer(const ValueRules& rules) : rules_(rules) {}

  Compared compare(const Value& want, const Value& got) {
    if (want.kind == Kind::entry && got.kind == Kind::entry) {
      Compared of_keys = compare(want.items[0], got.items[0]);
      return of_keys ? of_keys : compare(want.items[1], got.items[1]);
    }
    if (want.is_collection() && got.is_collection()) return compare_collections(want, got);
    if (got.kind == Kind::object && want.kind == Kind::object) return compare_objects(want, got);
    if (got.kind == Kind::object && rules_.is_stated) return compare_with_stated(want, got);
    if (are_same_scalars(want, got) || (rules_.is_stated && is_spelt(want, got))) return {};
    const bool is_unknown =
        objects_around_ > 0 && (is_incomparable_leaf(want) || got.kind == Kind::too_large ||
                                (want.is_collection() && got.kind == Kind::object));
    return ValueMismatch{&want, &got, "", is_unknown};
  }

 private:
  bool are_same_texts(const std::string& want, const std::string& got) const {
    return want == got || (!rules_.options.case_sensitive && case_folded(want) == case_folded(got));
  }

  bool are_same_numbers(const Value& want, const Value& got) const {
    if (want.kind == Kind::integer && got.kind == Kind::integer) return want.text == got.text;
    const double wanted = want.number();
    const double found = got.number();
    if (std::isnan(wanted) || std::isnan(found)) return std::isnan(wanted) && std::isnan(found);
    if (std::isinf(wanted) || std::isinf(found))
      return wanted == found && want.kind != Kind::integer && got.kind != Kind::integer;
    const double error = std::abs(wanted - found);
    const CompareOptions& options = rules_.options;
    if (options.absolute_tolerance || options.relative_tolerance) {
      return error <= options.absolute_tolerance.value_or(0) ||
             error <= options.relative_tolerance.value_or(0) * std::abs(wanted);
    }
    // A float that has lost a large integer's last digits is not that integer.
    if (want.kind == Kind::integer && found == std::floor(found))
      return fmt::format("{:.0f}", found + 0.0) == want.text;
    const bool is_single = want.kind == Kind::single || got.kind == Kind::single;
    const bool is_exact = want.kind == Kind::exact && got.kind == Kind::exact;
    const double relative = is_single ? 1e-5 : is_exact ? 1e-15 : 1e-9;
    // Near 0, rounding leaves a remainder. A value far smaller than that was meant.
    const bool is_tiny = wanted != 0 && std::abs(wanted) < 1e-18;
    const double absolute = is_tiny || is_exact ? 0 : is_single ? 1e-6 : 1e-12;
    const double room = std::max(absolute, relative * std::abs(wanted));
    return error <= (want.kind == Kind::integer ? std::min(room, 1e-3) : room);
  }

  // In C a truth value and a character are integers.
  static std::optional<long> as_c_integer(const Value& value) {
    if (value.kind == Kind::boolean || value.kind == Kind::integer)
      return std::strtol(value.text.c_str(), nullptr, 10);
    if (value.is_text() && value.text.size() == 1) return value.text.front();
    return std::nullopt;
  }

  bool are_same_scalars(const Value& want, const Value& got) const {
    if (want.is_number() && got.is_number()) return are_same_numbers(want, got);
    if (want.is_text() && got.is_text()) return are_same_texts(want.text, got.text);
    const bool has_integer = want.kind == Kind::integer || got.kind == Kind::integer;
    if (rules_.language == CallLanguage::c && has_integer && got.kind != Kind::string &&
        (want.kind != Kind::string || rules_.is_stated) && as_c_integer(want)) {
      return as_c_integer(want) == as_c_integer(got);
    }
    return want.kind == got.kind && want.text == got.text && want.kind != Kind::too_large &&
           want.kind != Kind::opaque;
  }

  // Whether YAML's scalar is a way to write a value of a type that YAML lacks.
  bool is_spelt(const Value& want, const Value& got) const {
    if (want.kind == Kind::null) return got.kind == Kind::nothing;
    if (got.kind == Kind::character) return want.kind == Kind::integer && want.text == got.text;
    if (want.kind != Kind::string) return false;
    if (got.kind == Kind::constant) return ("." + got.text).ends_with("." + want.text);
    if (got.kind == Kind::bytes && got.text == want.text) return true;
    return (got.kind == Kind::bytes || got.kind == Kind::exact) &&
           written(got, rules_.language).text == want.text;
  }

  Compared compare_collections(const Value& want, const Value& got) {
    const auto is_either = [&](Kind kind) { return want.kind == kind || got.kind == kind; };
    const auto has_no_value = [](const Value& entry) { return entry.items[1].kind == Kind::null; };
    // YAML reads {1, 2} as a map with no values.
    if (rules_.is_stated && want.kind == Kind::map && got.kind == Kind::set &&
        std::ranges::all_of(want.items, has_no_value)) {
      Parts keys;
      for (const Value& entry : want.items) keys.push_back(entry.items.data());
      return compare_unordered(keys, parts_of(got));
    }
    if ((is_either(Kind::map) && want.kind != got.kind) ||
        (is_either(Kind::set) && is_either(Kind::sequence))) {
      return ValueMismatch{&want, &got, "", objects_around_ > 0};
    }
    if (!is_either(Kind::sequence))
      return compare_unordered(sorted(parts_of(want)), sorted(parts_of(got)));
    const std::size_t shared = std::min(want.items.size(), got.items.size());
    for (std::size_t index = 0; index < shared; ++index) {
      if (Compared mismatch = compare(want.items[index], got.items[index]))
        return within(std::move(mismatch), fmt::format("[{}]", index));
    }
    if (shared < want.items.size()) return ValueMismatch{&want.items[shared], nullptr};
    if (shared < got.items.size()) return ValueMismatch{nullptr, &got.items[shared]};
    return {};
  }

  // Both are sorted, so the search for a partner seldom goes beyond the one after the last.
  Compared compare_unordered(const Parts& wanted, Parts unused) {
    std::size_t at = 0;
    for (const Value* want : wanted) {
      Compared unsure;
      std::size_t tried = 0;
      for (; tried < unused.size(); ++tried, at = (at + 1) % unused.size()) {
        if (unused[at] == nullptr) continue;
        Compared mismatch = compare(*want, *unused[at]);
        if (!mismatch) break;
        if (mismatch->is_unsure) unsure = std::move(mismatch);
      }
      if (tried == unused.size()) return unsure ? unsure : without_partner(*want, unused);
      unused[at] = nullptr;
    }
    const auto extra = std::ranges::find_if(unused, [](auto* item) { return item != nullptr; });
    return extra == unused.end() ? Compared() : ValueMismatch{nullptr, *extra};
  }

  Compared without_partner(const Value& want, const Parts& unused) {
    for (const Value* got : want.kind == Kind::entry ? unused : Parts()) {
      if (got == nullptr || got->kind != Kind::entry || compare(want.items[0], got->items[0]))
        continue;
      return within(compare(want.items[1], got->items[1]),
                    "[" + in_brief(want.items[0], rules_.language) + "]");
    }
    return ValueMismatch{&want, nullptr};
  }

  /// A part that is missing makes the result unsure, unless another is plainly different.
  Compared compare_fields(const Value& want, const Value& got) {
    std::map<std::string_view, const Value*> found;
    for (const Value* field : parts_of(got, Kind::entry))
      found[field->items[0].text] = &field->items[1];
    Compared unsure;
    for (const Value* field : fields_of(want)) {
      const std::string& name = field->items[0].text;
      ++objects_around_;
      Compared mismatch = found.contains(name)
                              ? within(compare(field->items[1], *found[name]), "." + name)
                              : ValueMismatch{&want, &got, "", true};
      --objects_around_;
      if (mismatch && !mismatch->is_unsure) return mismatch;
      if (!unsure) unsure = std::move(mismatch);
    }
    return unsure;
  }

  bool is_described_as(const Value& object, const std::string& text) const {
    return std::ranges::any_of(parts_of(object, Kind::string),
                               [&](const Value* own) { return are_same_texts(text, own->text); });
  }

  Compared compare_objects(const Value& want, const Value& got) {
    // A helper class such as Node may have any name.
    if (want.text != got.text) return ValueMismatch{&want, &got, "", objects_around_ > 0};
    Compared of_fields = compare_fields(want, got);
    if (of_fields && !of_fields->is_unsure) return of_fields;
    const Parts wanted_items = parts_of(want, Kind::sequence);
    const Parts items = parts_of(got, Kind::sequence);
    if (!wanted_items.empty() && !items.empty()) return compare(*wanted_items[0], *items[0]);
    if (!of_fields && !fields_of(want).empty() && !has_part(want, Kind::opaque)) return {};

    const Parts wanted_texts = parts_of(want, Kind::string);
    const Parts texts = parts_of(got, Kind::string);
    if (std::ranges::any_of(wanted_texts,
                            [&](const Value* text) { return is_described_as(got, text->text); })) {
      return {};
    }
    if (!wanted_texts.empty() && !texts.empty()) return ValueMismatch{wanted_texts[0], texts[0]};
    return ValueMismatch{&want, &got, "", !got.items.empty()};
  }

  Compared compare_with_stated(const Value& want, const Value& got) {
    const Parts items = parts_of(got, Kind::sequence);
    if (want.kind == Kind::listing && !items.empty()) return compare(want, *items[0]);
    if (want.kind == Kind::string && is_described_as(got, want.text)) return {};
    if (want.kind != Kind::map || want.items.empty()) return ValueMismatch{&want, &got};
    Compared mismatch = compare_fields(want, got);
    if (mismatch) mismatch->is_unsure = false;
    return mismatch;
  }

  const ValueRules& rules_;
  int objects_around_ = 0;
};

}  // namespace

std::optional<ValueMismatch> compare_values(const Value& expected, const Value& actual,
                                            const ValueRules& rules) {
  return ValueComparer(rules).compare(expected, actual);
}

const Value* incomparable_part(const Value& value) {
  using Kind = Value::Kind;
  if (is_incomparable_leaf(value)) return &value;
  Parts parts = parts_of(value);
  if (value.kind == Kind::object) {
    if (has_part(value, Kind::string)) return nullptr;
    parts = parts_of(value, Kind::sequence);
    if (parts.empty() && !has_part(value, Kind::opaque)) parts = fields_of(value);
    if (parts.empty()) return &value;
  }
  for (const Value* part : parts) {
    if (const Value* found = incomparable_part(*part)) return found;
  }
  return nullptr;
}

}  // namespace judge::calls
