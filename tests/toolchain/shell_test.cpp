// A correct program that works in a shell works under the judge.
#include "base/text.hpp"
#include "sandbox/host.hpp"
#include "support/command.hpp"

namespace judge {
namespace {

using test::Folder;

// A package with one case, whose answer is "ok".
class AsInAShell : public testing::Test {
 protected:
  testing::AssertionResult accepts(const std::string& source,
                                   const std::vector<std::string>& variables = {}) const {
    const test::Ran ran =
        test::run_judge({"run", "p", "own/" + source}, {folder.path(), variables});
    if (ran.exit_code == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << source << ": " << ran;
  }

  testing::AssertionResult accepts_text(const std::string& name, std::string_view text) const {
    folder.write("own/" + name, text);
    return accepts(name);
  }

  Folder folder{
      {"p/problem.yaml", "problem_format_version: 2025-09\nname: P\nlimits: {time_limit: 10}\n"},
      {"p/data/secret/1.in", ""},
      {"p/data/secret/1.ans", "ok"}};
};

TEST_F(AsInAShell, PythonSeesWhatItWouldThere) {
  const fs::path source = folder.write("own/a.py", R"("""
>>> Point().x
3
"""
import sys
print([name for name in sys.modules if name.endswith("customize") or name == "site"])
import builtins, doctest, inspect, os, pickle, traceback, unittest
class Point: x = 3
class Test(unittest.TestCase):
    def test_it(self): print("tested")
def depth(n):
    try: return depth(n + 1)
    except RecursionError: return n
print(sorted(vars(builtins)), sorted(globals()), type(__loader__), __spec__, __name__, depth(1))
print(os.path.samefile(sys.path[0], "."), os.path.samefile(sys.argv[0], "a.py"), sys.argv[1:])
print(os.path.dirname(__file__) == os.getcwd(), len(sys.meta_path), sys.flags.no_site)
print(pickle.loads(pickle.dumps(Point())).x, doctest.testmod(), inspect.getsource(Point))
print([frame.line for frame in traceback.extract_stack()])
unittest.main()
)");
  const test::Ran plainly = test::run_program({"python3", "-B", "a.py"}, {source.parent_path()});
  ASSERT_EQ(plainly.exit_code, 0) << plainly;
  folder.write("p/data/secret/1.ans", plainly.out);
  EXPECT_TRUE(accepts("a.py"));
}

TEST_F(AsInAShell, PythonCanStartItselfAgain) {
  EXPECT_TRUE(accepts_text("a.py", R"(import multiprocessing
def speak(): print("ok")
if __name__ == "__main__": multiprocessing.get_context("spawn").Process(target=speak).start()
)"));
}

TEST_F(AsInAShell, AProgramCanAskWhoRunsIt) {
  EXPECT_TRUE(accepts_text("a.py", "import getpass\nprint(getpass.getuser() and 'ok')"));
}

TEST_F(AsInAShell, ACasesFilesLieBesideTheProgram) {
  folder.write("p/data/secret/1.files/word.py", "print('ok')");
  folder.write("p/data/secret/1.files/word.js", "console.log('ok')");
  folder.write("p/data/secret/1.files/word.txt", "ok");
  EXPECT_TRUE(accepts_text("a.py", "import word"));
  EXPECT_TRUE(accepts_text("a.sh", "cat \"$(dirname \"$0\")/word.txt\""));
  EXPECT_TRUE(
      accepts_text("A.java", R"(class A { public static void main(String[] x) throws Exception {
  A.class.getResourceAsStream("word.txt").transferTo(System.out); } })"));
  if (find_program("node")) {
    EXPECT_TRUE(accepts_text("a.js", "require('./word')"));
  }
}

TEST_F(AsInAShell, OnlyFilesThatTheScriptUsesMustParse) {
  folder.write("own/p/main.py", "import words\nprint(words.WORD)");
  folder.write("own/p/words.py", "WORD = 'ok'");
  folder.write("own/p/draft.py", "print 'ok'");
  EXPECT_TRUE(accepts("p"));
  folder.write("own/p/words.py", "import draft");
  EXPECT_EQ(test::run_judge({"run", "p", "own/p", "--json"}, {folder.path()}).json()["verdict"],
            "CE");
  EXPECT_TRUE(accepts_text("a.sh", "shopt -s extglob\ncase 12 in +([0-9])) echo ok ;; esac"));
}

TEST_F(AsInAShell, JavaSpeaksAmericanEnglishInUtf8) {
  folder.write("p/data/secret/1.ans", "en_US $1,234.50 SUNDAY é");
  EXPECT_TRUE(accepts_text("A.java", R"(import java.util.Locale;
class A { public static void main(String[] x) {
  System.out.println(Locale.getDefault() + " " + java.text.NumberFormat.getCurrencyInstance().format(1234.5)
      + " " + java.time.temporal.WeekFields.of(Locale.getDefault()).getFirstDayOfWeek() + " é"); } })"));
}

TEST_F(AsInAShell, NoFileNameIsAPlaceholderOrAnOption) {
  const std::vector<std::array<std::string, 3>> programs = {
      {"python3", ".py", "print('ok')"},
      {"bash", ".sh", "echo ok"},
      {"node", ".js", "console.log('ok')"},
      {"cc", ".c", "int puts(const char*); int main() { puts(\"ok\"); }"},
      {"rustc", ".rs", "fn main() { print!(\"ok\") }"},
      {"javac", ".java",
       "class A { public static void main(String[] x) { System.out.print(\"ok\"); } }"}};
  for (const auto& [tool, extension, text] : programs) {
    if (!find_program(tool)) continue;
    for (const char* stem : {"-{memory} {scratch}{out}", "@'a' \"b\" $c: #d"}) {
      EXPECT_TRUE(accepts_text(stem + extension, text));
    }
  }
}

TEST_F(AsInAShell, ArgumentsAndTheCachesPathAreTakenAsWritten) {
  folder.write("p/data/secret/1.yaml", "args: ['{scratch}', '{memory}', '{tool}', '@a']");
  folder.write("p/data/secret/1.ans", "{scratch} {memory} {tool} @a");
  folder.write(
      "own/a.c",
      "int puts(const char*); int main(int n, char** words) { while (*++words) puts(*words); }");
  EXPECT_TRUE(accepts("a.c", {"JUDGE_CACHE_DIR=" + (folder / "{memory} {scratch}").native()}));
}

}  // namespace
}  // namespace judge
