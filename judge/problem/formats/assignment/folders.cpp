#include "problem/formats/assignment/folders.hpp"

#include <fnmatch.h>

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

bool has_wildcard(const fs::path& name) {
  return name.native().find_first_of("*?[") != std::string::npos;
}

/// What a word of a command, which may have wildcards in its last part, names beneath `folder`.
std::vector<fs::path> entries_named_by(const fs::path& word, const fs::path& folder) {
  std::error_code not_a_name;
  if (!is_within(word.parent_path(), folder) || !fs::is_directory(word.parent_path(), not_a_name))
    return {};
  std::vector<fs::path> entries;
  if (fs::exists(word, not_a_name)) return {word};
  if (!has_wildcard(word.filename())) return {};
  for (const fs::path& entry : icpc::visible_entries(word.parent_path())) {
    if (fnmatch(word.filename().c_str(), entry.filename().c_str(), 0) == 0)
      entries.push_back(entry);
  }
  return entries;
}

// Such commands are written to be run from the folder above the tests, as in "./grep a tests/1.in".
GivenFiles files_named_in(std::string command, const fs::path& folder, const fs::path& root) {
  std::ranges::replace_if(
      command, [](char c) { return std::string_view("<>|;&()'\"=`").find(c) != std::string::npos; },
      ' ');
  GivenFiles files;
  for (const std::string& word : split_words(command)) {
    fs::path name = fs::path(word).lexically_normal();
    if (!name.has_filename()) name = name.parent_path();
    if (name.is_absolute() || *name.begin() == ".." || name == ".") continue;
    // The star in "./calc 2 '*' 3" must not bring in every test's answer.
    if (!name.has_parent_path() && has_wildcard(name)) continue;
    std::vector<fs::path> places{folder.parent_path() / name, root / name, folder / name};
    // The folder may have been moved since the commands were written.
    if (*name.begin() == "tests" && name != "tests")
      places.push_back(folder / name.lexically_relative("tests"));
    for (const fs::path& place : places) {
      for (const fs::path& entry : entries_named_by(place, folder)) {
        // A bare word may be a folder's name by chance, as "2" is in "./fib 2".
        if (name.has_parent_path() || !fs::is_directory(entry))
          files.emplace(name.parent_path() / entry.filename(), GivenFile{entry});
      }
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
  for (const char* ending : {".run", ".pre", ".rc"}) {
    if (const auto read = index.file(stem + ending)) test.descriptions.push_back(*read);
  }
  // Their own runner has made this folder for what the commands write.
  if (command.find("tests-out/") != std::string::npos)
    test.run.command = "mkdir -p tests-out\n" + command;
  if (const auto other = index.text(stem + ".other"))
    test.run.writes.push_back({fmt::format("tests-out/{}.other", stem), other});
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
    test.descriptions.push_back(*script);
    test.files = files_named_in(*test.run.command, folder.parent_path(), root);
  } else if (const fs::path shared = folder.parent_path().parent_path() / "run.sh";
             is_within(shared, root) && fs::is_regular_file(shared)) {
    icpc::require_inside(shared, root);
    test.usual_command = script_in(shared);
    test.descriptions.push_back(shared);
  }
  // Their runner never looks at the exit code, so a test of an error message has none to state.
  test.run.ignores_exit_code = test.run.errors && fs::file_size(*test.run.errors->whole) > 0;
  if (const auto file = index.file("settings.yml")) {
    const Yaml settings = Yaml::load(*file);
    test.descriptions.push_back(*file);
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
