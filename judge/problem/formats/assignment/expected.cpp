#include "problem/formats/assignment/expected.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::assignment {
namespace {

std::vector<std::string> phrases_in(const Yaml& node) {
  std::vector<std::string> phrases = node.texts();
  for (const std::string& phrase : phrases) {
    if (phrase.empty()) node.fail("every text has the empty one in it; give some words");
  }
  return phrases;
}

TextRule text_rule_in(const Yaml& node, TestFiles& files) {
  if (node.is_list()) node.fail("give one text, with \\n between its lines in double quotes");
  if (!node.is_map()) return {.whole = files.holding(node ? node.text() : "")};
  node.allow_only({"contains", "lacks", "matches", "ends_with", "file"});
  TextRule rule{.contains = phrases_in(node["contains"]),
                .lacks = phrases_in(node["lacks"]),
                .matches = phrases_in(node["matches"])};
  if (node["file"]) rule.whole = files.file_named_by(node["file"]);
  if (node["ends_with"]) rule.ends_with = node["ends_with"].text();
  for (const std::string& pattern : rule.matches) {
    const RE2 parsed(pattern, RE2::Quiet);
    if (parsed.ok()) continue;
    node["matches"].fail(fmt::format(
        "the pattern is not valid ({}); put \\ before a mark that stands for itself, and use no "
        "back-reference or look-around",
        parsed.error()));
  }
  for (const auto& [key, value] : node.entries()) {
    if (!value || (value.is_list() && value.items().empty()))
      key.fail(fmt::format("`{}` has no value; give it a text, in quotes", key.text()));
  }
  if (node.entries().empty())
    node.fail("say what to expect: a text, or contains, lacks, matches, ends_with or file");
  return rule;
}

std::string written_name_in(const Yaml& node) {
  const fs::path name = fs::path(node.text()).lexically_normal();
  if (name.is_absolute() || !name.has_filename() || *name.begin() == ".." || name == ".") {
    node.fail("name a file in the program's working folder, such as out.txt");
  }
  return name;
}

void add_written_files(const Yaml& node, TestFiles& files, std::vector<WrittenFile>& writes) {
  if (node.is_scalar()) {
    writes.push_back({written_name_in(node)});
  } else if (node.is_map()) {
    for (const auto& [name, content] : node.entries()) {
      writes.push_back({written_name_in(name)});
      if (content) writes.back().content = text_rule_in(content, files);
    }
  } else {
    for (const Yaml& item : node.items()) add_written_files(item, files, writes);
  }
}

}  // namespace

std::optional<TextRule> text_rule_at(const Yaml& test, std::string_view key, TestFiles& files) {
  if (!test.has(key)) return std::nullopt;
  if (!test[key]) {
    test[key].fail(fmt::format("`{0}` has no value; write {0}: \"\" if it must be empty", key));
  }
  return text_rule_in(test[key], files);
}

RunTest run_test_in(const Yaml& test, TestFiles& files) {
  RunTest run{.output = text_rule_at(test, "stdout", files),
              .errors = text_rule_at(test, "stderr", files)};
  if (test["command"]) run.command = test["command"].text();
  if (const Yaml& code = test["exit"]) {
    // A program's exit(-1) arrives as 255.
    if (code.integer() < -128 || code.integer() > 255) code.fail("an exit code is from 0 to 255");
    run.exit_code = static_cast<unsigned char>(code.integer());
  }
  add_written_files(test["writes"], files, run.writes);
  return run;
}

}  // namespace judge::assignment
