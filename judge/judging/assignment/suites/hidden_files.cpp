#include "judging/assignment/suites/hidden_files.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"

namespace judge {
namespace {

std::vector<fs::path> streams_stated_by(const TestCase& test) {
  std::vector<fs::path> files{test.input};
  const auto add = [&](const std::optional<TextRule>& rule) {
    if (rule && rule->whole) files.push_back(*rule->whole);
  };
  if (const auto* call = test.as<CallTest>()) add(call->output);
  if (const auto* run = test.as<RunTest>()) {
    add(run->output);
    add(run->errors);
    for (const WrittenFile& file : run->writes) add(file.content);
  }
  return files;
}

// A copy has lost its original's byte-order mark and carriage returns.
bool is_copy_of(const fs::path& copy, const fs::path& original) {
  const auto content_of = [](const fs::path& file) {
    const Fd opened = Fd::open(file);
    return replace_all(replace_all(opened.read(opened.size()), "\r", ""), byte_order_mark, "");
  };
  return content_of(copy) == content_of(original);
}

}  // namespace

void HiddenFiles::Owned::add(const TestCase& test) {
  if (const auto* suite = test.as<SuiteTest>()) files.insert(fs::weakly_canonical(suite->file));
  for (const fs::path& stream : streams_stated_by(test)) {
    const fs::path file = fs::weakly_canonical(stream);
    files.insert(file);
    if (name_matches(file, {"*.in", "*.out", "*.ans"}))
      stems.insert(file.parent_path() / file.stem());
  }
  if (!test.files) return;
  for (const fs::directory_entry& copy : fs::recursive_directory_iterator(*test.files)) {
    if (copy.is_regular_file()) copies.emplace(lowercase(copy.path().filename().native()), copy);
  }
}

bool HiddenFiles::Owned::has(const fs::path& location) const {
  const fs::path file = fs::weakly_canonical(location);
  const auto [first, last] = copies.equal_range(lowercase(file.filename().native()));
  return files.contains(file) || stems.contains(file.parent_path() / file.stem()) ||
         std::any_of(first, last, [&](const auto& copy) { return is_copy_of(copy.second, file); });
}

HiddenFiles::HiddenFiles(const Problem& problem) {
  std::set<std::size_t> suites_seen;
  for (const TestCase& test : problem.cases) {
    const auto* suite = test.as<SuiteTest>();
    if (suite && !suites_seen.insert(test.entry).second) continue;
    (test.full_feedback ? visible_ : hidden_).add(test);
    if (suite && !test.full_feedback) hidden_suites_text_ += read_file(suite->file);
  }
}

bool HiddenFiles::has(const fs::path& location) const {
  return !hidden_.files.empty() && hidden_.has(location) && !visible_.has(location);
}

bool HiddenFiles::is_named_only_by_hidden(const fs::path& name, const ProjectFiles& code) const {
  const auto names_it = [&](const std::string& text) {
    return text.find(name.filename().native()) != std::string::npos;
  };
  return names_it(hidden_suites_text_) &&
         std::ranges::none_of(code, names_it, &ProjectFile::content);
}

}  // namespace judge
