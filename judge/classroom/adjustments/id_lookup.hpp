// Whose id a cell is, after a spreadsheet has had its way with it.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "classroom/adjustments/roster.hpp"

namespace judge {

class IdLookup {
 public:
  /// `students` must outlive it.
  explicit IdLookup(std::span<const ListedStudent> students);

  /// The indexes of those whom a row with these cells may be for. Only a single one is certain.
  std::vector<std::size_t> find(std::string_view id, std::string_view name) const;

 private:
  using Indexes = std::vector<std::size_t>;

  Indexes with_number(std::string_view id, std::string_view name) const;

  std::span<const ListedStudent> students_;
  /// For each way to spell an id, from the strictest.
  std::vector<std::map<std::string, Indexes>> by_spelling_;
  std::multimap<double, std::size_t> by_number_;
};

}  // namespace judge
