#include "problem/load.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

TEST(ProblemLayout, OfAPlainFolderIsLoose) {
  const Folder folder{{"1.in", ""}, {"1.ans", ""}, {"problem.yaml", "time_limit: 1"}};
  const ProblemLayout layout = load_problem(folder.path()).layout;
  EXPECT_TRUE(layout.is_loose);
  EXPECT_FALSE(layout.submissions_folder);
  EXPECT_FALSE(layout.secret_folder);
  EXPECT_EQ(layout.dialect, Dialect::other);
}

TEST(ProblemLayout, OfAPackageNamesItsFoldersAndItsDialect) {
  for (const auto& [version, dialect] : {std::pair{"legacy", Dialect::icpc_legacy},
                                         {"legacy-icpc", Dialect::icpc_legacy},
                                         {"2023-07-draft", Dialect::icpc_draft},
                                         {"2025-09-draft", Dialect::icpc_draft},
                                         {"2025-09", Dialect::icpc_2025_09}}) {
    const Folder folder{{"data/secret/1.in", ""},
                        {"data/secret/1.ans", ""},
                        {"problem.yaml", std::string("problem_format_version: ") + version}};
    const Problem problem = load_problem(folder.path());
    EXPECT_FALSE(problem.layout.is_loose);
    EXPECT_EQ(problem.layout.submissions_folder, problem.root / "submissions");
    EXPECT_EQ(problem.layout.secret_folder, problem.root / "data/secret");
    EXPECT_EQ(problem.layout.dialect, dialect) << version;
  }
}

TEST(ProblemLayout, OfAFlatPackageIsNoDialectThatAWriterCopies) {
  const Folder folder{{"1.in", ""}, {"1.out", ""}, {"domjudge-problem.ini", "timelimit=1"}};
  const Problem problem = load_problem(folder.path());
  EXPECT_EQ(problem.cases.size(), 1);
  EXPECT_FALSE(problem.layout.is_loose);
  EXPECT_EQ(problem.layout.dialect, Dialect::other);
}

}  // namespace
}  // namespace judge::test
