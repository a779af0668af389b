#include "base/hash.hpp"
#include "support/command.hpp"
#include "support/packages.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

const std::string two_kinds_of_tests = R"(title = "Twice"
timelimit = 2.0
[[tests]]
name = "example.in"
number = 1
[[tests]]
name = "large.cpp"
number = 1
[params]
N_MAX = 1_000
)";

/// A repository with the one problem "print twice the number".
class Repository : public Folder {
 public:
  Repository() {
    write("common/io.h", R"(#include <stdio.h>
inline long long next(FILE* file = stdin) { long long n = -1; fscanf(file, "%lld", &n); return n; }
inline void put(long long n) { printf("%lld\n", n); })");
    add("info.toml", two_kinds_of_tests);
    add("gen/example_00.in", "1\n");
    add("lib/most.hpp", "#include \"../params.h\"\nconst long long most = N_MAX;\n");
    add_program(
        "gen/large.cpp",
        "#include \"../lib/most.hpp\"\nint main(int, char** v) { put(most + *v[1] - '0'); }");
    add_program("verifier.cpp", "#include \"params.h\"\nint main() { return next() > N_MAX; }");
    add_program(
        "checker.cpp",
        R"(int main(int, char** v) { return next(fopen(v[2], "r")) != next(fopen(v[3], "r")); })");
    add_program("sol/correct.cpp", "int main() { put(2 * next()); }");
    publish("2000\n");
  }

  fs::path problem() const { return path() / "sample/twice"; }
  void add(const fs::path& name, std::string_view text) const { write(problem() / name, text); }
  void add_program(const fs::path& name, const std::string& code) const {
    add(name, "#include \"io.h\"\n" + code + "\n");
  }
  void publish(std::string_view large_answer) const {
    const nlohmann::json hashes{{"example_00.in", sha256("1\n")},
                                {"example_00.out", sha256("2\n")},
                                {"large_00.in", sha256("1000\n")},
                                {"large_00.out", sha256(large_answer)}};
    add("hash.json", hashes.dump(2));
  }
};

TEST(LibraryChecker, TheDataIsHeldToThePublishedDigests) {
  const Repository repository;
  const Ran same = run_judge({"generate", repository.problem(), "--check"});
  EXPECT_EQ(same.exit_code, 0) << same;
  repository.publish("2001\n");
  const Ran other = run_judge({"generate", repository.problem(), "--check"});
  EXPECT_EQ(other.exit_code, 1);
  EXPECT_THAT(other.out, HasSubstr("out/large_00.out: comes out differently"));
  EXPECT_THAT(run_judge({"run", repository.problem() / "sol/correct.cpp"}).err,
              HasSubstr("hash.json"));
}

TEST(LibraryChecker, VerifyHoldsSolutionsToTheirEntries) {
  const Repository repository;
  repository.add_program("sol/small.cpp", "int main() { put(2 * next() % 100); }");
  repository.add("sol/function.cpp", "#include \"twice.hpp\"\nint twice(int n) { return n + n; }");
  repository.add("grader/twice.hpp", "int twice(int n);\n");
  repository.add_program("grader/grader.cpp",
                         "#include \"twice.hpp\"\nint main() { put(twice(next())); }");
  const auto verify_with = [&](const std::string& keys) {
    repository.add("info.toml", two_kinds_of_tests +
                                    "[[solutions]]\nname = 'function.cpp'\nfunction = true\n"
                                    "[[solutions]]\nname = 'small.cpp'\n" +
                                    keys);
    return run_judge({"verify", repository.problem()}).exit_code;
  };
  EXPECT_EQ(verify_with("expect = 'WA'"), 0);
  EXPECT_EQ(verify_with("allow_wa = true"), 0);
  EXPECT_EQ(verify_with("allow_tle = true"), 1);
  EXPECT_EQ(verify_with("expect = 'RE'\nallow_wa = true"), 1);
  EXPECT_EQ(run_judge({"run", repository.problem() / "sol/function.cpp"}).exit_code, 0);
  EXPECT_FALSE(fs::exists(repository.problem() / "in"));
  EXPECT_FALSE(fs::exists(repository.problem() / "params.h"));
}

TEST(LibraryChecker, AProblemTakenOutOfItsRepositoryAsksForTheHeaders) {
  const Repository repository;
  repository.add("checker.cpp", "#include \"testlib.h\"\n");
  fs::rename(repository / "common", repository / "moved");
  EXPECT_THAT(error_of([&] { load_problem(repository.problem()); }), HasSubstr("common/"));
  fs::rename(repository / "moved", repository.problem() / "common");
  EXPECT_EQ(load_problem(repository.problem()).cases.size(), 2U);
}

TEST(LibraryChecker, AKeyOfEndlessPartsIsRefused) {
  const Repository repository;
  std::string key;
  while (key.size() < 1'000'000) key += "a.";
  repository.add("info.toml", key + "a = 1\n");
  EXPECT_THAT(error_of([&] { load_problem(repository.problem()); }), HasSubstr("64 KiB"));
}

TEST(LibraryChecker, AFaultIsGivenWithItsLine) {
  for (const auto& [more, message] :
       {std::pair("[[tests]\n", "info.toml:11: this is not valid TOML"),
        {"[[ = 1\n", "info.toml:11: this is not valid TOML"},
        {"é = 1\n", "info.toml:11: this is not valid TOML"},
        {"[[tests]]\nname = 'gone.cpp'\nnumber = 1", "info.toml:11: there is no gen/gone.cpp"},
        {"[[tests]]\nname = 'large.cpp'\nnumber = 'x'", "info.toml:13: `number` must be"},
        {"[[solutions]]\nname = '../x.cpp'", "info.toml:12: `name` must name a file within"},
        {"[[solutions]]\nname = 'a.cpp'\nexpect = 'OK'", "info.toml:13: `expect` must be"}}) {
    const Repository repository;
    repository.add("info.toml", two_kinds_of_tests + more);
    EXPECT_THAT(error_of([&] { load_problem(repository.problem()); }), HasSubstr(message));
  }
}

}  // namespace
}  // namespace judge::test
