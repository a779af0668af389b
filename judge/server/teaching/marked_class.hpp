// A served class as `grade` would have it, for the report and the downloads.
#pragma once

#include "base/temp_dir.hpp"
#include "server/teaching/standing.hpp"
#include "server/web/site.hpp"

namespace judge::server {

struct MarkedClass {
  /// Holds the students' files.
  TempDir folder;
  /// Those who handed in nothing and have no override are only in its gradebook's list of them.
  Classroom classroom;
  /// One for each of its students.
  std::vector<AccountId> accounts;
  /// For the teacher, of the class as a whole.
  std::vector<std::string> warnings;
};

enum class Similarity { skipped, sought };

/// Unlike the standings, it leaves a mark blank for a failure that most of the class shares.
MarkedClass marked_class(const Visit& visit, std::span<const Standing> standings,
                         Similarity similarity);

}  // namespace judge::server
