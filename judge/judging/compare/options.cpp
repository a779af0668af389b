#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "judging/compare.hpp"

namespace judge {
namespace {

constexpr std::array<std::string_view, 7> comparison_flags = {
    "case_sensitive",  "space_change_sensitive",   "line_sensitive",          "numbers_only",
    "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance"};

// A relative tolerance of 1 accepts 0 for every answer. Both bounds catch 1e6 typed for 1e-6.
double parse_tolerance(const std::string& flag, const std::string& text) {
  const auto value = parse_number(text);
  if (!value || *value < 0) {
    throw Error("{} needs a number that is 0 or more, such as 1e-6, not \"{}\"", flag,
                shorten(text, 40));
  }
  const double bound = flag == "float_absolute_tolerance" ? 1000 : 1;
  if (*value >= bound) {
    throw Error("{} {} would accept almost any number; use less than {}, such as 1e-6", flag, text,
                bound);
  }
  return *value;
}

}  // namespace

CompareOptions CompareOptions::parse(std::span<const std::string> flags) {
  CompareOptions options;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const auto tolerance = [&] {
      return parse_tolerance(flag, ++i < flags.size() ? flags[i] : "");
    };
    if (flag == "case_sensitive") {
      options.case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      options.space_change_sensitive = true;
    } else if (flag == "line_sensitive") {
      options.line_sensitive = true;
    } else if (flag == "numbers_only") {
      options.numbers_only = true;
    } else if (flag == "float_absolute_tolerance") {
      options.absolute_tolerance = tolerance();
    } else if (flag == "float_relative_tolerance") {
      options.relative_tolerance = tolerance();
    } else if (flag == "float_tolerance") {
      options.absolute_tolerance = options.relative_tolerance = tolerance();
    } else {
      throw Error("the default output comparison has no flag \"{}\"{}", shorten(flag, 40),
                  did_you_mean(flag, comparison_flags));
    }
  }
  return options;
}

}  // namespace judge
