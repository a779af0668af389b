#include "server/web/uploads.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "server/state/secrets.hpp"

namespace judge::server {
namespace {

constexpr std::size_t longest_name = 200;
constexpr std::size_t most_in_a_minute = 20;
constexpr Bytes most_stored = gib(1);

std::string relative_name(std::string_view sent) {
  const std::string slashed = replace_all(sent, "\\", "/");
  std::vector<std::string> parts;
  for (const std::string_view part : split(slashed, '/')) {
    if (!part.empty() && part != "." && part != "..") parts.emplace_back(part);
  }
  std::string name = join(parts, "/");
  if (name.empty() || name.size() > longest_name || name.find('\0') != std::string::npos)
    refuse_files(400, fmt::format("\"{}\" cannot be a file's name; rename it", shorten(sent, 60)));
  return name;
}

void require_distinct_names(const std::vector<NamedFile>& files) {
  std::set<std::string> names;
  std::set<std::string> folders;
  for (const NamedFile& file : files) {
    for (fs::path above = fs::path(file.name).parent_path(); !above.empty();
         above = above.parent_path())
      folders.insert(above);
  }
  for (const NamedFile& file : files) {
    if (!names.insert(file.name).second || folders.contains(file.name))
      refuse_files(400, fmt::format("two files are called {}; send them as a zip, in their folders",
                                    file.name));
  }
}

}  // namespace

void refuse_files(unsigned status, std::string_view reason) {
  throw Refusal(status, fmt::format("Nothing was handed in: {}.", reason));
}

// Chosen files come before the editor's text, which the page then hides.
std::vector<NamedFile> files_in(const http::Request& request, std::string_view source_name) {
  if (source_name.empty()) source_name = request.field("name");
  std::vector<NamedFile> files;
  for (const http::Field& field : request.fields) {
    if (field.file_name.empty()) continue;
    if (files.size() == most_uploaded_files)
      refuse_files(413, fmt::format("there are more than {} files; send them as a zip",
                                    most_uploaded_files));
    files.push_back({relative_name(field.file_name), field.value});
  }
  if (files.empty() && !trim(request.field("source")).empty()) {
    files.push_back(
        {relative_name(source_name), replace_all(request.field("source"), "\r\n", "\n")});
  }
  if (std::ranges::all_of(files, [](const NamedFile& file) { return file.content.empty(); }))
    refuse_files(400, files.empty() ? "write a program or choose a file"
                                    : "the files are empty; save them first");
  require_distinct_names(files);
  return files;
}

NewSubmission new_submission(const Visit& visit, std::string problem,
                             std::vector<NamedFile> files) {
  const std::string_view form = visit.request.field("form");
  return {visit.account.id, std::move(problem), visit.arrived,
          form.empty() ? random_token() : std::string(form), std::move(files)};
}

void hold_to_limits(const Visit& visit, const Usage& usage) {
  // A contest has many problems, and its last minutes must not be lost to a long queue.
  const std::size_t most_waiting = visit.contest ? 50 : 10;
  if (usage.waiting >= most_waiting)
    refuse_files(429, fmt::format("{} of yours are waiting already; try again when one is judged",
                                  most_waiting));
  if (visit.account.role != Role::student) return;
  if (usage.in_last_minute >= most_in_a_minute)
    refuse_files(429,
                 fmt::format("you have sent {} within a minute; wait a little", most_in_a_minute));
  if (usage.size > most_stored)
    refuse_files(413, "your submissions take up " + to_string(most_stored) +
                          ", which is all that one account's may");
}

}  // namespace judge::server
