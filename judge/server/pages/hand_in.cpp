// Takes a form's files in. The answer is sent only once they are on the disk.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "server/pages/pages.hpp"
#include "server/state/decisions.hpp"
#include "server/state/secrets.hpp"
#include "server/web/attempts.hpp"
#include "server/web/responses.hpp"

namespace judge::server {
namespace {

constexpr std::size_t most_files = 200;
constexpr std::size_t longest_name = 200;
constexpr std::size_t most_waiting = 10;
constexpr std::size_t most_in_a_minute = 20;
constexpr Bytes most_stored = gib(1);

[[noreturn]] void refuse_files(unsigned status, std::string_view reason) {
  throw Refusal(status, fmt::format("Nothing was handed in: {}.", reason));
}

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

// Chosen files come before the editor's text, which the page then hides.
std::vector<NamedFile> files_in(const http::Request& request) {
  std::vector<NamedFile> files;
  for (const http::Field& field : request.fields) {
    if (field.file_name.empty()) continue;
    if (files.size() == most_files)
      refuse_files(413,
                   fmt::format("there are more than {} files; send them as a zip", most_files));
    files.push_back({relative_name(field.file_name), field.value});
  }
  if (files.empty() && !trim(request.field("source")).empty()) {
    files.push_back(
        {relative_name(request.field("name")), replace_all(request.field("source"), "\r\n", "\n")});
  }
  if (std::ranges::all_of(files, [](const NamedFile& file) { return file.content.empty(); }))
    refuse_files(400, files.empty() ? "write a program or choose a file"
                                    : "the files are empty; save them first");
  require_distinct_names(files);
  return files;
}

void hold_to_limits(const Visit& visit, const Listing& listing, const Usage& usage) {
  if (usage.waiting >= most_waiting)
    refuse_files(429, fmt::format("{} of yours are waiting already; try again when one is judged",
                                  most_waiting));
  if (visit.account.role != Role::student) return;
  const Adjustment adjustment = adjustment_of(visit.site.database, visit.account.id, visit.problem);
  if (attempts_left(listing, adjustment, usage.attempts) == 0U)
    refuse_files(409, "you have no attempts left; your teacher can give you more");
  if (usage.in_last_minute >= most_in_a_minute)
    refuse_files(429,
                 fmt::format("you have sent {} within a minute; wait a little", most_in_a_minute));
  if (usage.size > most_stored)
    refuse_files(413, "your submissions take up " + to_string(most_stored) +
                          ", which is all that one student's may");
}

http::Response queue_files(const Visit& visit, std::optional<std::string> input) {
  Site& site = visit.site;
  const std::string_view form = visit.request.field("form");
  const NewSubmission submission{
      visit.account.id,        visit.problem,
      visit.arrived,           form.empty() ? random_token() : std::string(form),
      files_in(visit.request), std::move(input)};
  const Listing listing = site.catalogue.listing(visit.problem);
  const Receipt receipt = add_submission(site.database, submission, [&](const Usage& usage) {
    hold_to_limits(visit, listing, usage);
  });
  if (receipt.is_new) site.queue.add(visit.account.id, receipt.id);
  return redirect(submission_path(receipt.id));
}

}  // namespace

http::Response hand_in(const Visit& visit) { return queue_files(visit, std::nullopt); }

http::Response try_input(const Visit& visit) {
  std::string input = replace_all(visit.request.field("input"), "\r\n", "\n");
  if (!input.empty() && !input.ends_with('\n')) input += '\n';
  return queue_files(visit, std::move(input));
}

}  // namespace judge::server
