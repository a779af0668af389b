#include "classroom/adjustments/id_lookup.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/gradebook/row_matching.hpp"

namespace judge {
namespace {

std::string id_as_written(std::string_view id) { return composed(printable(id)); }

// Both 'x and ="x" keep a spreadsheet from reading x as a number or a formula, and a
// typed apostrophe may be curled.
std::string id_without_guards(std::string_view id) {
  std::string text = replace_all(id_as_written(id), "\u2019", "");
  std::erase_if(text, [](char c) { return c == '\'' || c == '"' || c == '='; });
  return folded_cell(text);
}

// Saving in a code page turns the letters that it lacks into question marks.
std::string id_in_code_page(std::string_view id) {
  std::string text = id_without_guards(id);
  std::erase_if(text, [](unsigned char c) { return c >= 0x80 && c < 0xc0; });
  std::ranges::replace_if(text, [](unsigned char c) { return c >= 0x80; }, '?');
  return text;
}

constexpr std::array id_spellings{id_as_written, id_without_guards, id_in_code_page};

// Half of what the last digit stands for in "1.23457e+11"; 0 without an exponent.
double rounding_of(const std::string& number) {
  const std::size_t exponent = number.find('e');
  if (exponent == std::string::npos) return 0;
  std::string last_digit = number;
  std::replace_if(
      last_digit.begin(), last_digit.begin() + static_cast<std::ptrdiff_t>(exponent),
      [](char c) { return c != '.'; }, '0');
  last_digit[exponent - 1] = '1';
  return parse_number(last_digit).value_or(0) / 2;
}

}  // namespace

IdLookup::IdLookup(std::span<const ListedStudent> students)
    : students_(students), by_spelling_(id_spellings.size()) {
  for (std::size_t i = 0; i < students.size(); ++i) {
    for (std::size_t way = 0; way < id_spellings.size(); ++way) {
      by_spelling_[way][id_spellings.at(way)(students[i].id)].push_back(i);
    }
    if (const auto number = parse_number(students[i].id)) by_number_.emplace(*number, i);
  }
}

IdLookup::Indexes IdLookup::with_number(std::string_view id, std::string_view name) const {
  const std::string text = replace_all(id_without_guards(id), ",", ".");
  const std::optional<double> number = parse_number(text);
  if (!number) return {};
  const double rounding = rounding_of(text);
  Indexes found;
  for (auto at = by_number_.lower_bound(*number - rounding);
       at != by_number_.end() && at->first <= *number + rounding; ++at) {
    // With digits lost, the row may as well be a stranger's.
    const bool may_be = rounding < 1 || name == id || names_agree(name, students_[at->second].name);
    if (may_be) found.push_back(at->second);
  }
  return found;
}

std::vector<std::size_t> IdLookup::find(std::string_view id, std::string_view name) const {
  Indexes found;
  for (std::size_t way = 0; way < id_spellings.size() && found.empty(); ++way) {
    if (id_spellings.at(way) == id_in_code_page && id.find('?') == id.npos) continue;
    const auto entry = by_spelling_[way].find(id_spellings.at(way)(id));
    if (entry != by_spelling_[way].end()) found = entry->second;
  }
  if (found.empty()) found = with_number(id, name);
  Indexes named = found;
  std::erase_if(named, [&](std::size_t index) {
    return id_without_guards(students_[index].name) != id_without_guards(name);
  });
  return named.size() == 1 ? named : found;
}

}  // namespace judge
