#include "judging/assignment/calls/notation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "judging/compare.hpp"

namespace judge::calls {
namespace {

/// A pair of brackets is two characters.
struct Notation {
  std::string_view null, yes, no, not_a_number, infinity;
  char quote;
  std::string_view sequence, set, entry_start, entry_middle, entry_end;
};

/// In the order of CallLanguage.
constexpr auto notations = std::to_array<Notation>({
    {"None", "True", "False", "nan", "inf", '\'', "[]", "{}", "", ": ", ""},
    {"null", "true", "false", "NaN", "Infinity", '"', "[]", "[]", "", "=", ""},
    {"NULL", "true", "false", "NAN", "INFINITY", '"', "{}", "{}", "{", ", ", "}"},
    {"null", "true", "false", "NAN", "INFINITY", '"', "{}", "{}", "{", ", ", "}"},
});

std::string quoted_text(std::string_view text, char quote) {
  std::string result(1, quote);
  for (const char c : text) {
    if (c == quote || c == '\\' || c == '\n' || c == '\t' || c == '\r') result += '\\';
    result += c == '\n' ? 'n' : c == '\t' ? 't' : c == '\r' ? 'r' : c;
  }
  return result + quote;
}

class ValueWriter {
 public:
  using Kind = Value::Kind;

  ValueWriter(CallLanguage language, const Value* marked)
      : is_python_(language == CallLanguage::python),
        notation_(notations.at(static_cast<std::size_t>(language))),
        marked_(marked) {}

  WrittenValue result_for(const Value& value) && {
    write(value);
    return std::move(result_);
  }

 private:
  void write(const Value& value) {
    const std::size_t start = result_.text.size();
    if (value.kind == Kind::entry) {
      add(notation_.entry_start);
      write(value.items[0]);
      add(notation_.entry_middle);
      write(value.items[1]);
      add(notation_.entry_end);
    } else if (value.kind == Kind::object) {
      write_object(value);
    } else if (value.is_collection()) {
      write_collection(value);
    } else {
      add(scalar(value));
    }
    if (&value != marked_) return;
    result_.mark = start;
    result_.mark_length = result_.text.size() - start;
  }

  void add(std::string_view text) { result_.text += text; }

  void write_collection(const Value& value) {
    const bool is_tuple = value.text == "tuple";
    if (is_python_ && value.kind == Kind::set && value.items.empty()) return add("set()");
    const std::string_view brackets = is_tuple                  ? "()"
                                      : value.kind == Kind::map ? "{}"
                                      : value.kind == Kind::set ? notation_.set
                                                                : notation_.sequence;
    add(brackets.substr(0, 1));
    for (const Value& item : value.items) {
      if (&item != value.items.data()) add(", ");
      write(item);
    }
    if (is_tuple && value.items.size() == 1) add(",");
    add(brackets.substr(1));
  }

  // By its description, unless it has public parts and the mark is not in that.
  void write_object(const Value& value) {
    const auto has = [&](Kind kind) { return std::ranges::find(value.items, kind, &Value::kind); };
    const auto description = has(Kind::string);
    const auto end = value.items.end();
    const bool has_parts = has(Kind::entry) != end || has(Kind::sequence) != end;
    if (description != end && (!has_parts || &*description == marked_)) {
      if (&*description == marked_) marked_ = &value;
      return add(replace_all(description->text, "\n", "\\n"));
    }
    add(value.text + "(");
    std::string_view separator;
    for (const Value& part : value.items) {
      if (part.kind != Kind::entry && part.kind != Kind::sequence) continue;
      add(std::exchange(separator, ", "));
      if (part.kind == Kind::entry) add(part.items[0].text + "=");
      write(part.kind == Kind::entry ? part.items[1] : part);
    }
    add(separator.empty() && has(Kind::opaque) != end ? "...)" : ")");
  }

  std::string real(const Value& value) const {
    const double number = value.number();
    if (std::isnan(number)) return std::string(notation_.not_a_number);
    if (std::isinf(number)) return fmt::format("{}{}", number < 0 ? "-" : "", notation_.infinity);
    const std::string text = value.kind == Kind::single
                                 ? fmt::format("{}", static_cast<float>(number))
                                 : fmt::format("{}", number);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
  }

  std::string scalar(const Value& value) const {
    switch (value.kind) {
      case Kind::nothing:
        return "no value";
      case Kind::null:
        return std::string(notation_.null);
      case Kind::boolean:
        return std::string(value.text == "1" ? notation_.yes : notation_.no);
      case Kind::real:
      case Kind::single:
        return real(value);
      case Kind::exact:
        return value.items[0].text;
      case Kind::string:
        return quoted_text(value.text, notation_.quote);
      case Kind::character:
        return quoted_text(value.text, '\'');
      case Kind::bytes:
        return "b" + quoted_text(value.text, '\'');
      case Kind::opaque:
        return "<" + value.text + ">";
      case Kind::too_large:
        return "<too large, or endless>";
      case Kind::cycle:
        return "...";
      default:
        return value.text;
    }
  }

  bool is_python_;
  const Notation& notation_;
  const Value* marked_;
  WrittenValue result_;
};

}  // namespace

CallLanguage call_language(std::string_view code) {
  if (code == "python3" || code == "pypy3") return CallLanguage::python;
  if (code == "java") return CallLanguage::java;
  if (code == "c") return CallLanguage::c;
  if (code.starts_with("cpp")) return CallLanguage::cpp;
  throw Error("calls are for Python 3, Java, C and C++, and not for {}; use a run instead", code);
}

Excerpt WrittenValue::excerpt() const {
  constexpr std::size_t fits_whole = 60;
  if (text.size() <= fits_whole) return {.text = text, .mark = mark, .mark_length = mark_length};
  const Fd file = Fd::in_memory(text);
  return mark ? excerpt_of(FileReader::raw(file), *mark, mark_length)
              : excerpt_of(FileReader::raw(file));
}

WrittenValue written(const Value& value, CallLanguage language, const Value* marked) {
  return ValueWriter(language, marked).result_for(value);
}

std::string in_brief(const Value& value, CallLanguage language) {
  return shorten(written(value, language).text, 60);
}

}  // namespace judge::calls
