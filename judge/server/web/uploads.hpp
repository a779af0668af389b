// The files that somebody hands in, and the limits on them. All throw Refusal.
#pragma once

#include "server/web/site.hpp"

namespace judge::server {

inline constexpr Bytes largest_upload = mib(8);
inline constexpr std::size_t most_uploaded_files = 200;

[[noreturn]] void refuse_files(unsigned status, std::string_view reason);

/// The uploaded files or, without any, the field `source` as a file called `source_name`, or
/// else as the field `name` says.
std::vector<NamedFile> files_in(const http::Request& request, std::string_view source_name = {});

/// From the field `form`, so that one which is sent twice counts once.
NewSubmission new_submission(const Visit& visit, std::string problem, std::vector<NamedFile> files);

/// On how many may wait, on their rate, and on the room that they take.
void hold_to_limits(const Visit& visit, const Usage& usage);

}  // namespace judge::server
