#include <future>

#include "base/archive.hpp"
#include "support/doubling_package.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;
using testing::Pair;
using Names = std::vector<std::string>;

Names written_by(const Ran& ran) {
  EXPECT_EQ(ran.exit_code, 0) << ran;
  return ran.json()["problems"][0]["written"];
}

std::string fault_of(const Ran& ran) {
  EXPECT_EQ(ran.exit_code, 2) << ran;
  return ran.out + ran.err;
}

TEST(Generate, WritesInputsAnswersAndChecksums) {
  const DoublingPackage package("[{a: echo.c 1}, {b: {in: 5}}, {c: {copy: kept/c}}]");
  package.write("generators/kept/c.in",
                "\xef\xbb\xbf"
                "7\r\n");
  package.write("generators/kept/c.ans", "fourteen\n");
  EXPECT_THAT(written_by(package.generate()),
              ElementsAre("secret/1-a", "secret/2-b", "secret/3-c"));
  EXPECT_THAT(package.data(),
              ElementsAre(Pair("secret/1-a.ans", "2\n"), Pair("secret/1-a.in", "1\n"),
                          Pair("secret/2-b.ans", "10\n"), Pair("secret/2-b.in", "5\n"),
                          Pair("secret/3-c.ans", "fourteen\n"), Pair("secret/3-c.in", "7\n")));
  const Ran checked =
      run_program({"sha256sum", "--check", "generators/checksums.sha256"}, {package.path()});
  EXPECT_EQ(checked.exit_code, 0) << checked;
  EXPECT_THAT(written_by(package.generate()), ElementsAre());
}

TEST(Generate, ACompiledGeneratorSeesItsOwnName) {
  const DoublingPackage package("{a: both.c}");
  package.write("generators/both.c", R"(#include <stdio.h>
#include <string.h>
int main(int argc, char** argv) { return strcmp(argv[0], "generators/both.c") || puts("1") < 0; })");
  EXPECT_THAT(written_by(package.generate()), ElementsAre("secret/a"));
}

TEST(Generate, RedoesWhatDependsOnAChange) {
  const DoublingPackage package("{a: echo.c 1, b: {in: 5}}");
  package.generate();
  const std::string input_stamp = file_stamp(package / "data/secret/a.in");
  package.multiply_by(3);
  EXPECT_THAT(written_by(package.generate()), ElementsAre("secret/a", "secret/b"));
  EXPECT_EQ(package.read("data/secret/a.ans"), "3\n");
  EXPECT_EQ(file_stamp(package / "data/secret/a.in"), input_stamp);

  package.write("generators/ending.h", "#define ENDING \"0\\n\"\n");
  EXPECT_THAT(written_by(package.generate()), ElementsAre("secret/a"));
  EXPECT_EQ(package.read("data/secret/a.ans"), "30\n");

  package.write("input_validators/never.c", "int main() { return 43; }");
  EXPECT_THAT(fault_of(package.generate()), HasSubstr("never.c rejects the input"));
}

// Its output shows whether it has run again. Only `judge generate` would object to that.
constexpr const char* clock_generator = R"(#include <stdio.h>
#include <time.h>
int main() { struct timespec t; clock_gettime(CLOCK_REALTIME, &t); printf("%ld\n", t.tv_nsec); })";

TEST(Generate, KeepsAnInputWhenItIsRenumberedOrItsSolutionChanges) {
  const DoublingPackage package("[{a: clock.c}]");
  package.write("generators/clock.c", clock_generator);
  ASSERT_EQ(package.run().exit_code, 0);
  const std::string input = package.read("data/secret/1-a.in");
  package.set_secret("[{new: {in: 1}}, {a: clock.c}]");
  package.multiply_by(3);
  ASSERT_EQ(package.run().exit_code, 0);
  EXPECT_EQ(package.read("data/secret/2-a.in"), input);
  EXPECT_FALSE(fs::exists(package / "data/secret/1-a.in"));
  EXPECT_THAT(fault_of(package.generate()), HasSubstr("prints something else each time"));
}

TEST(Generate, NeverTouchesFilesThatItDidNotWrite) {
  const DoublingPackage package("{a: echo.c 1, b: echo.c 2, c: echo.c 3}");
  package.write("data/secret/mine.in", "9\n");
  package.write("data/secret/a.in", "8\n");
  EXPECT_THAT(fault_of(package.generate()), HasSubstr("data/secret/a.in is not what"));
  package.write("data/secret/b.ans", "edited\n");
  package.set_secret("{d: echo.c 4}");
  EXPECT_THAT(package.generate().err, HasSubstr("mine.in is not in generators.yaml"));
  EXPECT_THAT(package.data(),
              ElementsAre(Pair("secret/a.in", "8\n"), Pair("secret/b.ans", "edited\n"),
                          Key("secret/d.ans"), Key("secret/d.in"), Pair("secret/mine.in", "9\n")));
}

TEST(Generate, DoesNotWriteOrCopyThroughLinksThatLeaveThePackage) {
  const Folder outside{{"x.in", "1\n"}};
  const DoublingPackage package("{a: {copy: x}}");
  fs::create_symlink(outside / "x.in", package / "generators/x.in");
  EXPECT_THAT(fault_of(package.generate()), HasSubstr("leads out of the package"));
  package.set_secret("{a: {in: 1}}");
  fs::create_directories(package / "data");
  fs::create_directory_symlink(outside.path(), package / "data/secret");
  EXPECT_THAT(fault_of(package.generate()), HasSubstr("is a link"));
  EXPECT_EQ(list_folder(outside.path()).size(), 1);
}

TEST(Generate, LeavesNothingOfACaseThatFails) {
  const DoublingPackage package("{bad: echo.c x, good: echo.c 1, lost: ecko.c 1}");
  const std::string fault = fault_of(package.generate("-j1"));
  EXPECT_THAT(fault, HasSubstr("generators.yaml:3: check.c rejects the input: out of range"));
  EXPECT_THAT(fault, HasSubstr("did you mean \"echo.c\""));
  EXPECT_THAT(package.data(), ElementsAre(Key("secret/good.ans"), Key("secret/good.in")));
  EXPECT_FALSE(fs::exists(package / "generators/checksums.sha256"));
  EXPECT_THAT(fault_of(package.run()), HasSubstr("cannot be generated"));
}

TEST(Generate, RetriesWithTheNextSeedAndTakesFilesThatAGeneratorWrites) {
  const DoublingPackage package("{a: {generate: 'gen.py {seed}', retries: 2}}");
  package.write("generators/gen.py", R"(import sys
seed = int(sys.argv[1])
assert seed % 2 == 0, "odd"
open("testcase.in", "w").write(f"{seed}\n")
open("testcase.ans", "w").write("given\n")
)");
  written_by(package.generate());
  EXPECT_THAT(package.data(),
              ElementsAre(Pair("secret/a.ans", "given\n"), Pair("secret/a.in", "217127398\n")));
  package.set_secret("{a: 'gen.py {seed}'}");
  EXPECT_THAT(fault_of(package.generate()), HasSubstr("AssertionError: odd"));
}

TEST(Generate, ValidatesIncludedCasesWithTheirNewGroupsArguments) {
  const auto groups = [](const std::string& most) {
    return "{g1: {data: {a: echo.c 50}}, g2: {include: [g1], test_group.yaml: "
           "{input_validator_args: [" +
           most + "]}}}";
  };
  const DoublingPackage package(groups("60"));
  written_by(package.generate());
  EXPECT_EQ(fs::read_symlink(package / "data/secret/g2/a.ans"), "../g1/a.ans");
  EXPECT_THAT(written_by(package.generate()), ElementsAre());
  package.set_secret(groups("40"));
  EXPECT_THAT(fault_of(package.generate("-j1")), HasSubstr("secret/g2/a: "));
}

TEST(Generate, WarnsOfMissedPatternsAndDuplicates) {
  const DoublingPackage package(
      R"({a: {in: "1\n23", match: {in: ['^23$', '1.2'], ans: '^7'}}, b: {in: "1\n23"}})");
  const Ran ran = package.generate();
  EXPECT_EQ(ran.json()["problems"][0]["warnings"],
            Names({"secret/a: the pattern \"^7\" for .ans is not found",
                   "secret/b has the same input as secret/a"}));
}

TEST(Generate, RecordsTheExchangeOfAnInteractiveSample) {
  const DoublingPackage package;
  package.write("problem.yaml", "problem_format_version: 2025-09\ntype: interactive\n");
  package.write(
      "output_validator/talk.py",
      "import sys\nprint(open(sys.argv[1]).read().strip(), flush=True)\ninput()\nsys.exit(42)\n");
  package.write("generators/generators.yaml",
                "data: {sample: {data: {a: {in: 4, in.download: {link: in}}}}}");
  written_by(package.generate());
  EXPECT_THAT(package.data(), ElementsAre(Pair("sample/a.ans", ""), Key("sample/a.in"),
                                          Pair("sample/a.in.download", "4\n"),
                                          Pair("sample/a.interaction", "<4\n>8\n")));
}

TEST(Generate, RecordsEachPassOfAMultiPassSample) {
  const DoublingPackage package;
  package.write("problem.yaml", "problem_format_version: 2025-09\ntype: multi-pass\n");
  package.write("output_validator/again.py", R"(import sys
if input() == "8": open(sys.argv[3] + "nextpass.in", "w").write("5\n")
sys.exit(42)
)");
  package.write("generators/generators.yaml", "data: {sample: {data: {a: {in: 4}}}}");
  written_by(package.generate());
  EXPECT_EQ(package.read("data/sample/a.interaction"), "<4\n>8\n---\n<5\n>10\n");
}

TEST(Generate, ChecksAgainstTheListWithoutWriting) {
  const DoublingPackage package;
  package.generate();
  package.write("data/secret/1-a.ans", "3\n");
  EXPECT_THAT(package.generate("--check").out, HasSubstr("1-a.ans: comes out differently"));
  fs::remove_all(package / "data");
  EXPECT_EQ(package.generate("--check").exit_code, 0);
  package.multiply_by(3);
  const Ran ran = package.generate("--check");
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("2-b.ans: comes out differently from its checksum"));
  EXPECT_THAT(ran.out, Not(HasSubstr(".in")));
  EXPECT_FALSE(fs::exists(package / "data"));
}

TEST(Generate, RefusesAnyUnknownKeyThatJudgingOnlyWarnsOf) {
  const DoublingPackage package("{a: {in: 1, wibble: 2}}");
  EXPECT_THAT(fault_of(package.generate()), HasSubstr("generators.yaml:3: unknown key \"wibble\""));
  const Ran ran = package.run();
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.err, HasSubstr("wibble"));
}

TEST(Generate, TwoJudgesMayWorkAtOnce) {
  const DoublingPackage package("{a: {generate: 'echo.c {seed}', count: 120}}");
  auto other = std::async(std::launch::async, [&] { return package.generate(); });
  const Ran ran = package.run();
  EXPECT_EQ(other.get().exit_code, 0);
  ASSERT_EQ(ran.exit_code, 0) << ran;
  EXPECT_EQ(ran.json()["cases"].size(), 120);
}

TEST(Generate, KeepsWhatItFinishedWhenItIsKilled) {
  const DoublingPackage package("{a: echo.c 1, b: slow.py}");
  package.write("generators/slow.py", "import time\nprint(1, flush=True)\ntime.sleep(50)\n");
  run_program(
      {"sh", "-c",
       R"("$0" generate -j1 . & for i in $(seq 600); do [ -e data/secret/a.in ] && break; sleep 0.05; done; kill -9 $!)",
       judge_program()},
      {package.path()});
  EXPECT_THAT(package.data(), ElementsAre(Key("secret/a.ans"), Key("secret/a.in")));
  package.set_secret("{a: echo.c 2}");
  EXPECT_EQ(package.run().exit_code, 0);
  EXPECT_EQ(package.read("data/secret/a.in"), "2\n");
}

TEST(FreshData, FollowsEditsAndDeletions) {
  const DoublingPackage package("{a: echo.c 1}");
  EXPECT_EQ(package.run().exit_code, 0);
  fs::remove(package / "data/secret/a.ans");
  EXPECT_EQ(package.run().exit_code, 0);
  package.set_secret("{a: echo.c 2}");
  EXPECT_EQ(package.run().exit_code, 0);
  EXPECT_EQ(package.read("data/secret/a.ans"), "4\n");
  package.write("data/secret/a.in", "21\n");
  EXPECT_EQ(package.run().exit_code, 0);
  EXPECT_THAT(package.data(),
              ElementsAre(Pair("secret/a.ans", "42\n"), Pair("secret/a.in", "21\n")));
}

TEST(FreshData, KnowsCommittedDataByItsChecksums) {
  const DoublingPackage package("{a: echo.c 1}");
  package.generate();
  fs::remove(package / "generators/.generated");
  package.set_secret("{a: echo.c 2}");
  EXPECT_EQ(package.run().exit_code, 0);
  EXPECT_EQ(package.read("data/secret/a.in"), "2\n");
}

TEST(FreshData, JudgesShippedDataAsItIs) {
  for (const char* cases : {"[{a: echo.c 1}]", "[{a: missing.hs}]", "[{a: {cuont: 2}}]",
                            "{7-a: echo.c 1}", "[{a: echo.c 1}, {b: missing.hs}]"}) {
    const DoublingPackage package(cases);
    package.write("data/secret/1-a.in", "4\n");
    package.write("data/secret/1-a.ans", "9\n");
    const auto shipped = package.data();
    EXPECT_EQ(package.run().json()["verdict"], "WA") << cases;
    EXPECT_EQ(package.data(), shipped) << cases;
    EXPECT_FALSE(fs::exists(package / "generators/.generated")) << cases;
  }
}

TEST(FreshData, AddsWhatItCanToShippedDataEveryTime) {
  const DoublingPackage package("{a: echo.c 1, b: missing.hs, c: echo.c 3}");
  package.write("data/secret/a.in", "4\n");
  package.write("data/secret/a.ans", "8\n");
  for (int time = 0; time < 2; ++time) {
    const Ran ran = package.run();
    EXPECT_EQ(ran.json()["cases"].size(), 2) << ran;
    EXPECT_THAT(ran.err, HasSubstr("is judged on the data that it ships"));
  }
  const Folder work{{"class/ann.sh", "echo 8"}};
  for (const Ran& ran :
       {run_judge({"grade", package.path(), work / "class", "--out", work / "marks"}),
        run_judge({"export", package.path(), "--out", work / "a.zip"})}) {
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_THAT(ran.err, HasSubstr("some cases of"));
  }
  package.set_secret("{a: echo.c 1, c: missing.hs}");
  EXPECT_THAT(fault_of(package.run()), HasSubstr("cannot be generated"));
}

TEST(FreshData, TakesACasesHiddenFilesToTheCache) {
  const DoublingPackage package("{a: {in: 1, ans: kept}}");
  package.write("data/secret/a.files/.rc", "kept");
  const Folder work{{"reads.py", "print(open('.rc').read())"}};
  write_zip(work / "double.zip", zip_entries_of(package.path()));
  const Ran ran = run_judge({"run", work / "double.zip", work / "reads.py"});
  EXPECT_EQ(ran.exit_code, 0) << ran;
}

TEST(FreshData, GoesToTheCacheForAZipOrAReadOnlyFolder) {
  const DoublingPackage package;
  const Folder work;
  write_zip(work / "double.zip", zip_entries_of(package.path()));
  const Ran zipped = run_judge({"run", work / "double.zip", package / package.solution, "--json"});
  EXPECT_EQ(zipped.json()["cases"].size(), 2) << zipped;

  fs::permissions(package.path(), fs::perms::owner_write, fs::perm_options::remove);
  const Ran ran = package.run();
  fs::permissions(package.path(), fs::perms::owner_write, fs::perm_options::add);
  EXPECT_EQ(ran.json()["cases"].size(), 2) << ran;
  EXPECT_FALSE(fs::exists(package / "data"));
}

TEST(Generate, NamesASolutionThatCrashesAndTheLineOfOneThatIsMissing) {
  const DoublingPackage package("{a: {in: 5}}");
  package.write(package.solution, "int main() { return 1; }");
  EXPECT_THAT(fault_of(run_judge({"generate", package.path()})),
              HasSubstr("generators.yaml:3: the solution accepted/double.c gets RTE"));
  package.write("generators/generators.yaml",
                "solution: /gone.c\n" + package.read("generators/generators.yaml"));
  EXPECT_THAT(fault_of(run_judge({"generate", package.path()})),
              HasSubstr("generators.yaml:1: the solution /gone.c does not exist"));
}

}  // namespace
}  // namespace judge::test
