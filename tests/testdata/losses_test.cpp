// No command of the setter's destroys or silently changes what the setter made.
#include "base/archive.hpp"
#include "render/output_file.hpp"
#include "support/doubling_package.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string triples =
    "#include <stdio.h>\nint main() { long n; scanf(\"%ld\", &n); printf(\"%ld\\n\", n * 3); }\n";

void expect_refusal(const std::vector<std::string>& command, const fs::path& kept) {
  const std::string before = read_file(kept);
  const Ran ran = run_judge(command);
  EXPECT_EQ(ran.exit_code, 2) << ran;
  EXPECT_THAT(ran.err, HasSubstr("write to another file"));
  EXPECT_EQ(read_file(kept), before) << kept;
}

TEST(Outputs, NeverReplaceAnInputOrAFileOfTheUsers) {
  const DoublingPackage package;
  const Folder work{{"notes.html", "<!doctype html>mine"},
                    {"theirs.zip", "PK\3\4 made by another tool"}};
  const fs::path zip = work / "p.zip";
  write_zip(zip, zip_entries_of(package.path()));
  fs::create_symlink(zip, work / "link.zip");
  fs::create_hard_link(zip, work / "hard.zip");
  fs::create_directory_symlink(package.path(), work / "there");
  for (const fs::path& out : {zip, work / "link.zip", work / "hard.zip", work / "theirs.zip"}) {
    expect_refusal({"export", zip, "--out", out}, out);
  }
  expect_refusal({"export", zip, "--out", zip, "--to", "gradescope"}, zip);
  package.write("include/python3/__init__.py", "");
  for (const char* name : {"problem.yaml", "include/python3/__init__.py"}) {
    expect_refusal({"export", package.path(), "--out", work / "there" / name}, package / name);
  }
  expect_refusal({"verify", package.path(), "--html", work / "notes.html"}, work / "notes.html");
  expect_refusal({"verify", work.path(), "--junit", zip}, zip);
}

TEST(Outputs, ReplaceTheirOwnEarlierFilesWithNoCacheToAsk) {
  const DoublingPackage package;
  const Folder work{{"reserved.xml", ""}};
  for (int time = 0; time < 2; ++time) {
    const Ran exported =
        run_judge({"export", package.path(), "--out", package / "p.zip", "--no-cache"});
    EXPECT_EQ(exported.exit_code, 0) << exported;
    const Ran verified = run_judge(
        {"verify", package.path(), "--junit", work / "reserved.xml", "--html", work / "v.html"});
    EXPECT_EQ(verified.exit_code, 0) << verified;
  }
  EXPECT_THAT(work.read("reserved.xml"), HasSubstr("<testsuite"));
}

TEST(Outputs, APictureReplacesOnlyAnEarlierOne) {
  const Folder work{{"mine.svg", "<svg>mine</svg>"}};
  Cache cache(work / "cache");
  const auto draw = [&](const char* name, const char* image) {
    return error_of([&] { write_output(cache, work / name, OutputKind::picture, image); });
  };
  EXPECT_THAT(draw("mine.svg", "<svg/>"), HasSubstr("did not write it"));
  draw("drawn.svg", "<svg>1</svg>");
  draw("drawn.svg", "<svg>2</svg>");
  EXPECT_EQ(work.read("drawn.svg"), "<svg>2</svg>");
}

TEST(Checksums, DoNotMakeACaseOfTheUsersRemovable) {
  const DoublingPackage package("{a: echo.c 1}");
  package.generate();
  // Its input is that of a generated case, but its answer is its own.
  package.write("data/secret/mine.in", "1\n");
  package.write("data/secret/mine.ans", "two\n");
  // Its files are those of a generated case, the other way round.
  package.write("data/secret/swapped.in", "2\n");
  package.write("data/secret/swapped.ans", "1\n");
  const Ran listed = run_program({"sh", "-c", "sha256sum data/secret/*"}, {package.path()});
  package.write("generators/checksums.sha256", listed.out);
  const auto before = package.data();
  EXPECT_THAT(package.run().err, HasSubstr("mine.in is not in generators.yaml"));
  package.generate();
  package.generate();
  EXPECT_EQ(package.data(), before);
}

TEST(Checksums, LetARenumberedCaseOfAFreshCloneMove) {
  const DoublingPackage package("[{a: echo.c 1}]");
  package.generate();
  fs::remove(package / "generators/.generated");
  package.set_secret("[{new: echo.c 5}, {a: echo.c 1}]");
  package.generate();
  EXPECT_FALSE(fs::exists(package / "data/secret/1-a.in"));
  EXPECT_EQ(package.data().size(), 4U);
}

TEST(Answers, KeepTheirAuthorWhenASolutionIsAdded) {
  const DoublingPackage package("{a: echo.c 1}");
  package.generate();
  package.write("submissions/accepted/alice.c", triples);
  package.set_secret("{a: echo.c 1, b: echo.c 5}");
  EXPECT_EQ(run_judge({"verify", package.path()}).exit_code, 1);
  EXPECT_EQ(package.read("data/secret/a.ans") + package.read("data/secret/b.ans"), "2\n10\n");
  package.multiply_by(4);
  EXPECT_THAT(package.generate().err, Not(HasSubstr("made by")));
  EXPECT_EQ(package.read("data/secret/a.ans"), "4\n");
}

TEST(Answers, AnnounceANewAuthor) {
  for (const bool is_named : {true, false}) {
    const DoublingPackage package("{a: echo.c 1}");
    package.generate();
    const fs::path alice = package.write("submissions/accepted/alice.c", triples);
    if (is_named) {
      package.write("submissions/submissions.yaml", "accepted/alice.c: {model_solution: true}");
    } else {
      fs::remove(package / package.solution);
    }
    EXPECT_THAT(run_judge({"run", package.path(), alice}).err,
                HasSubstr("now made by accepted/alice.c in place of accepted/double.c"));
    EXPECT_EQ(package.read("data/secret/a.ans"), "3\n");
  }
}

TEST(Answers, AreNotChangedOnAGuessWhenTheirAuthorIsUnknown) {
  const DoublingPackage package("{a: echo.c 1}");
  package.generate();
  fs::remove(package / "generators/.generated");
  package.write("submissions/accepted/alice.c", triples);
  EXPECT_THAT(package.run().err, HasSubstr("alice.c would change the answer"));
  EXPECT_EQ(package.read("data/secret/a.ans"), "2\n");
  fs::remove_all(package / "data");
  EXPECT_EQ(package.generate().exit_code, 2);
}

}  // namespace
}  // namespace judge::test
