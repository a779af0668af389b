#include "server/web/contest_submit.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "base/text.hpp"
#include "server/web/uploads.hpp"
#include "toolchain/detect.hpp"

namespace judge::server {
namespace {

constexpr std::size_t longest_entry_point = 200;

std::vector<NamedFile> unpacked(const Visit& visit, const NamedFile& archive) try {
  const TempDir scratch(visit.site.scratch);
  const fs::path packed = scratch.path() / "packed" / fs::path(archive.name).filename();
  write_file(packed, archive.content);
  // Folders and an editor's litter are entries too.
  extract_archive(packed, scratch.path() / "files", {largest_upload, 10 * most_uploaded_files});
  std::vector<NamedFile> files;
  for (const auto& [name, location] : list_own_files(scratch.path() / "files"))
    files.push_back({name, read_file(location)});
  if (files.size() > most_uploaded_files)
    refuse_files(413, fmt::format("the archive has more than {} files", most_uploaded_files));
  return files;
} catch (const BadArchive& fault) {
  refuse_files(400, replace_all(fault.what(), visit.site.scratch.native(), ""));
}

const Language& language_of(const Visit& visit, const SentProgram& sent) {
  const std::vector<Language>& offered = visit.contest->languages();
  SourceFiles files;
  for (const auto& [name, content] : sent.files) {
    if (!is_source_litter(name)) files[name] = {content};
  }
  auto found = std::ranges::find(offered, sent.language, &Language::code);
  if (sent.language.empty()) {
    static const LanguageTable table(LanguageTable::user_file());
    const Language& detected = detect_language(files, {.entry_point = sent.entry_point}, table);
    found = std::ranges::find(offered, detected.code, &Language::code);
    if (found == offered.end())
      found = std::ranges::find(offered, detected.family, &Language::family);
  }
  if (found == offered.end()) throw MissingLanguage("");
  const auto is_source = [&](const auto& file) {
    const fs::path name = file.first;
    return extension_in(*found, name) || is_header(name) || !name.has_extension();
  };
  if (std::ranges::none_of(files, is_source)) {
    refuse_files(400, fmt::format("no file is in {}, whose names end in {}", found->name,
                                  join(found->extensions, " ")));
  }
  return *found;
}

}  // namespace

SubmissionId submit_to_contest(const Visit& visit, SentProgram sent) {
  ContestSubmission described{.entry_point = std::string(trim(sent.entry_point))};
  if (described.entry_point.size() > longest_entry_point ||
      printable(described.entry_point) != described.entry_point) {
    refuse_files(400, "that cannot be an entry point");
  }
  try {
    if (sent.files.size() == 1 && is_archive(sent.files.front().name))
      sent.files = unpacked(visit, sent.files.front());
    described.language = language_of(visit, sent).code;
  } catch (const Unbuildable& fault) {
    refuse_files(400, fault.what());
  } catch (const MissingLanguage&) {
    std::vector<std::string> names;
    for (const Language& language : visit.contest->languages()) names.push_back(language.name);
    refuse_files(400, "it is in none of the contest's languages, which are " + join(names, ", "));
  }
  Site& site = visit.site;
  NewSubmission submission = new_submission(visit, sent.problem, std::move(sent.files));
  // The same files in another language are another program.
  submission.form += fmt::format("\n{}\n{}", described.language, described.entry_point);
  const Receipt receipt = site.contest->submit(
      submission, described, [&](const Usage& usage) { hold_to_limits(visit, usage); });
  if (receipt.is_new) site.queue.add(visit.account.id, receipt.id);
  return receipt.id;
}

}  // namespace judge::server
