#include "base/text.hpp"
#include "problem/formats/plain/plain_folder.hpp"
#include "problem/load.hpp"
#include "shapes/examples.hpp"
#include "support/command.hpp"
#include "testdata/plan/plan.hpp"
#include "toolchain/language.hpp"

namespace judge::test {
namespace {

// Prints "ok" or "bad" for each file.
constexpr const char* schema_checker = R"(
import json, sys, jsonschema, yaml
schema = json.load(open(sys.argv[1]))
jsonschema.Draft7Validator.check_schema(schema)
for name in sys.argv[2:]:
    print("ok" if jsonschema.Draft7Validator(schema).is_valid(yaml.safe_load(open(name))) else "bad")
)";

fs::path schema_file(const std::string& name) {
  return source_root() / "schemas" / (name + ".schema.json");
}

class Schemas : public testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(python_) ||
        run_program({python_, "-c", "import jsonschema, yaml"}).exit_code != 0) {
      GTEST_SKIP() << "python3-jsonschema and python3-yaml are not installed";
    }
  }

  void expect(const std::string& schema, const std::vector<std::string>& good,
              const std::vector<std::string>& bad) {
    const Folder folder;
    std::vector<std::string> command{python_, "-c", schema_checker, schema_file(schema)};
    std::vector<std::string> expected;
    for (const auto* texts : {&good, &bad}) {
      for (const std::string& text : *texts) {
        command.push_back(folder.write(std::to_string(command.size()), text));
        expected.emplace_back(texts == &good ? "ok" : "bad");
      }
    }
    const Ran ran = run_program(command);
    EXPECT_EQ(split_words(ran.out), expected) << ran;
  }

  static std::vector<std::string> bundled(const std::string& name) {
    std::vector<std::string> texts;
    for (const auto& problem : list_folder(source_root() / "problems")) {
      const fs::path file = problem.path() / "generators" / name;
      if (fs::exists(file)) texts.push_back(read_file(file));
    }
    return texts;
  }

  std::string python_ = "/usr/bin/python3";
};

TEST_F(Schemas, AcceptOurFilesAndRejectSlips) {
  std::vector<std::string> shapes = bundled("input.yaml");
  shapes.insert(shapes.end(), example_shapes.begin(), example_shapes.end());
  expect("input", shapes, {"- lnie: {N: 1..9}", "- grid: {rows: 1}", "- repeat: 3"});
  expect("generators", bundled("generators.yaml"),
         {"data: {secrets: }", "data: {secret: {data: [a: {generat: x}]}}"});
  expect("languages", {read_file(source_root() / "judge/toolchain/embedded/languages.yaml")},
         {"ruby: {runs: x}"});
  expect("plain-problem", {"time_limit: 1.5\ntolerance: 1e-6\ncompare: lines"}, {"compare: words"});
  std::vector<std::string> assignments;
  for (const auto& example : list_folder(source_root() / "examples/assignments")) {
    // This parser, unlike YAML itself, ends a text within braces at a question mark.
    assignments.push_back(replace_all(read_file(example.path() / "assignment.yaml"), "?", ""));
  }
  EXPECT_EQ(assignments.size(), 4);
  expect("assignment", assignments,
         {"title: No tests", "tests: [{cal: f()}]", "tests: [{check: speed}]",
          "tests: [{stdout: {has: x}}]", "{late: {per_day: 10%}, tests: [{args: []}]}"});
}

// A loader that meets a key like no other lists those that it knows.
void expect_same_keys(const std::string& message, const std::string& schema,
                      const std::string& pointer) {
  const auto json = nlohmann::json::parse(read_file(schema_file(schema)));
  std::vector<std::string> described;
  for (const auto& entry : json.at(nlohmann::json::json_pointer(pointer)).items())
    described.push_back(entry.key());
  const std::string_view lead = "the keys here are ";
  ASSERT_THAT(message, testing::HasSubstr(lead));
  const auto known =
      split_words(replace_all(message.substr(message.find(lead) + lead.size()), ",", ""));
  EXPECT_THAT(described, testing::UnorderedElementsAreArray(known))
      << "update " << schema_file(schema);
}

TEST(SchemaKeys, AreThoseThatTheLoadersKnow) {
  const Folder folder{{"languages.yaml", "c: {qqqqqqqqqq: 1}"}, {"problem.yaml", "qqqqqqqqqq: 1"}};
  expect_same_keys(error_of([&] { LanguageTable(folder / "languages.yaml").all(); }), "languages",
                   "/additionalProperties/properties");
  expect_same_keys(error_of([&] { load_plain_folder(folder.path(), {}); }), "plain-problem",
                   "/properties");
  const Folder top{{"assignment.yaml", "qqqqqqqqqq: 1"}};
  expect_same_keys(error_of([&] { load_problem(top.path()); }), "assignment", "/properties");
  const Folder test{{"assignment.yaml", "tests: [{qqqqqqqqqq: 1}]"}};
  expect_same_keys(error_of([&] { load_problem(test.path()); }), "assignment",
                   "/definitions/test/properties");
  expect_same_keys(plan_generation("qqqqqqqqqq: 1", "", {}).unknown_keys.at(0), "generators",
                   "/properties");
  expect_same_keys(plan_generation("data: {secret: {data: {a: {in: x, qqqqqqqqqq: 1}}}}", "", {})
                       .unknown_keys.at(0),
                   "generators", "/definitions/case/properties");
}

}  // namespace
}  // namespace judge::test
