// Data that another judge or compiler made stays until the package changes or the setter says so.
#include "base/hash.hpp"
#include "base/text.hpp"
#include "support/doubling_package.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;
using Data = std::map<std::string, std::string>;

const std::string entries =
    "{all: input.yaml suite}, {all-big: 'input.yaml N=9e6..2e7 {seed}'}, {c: echo.c 3}";

// The parameter says whether the copy has a ledger, or is a clone with committed data.
class EarlierData : public testing::TestWithParam<bool> {
 protected:
  // No case has the bytes that this judge would give it, and one has a name that it would not.
  EarlierData() {
    package.write("generators/input.yaml", "- line: {N: 1..1e9}\n");
    std::string checksums;
    std::string ledger = "settled " + sha256("other sources") + "\n";
    for (const auto& [name, text] : earlier) {
      const fs::path file = package.write("data/" + name, text);
      checksums += fmt::format("{}  data/{}\n", sha256(text), name);
      ledger += fmt::format("file {} {} {}\nstep {} in,{}\n", name, sha256(text), file_stamp(file),
                            sha256(name), sha256(text));
    }
    package.write("generators/checksums.sha256", checksums);
    if (!GetParam()) return;
    const auto then = fs::file_time_type::clock::now() - std::chrono::hours(1);
    for (const auto& entry : fs::recursive_directory_iterator(package.path())) {
      if (!is_within(entry.path(), package / "data")) fs::last_write_time(entry.path(), then);
    }
    fs::last_write_time(
        package.write("generators/.generated", ledger + "author accepted/double.c\n"), then);
  }

  Ran succeed(const std::string& option = "--json") const {
    Ran ran = package.generate(option);
    EXPECT_EQ(ran.exit_code, 0) << ran;
    return ran;
  }
  /// Without their numbers.
  Data cases() const {
    Data files;
    for (const auto& [name, text] : package.data()) files[name.substr(name.find('-') + 1)] = text;
    return files;
  }
  void record() const {
    succeed();
    if (!GetParam()) fs::remove(package / "generators/.generated");
  }

  const Data earlier{
      {"secret/1-all-least.in", "1234511\n"},  {"secret/1-all-least.ans", "2469022 \n"},
      {"secret/2-all-gone.in", "1234512\n"},   {"secret/2-all-gone.ans", "2469024\n"},
      {"secret/3-all-random.in", "1234513\n"}, {"secret/3-all-random.ans", "2469026\n"},
      {"secret/4-all-big.in", "9123414\n"},    {"secret/4-all-big.ans", "18246828\n"},
      {"secret/5-c.in", "1234515\n"},          {"secret/5-c.ans", "2469030\n"}};
  const DoublingPackage package{"[" + entries + "]"};
};

INSTANTIATE_TEST_SUITE_P(WithAndWithoutLedger, EarlierData, testing::Bool());

TEST_P(EarlierData, StaysUnderEveryCommand) {
  const std::string checksums = package.read("generators/checksums.sha256");
  const Ran ran = package.run();
  EXPECT_EQ(ran.json()["cases"].size(), 5) << ran;
  EXPECT_THAT(ran.err, HasSubstr("generate --upgrade"));
  EXPECT_EQ(run_judge({"verify", package.path()}).exit_code, 0);
  EXPECT_EQ(succeed().err, "");
  EXPECT_EQ(package.data(), earlier);
  EXPECT_EQ(package.read("generators/checksums.sha256"), checksums);
}

TEST_P(EarlierData, MovesWhenCasesAreAdded) {
  Data wanted = cases();
  package.set_secret("[{n: {in: 7, count: 6}}, " + entries + "]");
  package.write("submissions/accepted/other.py", "print(2 * int(input()))\n");
  package.write("submissions/submissions.yaml", "accepted/double.c: {model_solution: true}\n");
  succeed();
  // The ledger shows that generators/ was edited, so its programs are believed.
  if (GetParam()) wanted["c.in"] = "3\n", wanted["c.ans"] = "6\n";
  EXPECT_THAT(cases(), IsSupersetOf(wanted));
  EXPECT_EQ(package.read("data/secret/07-all-least.in"), "1234511\n");
  EXPECT_EQ(package.data().size(), 22);
}

TEST_P(EarlierData, FollowsEditsOnceItIsOnRecord) {
  record();
  Data wanted = cases();
  package.write("generators/input.yaml", "# A comment.\r\n- line: {N: \"1..1e9\"}\r\n");
  package.set_secret("[" + replace_all(entries, "echo.c 3", "echo.c 4") + "]");
  succeed();
  wanted["c.in"] = "4\n";
  wanted["c.ans"] = "8\n";
  EXPECT_EQ(cases(), wanted);

  package.multiply_by(3);
  record();
  EXPECT_EQ(cases().at("all-gone.ans"), "3703536\n");

  package.write("generators/input.yaml", "- line: {N: 1..2e9}\n");
  succeed();
  EXPECT_EQ(cases().at("all-least.in"), "1\n");
  EXPECT_FALSE(cases().contains("all-gone.in"));
}

TEST_P(EarlierData, IsRemadeIfItNoLongerFitsItsEntry) {
  package.set_secret(
      "[" + replace_all(replace_all(entries, "9e6..2e7", "77"), "suite", "suite N=1234513..2e6") +
      "]");
  succeed();
  EXPECT_EQ(cases().at("all-big.in"), "77\n");
  EXPECT_EQ(cases().at("all-least.in"), "1234513\n");
}

TEST_P(EarlierData, OutlivesTheLossOfOneCase) {
  fs::remove(package / "data/secret/2-all-gone.in");
  EXPECT_THAT(succeed().err, HasSubstr("came out differently"));
  EXPECT_EQ(package.read("data/secret/3-all-random.in"), "1234513\n");
  EXPECT_EQ(package.data().size(), earlier.size());
}

TEST_P(EarlierData, IsRemadeByAnUpgrade) {
  for (int time = 0; time < 2; ++time) {
    const Ran checked = package.generate("--check");
    EXPECT_EQ(checked.exit_code, 1);
    EXPECT_THAT(checked.err, HasSubstr("generate --upgrade"));
    if (GetParam()) record();
  }
  succeed("--upgrade");
  EXPECT_EQ(cases().at("c.in"), "3\n");
  EXPECT_EQ(cases().at("all-least.ans"), "2\n");
  EXPECT_FALSE(cases().contains("all-gone.in"));
  succeed("--check");
}

TEST_P(EarlierData, IsMissedInACloneWithoutIt) {
  if (GetParam()) record();
  fs::remove(package / "generators/.generated");
  fs::remove_all(package / "data");
  const Ran ran = package.run();
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.err, HasSubstr("has other data than generators/checksums.sha256 listed"));
  EXPECT_THAT(succeed().err, HasSubstr("commit generators/"));
  succeed("--check");
}

TEST(Provenance, NamesTheUpgradeForKeptDataThatBreaksItsSubtask) {
  const auto subtask = [](const std::string& entry) {
    return "{a: {test_group.yaml: {input_validator_args: [N==7]}, data: {x: " + entry + "}}}";
  };
  const DoublingPackage package(subtask("input.yaml 1"));
  package.write("generators/input.yaml", "- line: {N: 1..9}\n");
  package.write("input_validators/check.c", "int main() { return 42; }");
  ASSERT_EQ(package.generate().exit_code, 0);
  // As if the judge that made it had passed over the condition.
  package.write("data/secret/a/x.in", "8\n");
  for (const char* file : {"generators/provenance.txt", "generators/checksums.sha256"})
    package.write(file, replace_all(package.read(file), sha256("7\n"), sha256("8\n")));
  fs::remove(package / "generators/.generated");

  EXPECT_THAT(package.generate().out, HasSubstr("`judge generate --upgrade` remakes it"));
  EXPECT_EQ(package.read("data/secret/a/x.in"), "8\n");
  EXPECT_EQ(package.generate("--upgrade").exit_code, 0);
  EXPECT_EQ(package.read("data/secret/a/x.in"), "7\n");

  package.set_secret(subtask("echo.c 8"));
  const Ran ran = package.generate();
  EXPECT_NE(ran.exit_code, 0);
  EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("N==7"), testing::Not(HasSubstr("--upgrade"))));
}

// Were these keys to change, every package's data would be made again.
TEST(Provenance, HasTheKeysThatPackagesHaveCommitted) {
  const DoublingPackage package("{a: echo.c 1, b: input.yaml N=2, c: input.yaml suite N=1..3}");
  package.write("generators/input.yaml", "- line: {N: 1..9}\n");
  package.generate();
  const std::string committed = package.read("generators/provenance.txt");
  // Of a generator, a call of the shape, a suite, its least case, and an answer.
  for (const char* start : {"b2843163", "72e800f9", "c5103ee6", "96d7ae64", "6d3ea24d"})
    EXPECT_THAT(committed, HasSubstr(start));
}

TEST(Provenance, TellsIncludedCasesFromAGroupsOwn) {
  const DoublingPackage package(
      "{a: {data: [all: input.yaml suite]}, b: {include: [a], data: [all: input.yaml suite "
      "N=5..9]}}");
  package.write("generators/input.yaml", "- line: {N: 1..9}\n");
  for (const auto& [name, text] :
       Data{{"a/1-all-gone", "4\n"}, {"b/1-all-gone", "4\n"}, {"b/2-all-gone", "5\n"}}) {
    package.write("data/secret/" + name + ".in", text);
    package.write("data/secret/" + name + ".ans", fmt::format("{} \n", 2 * std::stoi(text)));
  }
  package.write("generators/checksums.sha256",
                run_program({"sh", "-c", "sha256sum data/secret/*/*"}, {package.path()}).out);
  const Data before = package.data();
  package.generate();
  EXPECT_EQ(package.data(), before);
  fs::remove(package / "generators/.generated");
  package.generate("--upgrade");
  for (const auto& [name, text] : package.data())
    EXPECT_THAT(name, testing::Not(HasSubstr("gone")));
}

TEST(Provenance, TellsTheCasesOfAnUnnamedSuiteFromItsNeighbours) {
  const DoublingPackage package(
      "['': input.yaml suite, random: input.yaml 1, size: {generate: 'input.yaml {seed}', count: "
      "2}, '': {generate: 'input.yaml N=1..99 {seed}', count: 1}]");
  package.write("generators/input.yaml", "- line: {N: 1..1e9}\n");
  int number = 0;
  for (const char* name :
       {"least", "size-2", "size-5", "random", "random", "size-1", "size-2", "1"}) {
    const std::string stem = fmt::format("data/secret/{}-{}", ++number, name);
    package.write(stem + ".in", fmt::format("{}\n", number));
    package.write(stem + ".ans", fmt::format("{} \n", 2 * number));
  }
  package.write("generators/checksums.sha256",
                run_program({"sh", "-c", "sha256sum data/secret/*"}, {package.path()}).out);
  const Data before = package.data();
  EXPECT_EQ(package.generate().exit_code, 0);
  EXPECT_EQ(package.data(), before);
}

TEST(Provenance, KeepsTheMembersOfASuiteThatIsMostlyLeftOut) {
  const DoublingPackage package("[s: input.yaml suite]");
  package.write("generators/input.yaml", "- line: {N: 1..1e9}\n");
  package.write(
      "input_validators/v.c",
      "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); return 42 + (n > 1); }");
  ASSERT_EQ(package.generate().exit_code, 0);
  // As if the judge that made it had no such member.
  package.write("generators/provenance.txt",
                replace_all(package.read("generators/provenance.txt"), " least,", " "));
  EXPECT_EQ(package.generate().exit_code, 0);
  const Data data = package.data();
  EXPECT_FALSE(data.empty());
  for (const auto& [name, text] : data) EXPECT_THAT(name, testing::Not(HasSubstr("least")));
}

TEST(Provenance, MovesEachOfSeveralNamesakes) {
  const DoublingPackage package("[{a: echo.c 1}, {a: echo.c 2}]");
  package.write("data/secret/1-a.in", "8\n");
  package.write("data/secret/2-a.in", "9\n");
  package.write("generators/checksums.sha256",
                run_program({"sh", "-c", "sha256sum data/secret/*"}, {package.path()}).out);
  package.generate();
  package.set_secret("[{a: echo.c 5}, {a: echo.c 1}, {a: echo.c 2}]");
  package.generate("-j1");
  EXPECT_EQ(package.read("data/secret/2-a.in") + package.read("data/secret/3-a.in"), "8\n9\n");
}

}  // namespace
}  // namespace judge::test
