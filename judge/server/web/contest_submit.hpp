// Submitting in a contest, by a page or by the API.
#pragma once

#include "server/web/site.hpp"

namespace judge::server {

struct SentProgram {
  /// One that the visitor may submit to.
  std::string problem;
  /// A lone archive is unpacked.
  std::vector<NamedFile> files;
  /// One of the contest's codes, or empty to go by the files' names.
  std::string language;
  std::string entry_point;
};

/// Returns once it is on the disk. What is not a program in one of the contest's languages throws
/// Refusal, and so costs no penalty.
SubmissionId submit_to_contest(const Visit& visit, SentProgram sent);

}  // namespace judge::server
