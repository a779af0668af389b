#include "problem/formats/assignment/tests.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "problem/formats/assignment/expected.hpp"
#include "problem/formats/assignment/folders.hpp"
#include "problem/formats/assignment/slips.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/package.hpp"

namespace judge::assignment {
namespace {

constexpr std::size_t most_tests = 100'000;

struct EntryKind {
  /// The key that makes an entry one of this kind. A run has none.
  std::string_view key;
  std::string_view words;
  /// Separated by spaces.
  std::string_view other_keys;
  bool runs_the_submission = false;
};

constexpr std::string_view keys_of_any_test = "name points visible hint";
constexpr std::string_view keys_of_running_tests = "files raw_files time_limit memory_limit";

constexpr auto entry_kinds = std::to_array<EntryKind>({
    {"call", "a call", "setup returns raises stdin stdout prompts compare tolerance ignore_case",
     true},
    {"suite", "a suite", "", true},
    {"folder", "a folder", "args command stderr exit writes prompts compare tolerance ignore_case",
     true},
    {"check", "a check", ""},
    {"forbid", "a check", ""},
    {"require", "a check", ""},
    {"manual", "points given by hand", ""},
    {"", "a run",
     "stdin args command stdout stderr exit writes prompts compare tolerance ignore_case", true},
});

std::vector<std::string_view> keys_of(const EntryKind& kind) {
  std::vector<std::string_view> keys;
  for (const std::string_view list : {kind.key, kind.other_keys, keys_of_any_test,
                                      kind.runs_the_submission ? keys_of_running_tests : ""}) {
    if (!list.empty()) std::ranges::copy(split(list, ' '), std::back_inserter(keys));
  }
  return keys;
}

const EntryKind& kind_of(const Yaml& entry) {
  if (!entry.is_map()) entry.fail("a test is a set of keys, such as {stdin: \"1 2\", points: 2}");
  static const std::vector<std::string_view> every_key = [] {
    std::vector<std::string_view> keys;
    for (const EntryKind& kind : entry_kinds)
      std::ranges::copy(keys_of(kind), std::back_inserter(keys));
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
  }();
  for (const auto& [key, value] : entry.entries()) {
    if (value || std::ranges::count(every_key, key.text()) > 0) continue;
    key.fail(
        fmt::format("\"{}\" is no key; put a text that has a comma in quotes, and a space "
                    "after each colon",
                    key.text()));
  }
  if (const auto unknown = entry.unknown_keys(every_key); !unknown.empty())
    throw Error("{}", unknown.front());
  const EntryKind& kind = *std::ranges::find_if(
      entry_kinds, [&](const EntryKind& each) { return each.key.empty() || entry.has(each.key); });
  const std::vector<std::string_view> keys = keys_of(kind);
  for (const auto& [key, value] : entry.entries()) {
    if (std::ranges::count(keys, key.text()) > 0) continue;
    key.fail(fmt::format("`{}` has no meaning for {}; remove it, or make it a test of its own",
                         key.text(), kind.words));
  }
  if (!kind.key.empty() && !entry[kind.key]) entry.fail(fmt::format("`{}` has no value", kind.key));
  return kind;
}

std::string hint_in(const Yaml& entry) { return entry["hint"] ? entry["hint"].text() : ""; }

double points_in(const Yaml& entry) {
  return entry["points"] ? icpc::number_between(entry["points"], 0, 1e6) : 1;
}

bool ignores_prompts(const Yaml& entry, const Yaml& file) {
  const Yaml& setting = entry["prompts"] ? entry["prompts"] : file["prompts"];
  return setting && choice_in(setting, {"ignore", "compare"}) == "ignore";
}

std::vector<std::string> arguments_in(const Yaml& entry) {
  const Yaml& node = entry["args"];
  if (node && entry["command"])
    node.fail("a test has either `args` or a `command`; write the arguments into the command");
  if (!node.is_scalar()) return node.texts();
  if (node.text().find_first_of("'\"\\<>|") != std::string::npos)
    node.fail("write the arguments as a list, such as [one, \"two words\"], or use `command`");
  return split_words(node.text());
}

CheckTest check_in(const Yaml& entry, std::string_view key) {
  using Kind = CheckTest::Kind;
  if (key == "check") {
    return {choice_in(entry[key], {"memory", "warnings"}) == "memory" ? Kind::memory
                                                                      : Kind::warnings};
  }
  CheckTest check{key == "forbid" ? Kind::forbid : Kind::require};
  for (const std::string& text : entry[key].texts()) {
    for (const std::string_view name : split(text, ',')) {
      if (!trim(name).empty()) check.names.emplace_back(trim(name));
    }
  }
  if (check.names.empty()) entry[key].fail("list some names, such as [sorted, sort]");
  return check;
}

class TestReader {
 public:
  TestReader(const Yaml& file, const Checking& checking, TestFiles& files, Problem& problem)
      : file_(file), checking_(checking), files_(files), problem_(problem) {}

  std::vector<TestCase> read() && {
    const std::vector<Yaml>& entries = file_["tests"].items();
    for (const Yaml& entry : entries) {
      if (entry.is_map() && entry["name"]) ++uses_[entry["name"].text()];
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
      add_entry(entries[index], index);
      if (cases_.size() > most_tests)
        entries[index].fail(fmt::format("there are more than {} tests", most_tests));
    }
    return std::move(cases_);
  }

 private:
  // A made-up name says nothing of what the test does, since students see it.
  std::string name_of(const Yaml& entry, const std::string& made_up) {
    if (entry["name"] && trim(entry["name"].text()).empty()) entry["name"].fail("give some name");
    if (entry["name"]) return entry["name"].text();
    std::string name = made_up;
    for (int& count = uses_[made_up]; count++ > 0;) {
      name = fmt::format("{}-{}", made_up, count);
      if (uses_[name]++ == 0) break;
    }
    return name;
  }

  GivenFiles given_files_in(const Yaml& entry) const {
    GivenFiles given;
    for (const std::string_view key : {"files", "raw_files"}) {
      const Yaml& list = entry[key];
      for (const Yaml& item : list.as_list()) {
        const fs::path location = files_.named_by(item);
        // The name is the one by which the test's arguments know the file.
        const fs::path typed = fs::path(replace_all(item.text(), "\\", "/")).filename();
        const fs::path name = typed.empty() || typed == "." ? location.filename() : typed;
        if (!given.emplace(name, GivenFile{location, key == "raw_files"}).second)
          item.fail(fmt::format("two of the files are called {}; rename one", name.native()));
      }
    }
    complete_given_files(entry, files_.root(), given);
    return given;
  }

  fs::path input_in(const Yaml& node) {
    if (node.is_map()) {
      node.allow_only({"file"});
      return files_.file_named_by(node["file"]);
    }
    // What is typed at a terminal ends with Enter.
    std::string text = join(node.texts(), "\n");
    if (!text.empty() && !text.ends_with('\n')) text += '\n';
    return files_.holding(text);
  }

  std::vector<std::string> comparison_in(const Yaml& entry, bool is_call) const {
    const Checking own = checking_in(entry, files_.root());
    const bool is_checkers = !is_call && (checking_.checker || checking_.interactor);
    if (is_checkers && (own.tolerance || own.comparison || own.ignore_case))
      entry.fail(
          "a checker or interactor decides here, so a tolerance or comparison has no effect");
    if (is_checkers) return {};
    const Checking both{
        .tolerance = own.tolerance ? own.tolerance : checking_.tolerance,
        .comparison = own.comparison ? own.comparison : checking_.comparison,
        .ignore_case = entry["ignore_case"] ? own.ignore_case : checking_.ignore_case};
    std::vector<std::string> flags{"case_sensitive"};
    both.set_flags(flags);
    return flags;
  }

  TestCase case_in(const Yaml& entry, std::size_t index) {
    const bool is_visible = entry["visible"] && entry["visible"].boolean();
    TestCase test{.input = input_in(entry["stdin"]),
                  .arguments = arguments_in(entry),
                  .output_validator_arguments = comparison_in(entry, entry.has("call")),
                  .full_feedback = is_visible,
                  .hint = hint_in(entry),
                  .points = points_in(entry),
                  .entry = index,
                  .line = entry.line()};
    if (const GivenFiles given = given_files_in(entry); !given.empty())
      test.files = files_.folder_of(given);
    if (entry["time_limit"]) test.time_limit = icpc::time_limit_in(entry["time_limit"]);
    if (entry["memory_limit"]) test.memory_limit = icpc::memory_limit_in(entry["memory_limit"]);
    return test;
  }

  RunTest run_in(const Yaml& entry) {
    RunTest run = run_test_in(entry, files_);
    run.ignores_prompts = ignores_prompts(entry, file_);
    return run;
  }

  CallTest call_in(const Yaml& entry) {
    if (entry.has("returns") && entry.has("raises"))
      entry["raises"].fail("a call either `returns` or `raises`; remove one");
    if (!entry["call"].is_scalar()) entry["call"].fail("put the call in quotes");
    CallTest call{.setup = join(entry["setup"].texts(), "\n"),
                  .expression = std::string(trim(entry["call"].text())),
                  .output = text_rule_at(entry, "stdout", files_),
                  .ignores_prompts = ignores_prompts(entry, file_)};
    const Yaml& returns = entry["returns"];
    if (returns.is_scalar() && !returns.is_quoted() && returns.text().starts_with('('))
      returns.fail("write a tuple as a list, such as [1, 2], and a text in quotes");
    if (entry.has("returns")) call.returns = entry["returns"].dump();
    if (entry.has("raises")) call.raises = entry["raises"].text();
    return call;
  }

  void add_folder(const Yaml& entry, const TestCase& common) {
    const fs::path folder = files_.named_by(entry["folder"]);
    if (!fs::is_directory(folder)) entry["folder"].fail("that is a file; name the folder of tests");
    const std::vector<FolderTest> tests = tests_in_folder(folder, files_.root());
    if (tests.empty()) {
      entry["folder"].fail("there are no tests in it; add files such as 1.in, or 1.run");
    }
    double weights = 0;
    for (const FolderTest& found : tests) weights += found.weight.value_or(1);
    const double unit = entry["points"] && weights > 0 ? common.points / weights : 1;
    const std::string prefix = name_of(entry, folder.filename()) + "/";
    const RunTest stated = run_in(entry);
    const GivenFiles shared = given_files_in(entry);
    for (FolderTest found : tests) {
      TestCase& test = cases_.emplace_back(common);
      test.name = prefix + found.name;
      test.points = unit * found.weight.value_or(1);
      if (found.input) test.input = *found.input;
      icpc::require_inside(found.input.value_or(folder), files_.root());
      if (found.run.output) icpc::require_inside(*found.run.output->whole, files_.root());
      if (found.run.errors) icpc::require_inside(*found.run.errors->whole, files_.root());
      if (!found.hint.empty()) test.hint = found.hint;
      found.files.insert(shared.begin(), shared.end());
      if (!found.files.empty()) test.files = files_.folder_of(found.files);
      RunTest& run = test.kind.emplace<RunTest>(stated);
      run.output = found.run.output;
      if (found.run.command) run.command = found.run.command;
      if (found.run.errors) run.errors = found.run.errors;
      if (found.run.exit_code) run.exit_code = found.run.exit_code;
      if (!run.command && test.arguments.empty()) run.command = found.usual_command;
      if (run.command) test.arguments.clear();
      std::ranges::copy(found.run.writes, std::back_inserter(run.writes));
      run.ignores_exit_code = found.run.ignores_exit_code;
    }
  }

  void add_manual(const Yaml& entry) {
    std::vector<ManualItem>& items = problem_.assignment->manual;
    const std::string heading(trim(entry["manual"].text()));
    if (heading.empty()) entry["manual"].fail("give a heading, such as Style");
    for (const ManualItem& earlier : items) {
      if (lowercase(earlier.heading) == lowercase(heading))
        entry["manual"].fail("that heading is there already; choose another");
    }
    items.push_back({heading, points_in(entry), hint_in(entry)});
  }

  void add_entry(const Yaml& entry, std::size_t index) {
    const std::string key(kind_of(entry).key);
    if (key == "manual") return add_manual(entry);
    TestCase test = case_in(entry, index);
    if (key == "folder") return add_folder(entry, test);
    if (key.empty()) {
      test.name = name_of(entry, fmt::format("run-{}", index + 1));
      test.kind = run_in(entry);
    } else if (key == "call") {
      test.name = name_of(entry, fmt::format("call-{}", index + 1));
      test.kind = call_in(entry);
    } else if (key == "suite") {
      const fs::path file = files_.file_named_by(entry[key]);
      test.name = name_of(entry, file.stem());
      test.kind = SuiteTest{.file = file,
                            .file_name = file.lexically_relative(files_.root()),
                            .suite_name = test.name,
                            .shares_points = static_cast<bool>(entry["points"])};
    } else {
      test.kind = check_in(entry, key);
      test.name = name_of(entry, key == "check" ? lowercase(entry[key].text()) : key);
    }
    cases_.push_back(std::move(test));
  }

  const Yaml& file_;
  const Checking& checking_;
  TestFiles& files_;
  Problem& problem_;
  std::vector<TestCase> cases_;
  std::map<std::string, int> uses_;
};

}  // namespace

std::vector<TestCase> read_tests(const Yaml& file, const Checking& checking, TestFiles& files,
                                 Problem& problem) {
  if (!file["tests"].is_list() || file["tests"].items().empty()) {
    (file["tests"] ? file["tests"] : file)
        .fail("list the tests under `tests:`, each after a dash, such as - {stdin: \"1 2\"}");
  }
  return TestReader(file, checking, files, problem).read();
}

}  // namespace judge::assignment
