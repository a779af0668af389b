// The failed cases of all the submissions in a report, with their evidence, in a bounded size.
//
// They are JSON that case_list.js reads when a submission is opened. Each text, and each array of
// references to others, is a numbered value that is written once, in the first list that uses it.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "judging/result.hpp"

namespace judge {

/// Where a result comes from, so that its list can be linked to and can say how to see more.
struct CaseOrigin {
  /// What the heat map puts before its cases' names.
  std::string prefix;
  /// The `judge run` command that wants only --case, and the words that lead up to it.
  std::string command;
  std::string preparation;
  bool has_visualizer = false;
};

/// Pictures are bounded when they are drawn, and do not count here.
struct EvidenceRoom {
  /// For inputs and expected outputs. Beyond it they count as a submission's own.
  Bytes common = mib(16);
  /// For the rest. The lists share it equally, and what one leaves goes to those after it.
  Bytes own = mib(48);
};

class CaseLists {
 public:
  /// `count` is how many lists will be added.
  explicit CaseLists(std::size_t count, EvidenceRoom room = {});

  /// The number of the next list, for result_view().
  std::size_t next() const { return added_; }
  /// A script element, to be put outside any template and in the order of adding. It has the
  /// failures, and of an assignment every test.
  std::string add(const SubmissionResult& result, const CaseOrigin& origin);

 private:
  enum class Account { common, own, none };

  /// `content` is a raw text, or the JSON of an array.
  std::size_t number_of(std::string_view content, bool is_text, Account account);
  std::size_t text(std::string_view raw, Account account) { return number_of(raw, true, account); }
  std::size_t array(std::string_view json, Account account) {
    return number_of(json, false, account);
  }
  std::size_t pane(const NamedExcerpt& part, bool may_have_numbers, Account account);
  std::size_t evidence(const Evidence& evidence);

  std::size_t count_;
  std::size_t added_ = 0;
  std::uint64_t common_left_;
  std::uint64_t own_room_;
  std::uint64_t own_spent_ = 0;
  /// By a value's content, or its digest if that is shorter.
  std::unordered_map<std::string, std::size_t> numbers_;
  /// The values that are new in the list being made.
  std::vector<std::string> unwritten_;
};

}  // namespace judge
