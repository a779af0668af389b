// What a server shares among submissions, and what it must not.
#include <algorithm>

#include "server/state/submissions.hpp"
#include "support/served.hpp"

namespace judge::test {
namespace {

std::optional<Verdict> settled_verdict(const Course& course, Client& client,
                                       const std::string& path) {
  client.settled(path);
  server::Database database(course.database());
  return server::find_submission(database, std::stoll(fs::path(path).filename())).value().verdict;
}

Served class_with_own_cache(const Course& course) {
  return Served(course / "course", {"--roster", course / "roster.csv"},
                {"env", "JUDGE_CACHE_DIR=" + (course / "cache").native()});
}

TEST(LongLife, JudgingGoesOnAfterTheCacheIsDeleted) {
  const Course course;
  const Served served = class_with_own_cache(course);
  Client ada = served.signed_in("ada");
  for (int round = 0; round < 2; ++round) {
    for (const std::string& path : {ada.hand_in("double", "a.py", Course::doubles),
                                    ada.hand_in("lab", "lab.py", Course::squares)}) {
      EXPECT_EQ(settled_verdict(course, ada, path), Verdict::AC) << served.log();
    }
    fs::remove_all(course / "cache");
  }
}

TEST(LongLife, HeadersThatSixSubmissionsShareArePrecompiled) {
  const Course course;
  const Served served = class_with_own_cache(course);
  Client ada = served.signed_in("ada");
  const auto is_precompiled = [](const fs::path& file) { return file.extension() == ".gch"; };
  for (int number = 1; number <= 6; ++number) {
    const std::string program = fmt::format(
        "#include <cstdio>\n"
        "int main() {{ int n = {}; std::scanf(\"%d\", &n); std::printf(\"%d\\n\", 2 * n); }}\n",
        number);
    EXPECT_EQ(settled_verdict(course, ada, ada.hand_in("double", "a.cpp", program)), Verdict::AC);
    EXPECT_EQ(std::ranges::count_if(fs::recursive_directory_iterator(course / "cache/entries"),
                                    is_precompiled),
              number / 6);
  }
}

TEST(LongLife, NothingThatOneStudentsProgramLeavesReachesTheNext) {
  const Course course;
  const Served served = course.serve_class({"--jobs", "1"});
  Client ada = served.signed_in("ada");
  Client bob = served.signed_in("bob");
  const std::string leaves = R"(import builtins, math, os
def square(n):
    builtins.left = math.pi = os.environ["LEFT"] = "yes"
    open("left", "w").close()
    return n * n
)";
  const std::string looks = R"(import builtins, math, os
def square(n):
    assert not (hasattr(builtins, "left") or math.pi == "yes" or "LEFT" in os.environ)
    assert not os.path.exists("left")
    return n * n
)";
  EXPECT_EQ(settled_verdict(course, ada, ada.hand_in("lab", "lab.py", leaves)), Verdict::AC);
  EXPECT_EQ(settled_verdict(course, bob, bob.hand_in("lab", "lab.py", looks)), Verdict::AC);
}

}  // namespace
}  // namespace judge::test
