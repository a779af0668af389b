// Each language, in each sandbox tier, on one program that behaves as its input tells it to.
#include <map>

#include "support/command.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {
namespace {

struct Sample {
  std::string code;
  std::string file;
  /// By its input: 1 prints 2 after deep recursion and much garbage, 2 hoards memory, 3 asks for
  /// 16 GB at once and fills it, and 4 crashes.
  std::string text;
  int memory_mib = 64;
};

std::ostream& operator<<(std::ostream& stream, const Sample& sample) {
  return stream << sample.code;
}

constexpr const char* python_sample = R"(import sys
sys.setrecursionlimit(10**6)
def deep(n): return n and deep(n - 1) + 1
mode = int(input())
if mode == 1:
    for i in range(3000): garbage = [i] * 10000
    print(deep(20000) // 10000)
hoard = []
while mode == 2: hoard.append([len(hoard)] * 100000)
if mode == 3: hoard = [1] * 2000000000
if mode == 4: print(1 // 0)
)";

const std::vector<Sample> samples = {
    {"cpp", "a b.cpp", R"(#include <cstdio>
#include <vector>
int main() {
  int mode; scanf("%d", &mode);
  std::vector<std::vector<long>> hoard;
  while (mode == 2) hoard.emplace_back(100000, 1);
  if (mode == 3) hoard.emplace_back(2000000000, 1);
  printf("%ld", mode == 1 ? 2 : hoard.at(0)[mode]);
})"},
    {"python3", "a b.py", python_sample},
    {"python2", "a b.py", python_sample},
    {"pypy3", "a b.py", python_sample, 192},
    {"java", "a b.java", R"(import java.util.*;
public class Solver {
  static long[] garbage;
  static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
  public static void main(String[] x) {
    int mode = new Scanner(System.in).nextInt();
    for (int i = 0; mode == 1 && i < 300; i++) garbage = new long[i % 2 * 300000 + 1000];
    List<long[]> hoard = new ArrayList<>();
    while (mode == 2) hoard.add(new long[100000]);
    if (mode == 3) hoard.add(new long[2000000000]);
    System.out.println(deep(100000) / 50000 / (mode == 4 ? 0 : 1));
  }
})"},
    {"kotlin", "a b.kt", R"(fun deep(n: Int): Int = if (n == 0) 0 else deep(n - 1) + 1
fun main() {
  val mode = readLine()!!.toInt()
  val hoard = ArrayList<LongArray>()
  repeat(300) { hoard.add(LongArray(100000)); hoard.clear() }
  while (mode == 2) hoard.add(LongArray(100000))
  if (mode == 3) hoard.add(LongArray(2000000000))
  println(deep(100000) / 50000 / (if (mode == 4) 0 else 1))
})"},
    {"rust", "a b.rs", R"(fn main() {
  let mode: usize = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
  let mut hoard: Vec<Vec<u64>> = vec![];
  while mode == 2 && hoard.len() < 99999 { hoard.push(vec![1; 100000]); }
  if mode == 3 { hoard.push(vec![1; 2000000000]); }
  println!("{}", if mode == 1 { 2 } else { hoard[0][mode] });
})"},
    {"go", "_a b_test.go", R"(package main
import "fmt"
var hoard [][]int64
func deep(n int) int { if n == 0 { return 0 }; return deep(n-1) + 1 }
func keep(n int) { a := make([]int64, n); for i := range a { a[i] = 1 }; hoard = append(hoard, a) }
func main() {
  var mode int
  fmt.Scan(&mode)
  for i := 0; i < 300; i++ { keep(100000); hoard = nil }
  for mode == 2 { keep(100000) }
  if mode == 3 { keep(2000000000) }
  fmt.Println(deep(100000) / 50000 * 3 / (4 - mode))
})"},
    {"javascript", "a b.js", R"(const mode = Number(require("fs").readFileSync(0, "utf8"));
const deep = n => n && deep(n - 1) + 1;
let hoard = [];
for (let i = 0; i < 1000; i++) hoard = new Array(10000).fill(i);
while (mode == 2) hoard.push(new Array(100000).fill(1));
if (mode == 3) new Float64Array(2000000000).fill(1);
console.log(mode == 4 ? null.x : deep(100000) / 50000);
)",
     128},
    {"csharp", "a b.cs", R"(using System;
class Solver {
  static int Deep(int n) { return n == 0 ? 0 : Deep(n - 1) + 1; }
  static long[] Filled(int n) { var a = new long[n]; for (int i = 0; i < n; i++) a[i] = 1; return a; }
  static void Main() {
    int mode = int.Parse(Console.ReadLine());
    var hoard = new System.Collections.Generic.List<long[]>();
    for (int i = 0; i < 300; i++) Filled(100000);
    while (mode == 2) hoard.Add(Filled(100000));
    if (mode == 3) Filled(2000000000);
    Console.WriteLine(Deep(100000) / 50000 * 3 / (4 - mode));
  }
})"},
};

std::optional<std::string> why_unavailable(const std::string& language, const std::string& tier) {
  Sandbox sandbox(tier_named(tier));
  try {
    sandbox.tier();
  } catch (const Error& error) {
    return error.what();
  }
  Cache cache(test::shared_cache());
  Toolchain toolchain(sandbox, cache);
  const Language& entry = toolchain.languages().named(language);
  try {
    toolchain.version_of(entry);
  } catch (const MissingLanguage& error) {
    return error.what();
  }
  return std::nullopt;
}

class EachLanguage : public testing::TestWithParam<std::tuple<Sample, std::string>> {};

TEST_P(EachLanguage, GetsTheRightVerdicts) {
  const auto& [sample, tier] = GetParam();
  if (const auto reason = why_unavailable(sample.code, tier)) GTEST_SKIP() << *reason;
  const test::Folder folder{{sample.file, sample.text}};
  for (const std::string mode : {"1", "2", "3", "4"}) {
    folder.write(mode + ".in", mode + "\n");
    folder.write(mode + ".ans", "2\n");
  }
  const test::Ran ran = test::run_judge(
      {"run", sample.file, "--language", sample.code, "--sandbox", tier, "--all", "--json",
       "--time-limit", "20", "--memory-limit", std::to_string(sample.memory_mib)},
      {folder.path()});
  const nlohmann::json result = ran.json();
  std::vector<std::string> verdicts;
  for (const auto& each : result["cases"]) verdicts.push_back(each["verdict"]);
  EXPECT_THAT(verdicts, testing::ElementsAre("AC", "MLE", "MLE", "RTE")) << ran;
}

INSTANTIATE_TEST_SUITE_P(, EachLanguage,
                         testing::Combine(testing::ValuesIn(samples),
                                          testing::Values("namespaces", "landlock")),
                         [](const auto& each) {
                           return std::get<0>(each.param).code + "_" + std::get<1>(each.param);
                         });

TEST(WorkingDirectory, HoldsTheOtherPartsOfAScript) {
  const test::Folder folder{
      {"p/main.sh", ". ./part.sh"}, {"p/part.sh", "echo 1"}, {"1.in", ""}, {"1.ans", "1"}};
  const test::Ran ran = test::run_judge({"run", ".", "p"}, {folder.path()});
  EXPECT_EQ(ran.exit_code, 0) << ran;
}

TEST(Packages, InstallingOneOutdatesRememberedResults) {
  const test::Folder folder{{"p/1.in", ""}, {"p/1.ans", "7"}, {"class/ann.py", "import seven"}};
  const test::Ran made =
      test::run_program({"/usr/bin/python3", "-m", "venv", "--without-pip", folder / "env"});
  ASSERT_EQ(made.exit_code, 0) << made;
  const auto verdict = [&] {
    const test::Ran ran =
        test::run_judge({"grade", "p", "class", "--out", "marks", "--json"},
                        {folder.path(), {"PATH=" + (folder / "env/bin").native()}});
    return ran.json()["students"][0]["verdict"].get<std::string>();
  };
  EXPECT_EQ(verdict(), "RTE");
  write_file(list_folder(folder / "env/lib").at(0).path() / "site-packages/seven.py", "print(7)");
  EXPECT_EQ(verdict(), "AC");
}

TEST(Doctor, TellsWorkingFromMissingFromBroken) {
  const test::Folder folder{
      {"languages.yaml", "kotlin: {tool: no-such-kotlinc}\nbash: {trial: echo 7}"}};
  const test::Ran ran =
      test::run_judge({"doctor", "--json"}, {folder.path(), {"JUDGE_LANGUAGES=languages.yaml"}});
  EXPECT_EQ(ran.exit_code, 1);
  const nlohmann::json doctor_result = ran.json();
  EXPECT_THAT(doctor_result["sandbox"].get<std::string>(),
              testing::AnyOf("namespaces", "landlock"));
  std::map<std::string, nlohmann::json> languages;
  for (const auto& language : doctor_result["languages"]) languages[language["code"]] = language;
  EXPECT_EQ(languages["c"]["status"], "ok");
  EXPECT_THAT(languages["python3"]["version"].get<std::string>(), testing::StartsWith("Python 3."));
  EXPECT_EQ(languages["kotlin"]["status"], "missing");
  EXPECT_EQ(languages["bash"]["status"], "broken");
}

TEST(Doctor, GivesATalkativeToolOneLine) {
  const test::Folder folder;
  const auto tool = [&](const std::string& name, const std::string& script) {
    make_executable(folder.write("bin/" + name, "#!/bin/sh\n" + script));
    return (folder / "bin" / name).native();
  };
  folder.write("languages.yaml",
               fmt::format("bash: {{tool: {}}}\nkotlin: {{tool: {}}}",
                           tool("warns", "printf 'warning: old since 13\\nshell 1.2\\n' >&2"),
                           tool("shim", "printf 'not found\\n\\nsome advice\\n' >&2; exit 127")));
  const test::Ran ran =
      test::run_judge({"doctor"}, {folder.path(), {"JUDGE_LANGUAGES=languages.yaml"}});
  EXPECT_THAT(ran.out, testing::ContainsRegex("\nBash +[a-z]+ +shell 1.2\n"));
  EXPECT_THAT(ran.out, testing::HasSubstr("failed: not found\nRust"));
}

}  // namespace
}  // namespace judge
