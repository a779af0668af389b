#include "problem/formats/assignment/folders.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/package.hpp"
#include "problem/formats/plain/naming.hpp"
#include "problem/formats/plain/pairing.hpp"

namespace judge::assignment {
namespace {

/// A folder's entries by their names in lower case.
class FolderIndex {
 public:
  explicit FolderIndex(const fs::path& folder) {
    for (const fs::path& entry : icpc::visible_entries(folder)) {
      entries_[lowercase(entry.filename().native())] = entry;
    }
  }

  std::optional<fs::path> file(const std::string& name) const {
    const auto found = entries_.find(lowercase(name));
    if (found == entries_.end() || !fs::is_regular_file(found->second)) return std::nullopt;
    return found->second;
  }
  std::optional<TextRule> text(const std::string& name) const {
    const auto whole = file(name);
    return whole ? std::optional(TextRule{.whole = whole}) : std::nullopt;
  }

 private:
  std::map<std::string, fs::path> entries_;
};

std::string script_in(const fs::path& file) { return std::string(trim(read_text(file, kib(64)))); }

// Such commands are written to be run from the folder above the tests, as in "./grep a tests/1.in".
GivenFiles files_named_in(std::string command, const fs::path& folder, const fs::path& root) {
  std::ranges::replace_if(
      command, [](char c) { return std::string_view("<>|;&()'\"=`").find(c) != std::string::npos; },
      ' ');
  GivenFiles files;
  for (const std::string& word : split_words(command)) {
    const fs::path name = fs::path(word).lexically_normal();
    if (name.is_absolute() || *name.begin() == "..") continue;
    for (const fs::path& base : {folder.parent_path(), root, folder}) {
      std::error_code not_a_name;
      if (is_within(base / name, folder) && fs::is_regular_file(base / name, not_a_name))
        files.emplace(name, GivenFile{base / name});
    }
  }
  return files;
}

FolderTest test_of_run_file(const fs::path& file, const FolderIndex& index, const fs::path& root) {
  const std::string stem = file.stem();
  std::string command = script_in(file);
  if (const auto before = index.file(stem + ".pre")) {
    command = fmt::format("{{ {}\n}} >/dev/null 2>&1\n{}", script_in(*before), command);
  }
  FolderTest test{.name = stem,
                  .run = {.command = command,
                          .output = index.text(stem + ".out"),
                          .errors = index.text(stem + ".err")},
                  .files = files_named_in(command, file.parent_path(), root)};
  // Their own runner has made this folder for what the commands write.
  if (command.find("tests-out/") != std::string::npos)
    test.run.command = "mkdir -p tests-out\n" + command;
  if (const auto code_file = index.file(stem + ".rc")) {
    const auto code = parse_integer(script_in(*code_file));
    if (!code || *code < 0 || *code > 255)
      throw Error("{}: must hold only an exit code, from 0 to 255", code_file->native());
    test.run.exit_code = static_cast<int>(*code);
  }
  return test;
}

std::optional<FolderTest> test_of_gradescope_folder(const fs::path& folder, const fs::path& root) {
  const FolderIndex index(folder);
  if (!index.file("input") && !index.file("output") && !index.file("run.sh")) return std::nullopt;
  FolderTest test{.name = folder.filename(),
                  .input = index.file("input"),
                  .run = {.output = index.text("output"), .errors = index.text("err")}};
  if (const auto script = index.file("run.sh")) {
    test.run.command = script_in(*script);
    test.files = files_named_in(*test.run.command, folder.parent_path(), root);
  }
  if (const auto file = index.file("settings.yml")) {
    const Yaml settings = Yaml::load(*file);
    if (settings["weight"]) test.weight = icpc::number_between(settings["weight"], 0, 1e6);
    if (settings["msg"]) test.hint = settings["msg"].text();
  }
  return test;
}

}  // namespace

std::vector<FolderTest> tests_in_folder(const fs::path& folder, const fs::path& root) {
  const FolderIndex index(folder);
  std::vector<FolderTest> tests;
  for (const fs::directory_entry& entry : icpc::visible_entries(folder)) {
    icpc::require_inside(entry.path(), root);
    if (entry.is_directory()) {
      if (auto test = test_of_gradescope_folder(entry.path(), root)) tests.push_back(*test);
    } else if (name_matches(entry.path(), {"*.run"})) {
      tests.push_back(test_of_run_file(entry.path(), index, root));
    }
  }
  std::ranges::sort(tests, plain::numerically_less, &FolderTest::name);
  if (!tests.empty()) return tests;
  for (const TestCase& test : plain::find_cases(folder, plain::Subfolders::all)) {
    tests.push_back({.name = test.name, .input = test.input});
    if (test.answer) tests.back().run.output = TextRule{.whole = test.answer};
  }
  return tests;
}

}  // namespace judge::assignment
