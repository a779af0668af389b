// Who takes part in a contest, as the files of an ICPC contest package list them. Every id is valid
// in the Contest API, and every one that is referred to exists.
#pragma once

#include <string>
#include <vector>

#include "base/fd.hpp"

namespace judge {

struct Team {
  std::string id;
  /// Never empty, nor is `label`.
  std::string name;
  std::string label;
  std::string display_name;
  std::string icpc_id;
  std::string organization;
  std::vector<std::string> groups;
  /// It may submit, but is not ranked.
  bool is_hidden = false;

  const std::string& shown_name() const { return display_name.empty() ? name : display_name; }
};

struct Organization {
  std::string id;
  std::string name;
  std::string formal_name;
  std::string icpc_id;
};

struct TeamGroup {
  std::string id;
  std::string name;
  std::string icpc_id;
};

struct Participants {
  std::vector<Team> teams;
  std::vector<Organization> organizations;
  std::vector<TeamGroup> groups;
};

}  // namespace judge
