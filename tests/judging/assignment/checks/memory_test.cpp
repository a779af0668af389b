#include <fmt/format.h>

#include "check_result.hpp"

namespace judge::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// It prints 1, and does what its argument names.
const Files habits = {{"habits.c", R"(#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
struct node { struct node* next; };
static struct node* list(int n) {
  struct node* head = malloc(sizeof *head);
  head->next = n > 1 ? list(n - 1) : NULL;
  return head;
}
struct node* kept;
_Thread_local struct node* kept_by_thread;
static void* work(void* given) { free(given); return NULL; }
static void* hold(void* given) { pause(); return given; }
static void leave(struct node** held) { exit(held[0] == NULL); }
int main(int count, char** words) {
#define IS(habit) (strcmp(words[count - 1], habit) == 0)
  puts("1");
  fflush(stdout);
  if (IS("list")) free(list(4));
  if (IS("ring")) { struct node* one = list(1); one->next = one; }
  if (IS("getline")) { char* line = NULL; size_t size; getline(&line, &size, stdin); }
  if (IS("overflow")) { char* volatile text = malloc(10); text[10] = 0; free(text); }
  if (IS("freed")) {
    struct node* one = list(1);
    free(one);
    kept = one->next;
  }
  if (IS("silent")) { close(2); chdir("/"); list(1); _exit(0); }
  if (IS("globals")) { kept = list(3); kept_by_thread = list(2); fopen("notes", "w"); }
  if (IS("exit")) { struct node* held[2] = {list(3), list(1)}; leave(held); }
  pthread_t thread;
  if (IS("joined")) { pthread_create(&thread, NULL, work, list(1)); pthread_join(thread, NULL); }
  if (IS("detached")) pthread_create(&thread, NULL, hold, list(1));
  if (IS("fork")) { void* one = list(1); if (fork() == 0) exit(0); wait(NULL); free(one); }
  if (IS("signed")) { volatile int most = INT_MAX; most += count; }
  if (IS("talk")) fputs("==1==ERROR: AddressSanitizer: heap-use-after-free\nlost 1 1\n", stderr);
#ifdef __SANITIZE_ADDRESS__
  while (IS("slow")) continue;
#endif
  while (IS("endless")) continue;
}
)"}};

std::string memory_check_on(const std::vector<std::string>& visible,
                            const std::vector<std::string>& hidden = {},
                            const std::vector<std::string>& options = {}) {
  std::string yaml = "time_limit: 0.3\ntests:\n";
  for (const auto& habit : hidden) yaml += fmt::format("- {{args: [{}], stdout: '1'}}\n", habit);
  for (const auto& habit : visible) {
    yaml += fmt::format("- {{name: {0}, args: [{0}], stdout: '1', visible: true}}\n", habit);
  }
  const AssignmentFolder lab{{"assignment.yaml", yaml + "- {check: memory, visible: true}\n"}};
  const std::string verdict = last_case_of(lab.run(habits, options));
  return verdict == "AC" ? verdict : verdict + "\n" + report_on(lab, habits, options);
}

TEST(MemoryCheck, PassesWhatIsNoLeakOrInvalidAccessInBothTiers) {
  const std::vector<std::string> clean = {"globals", "exit",   "joined", "detached",
                                          "fork",    "signed", "talk"};
  EXPECT_EQ(memory_check_on(clean), "AC");
  EXPECT_EQ(memory_check_on(clean, {}, {"--sandbox", "landlock"}), "AC");
}

TEST(MemoryCheck, NamesTheLineOfALeakInBothTiers) {
  const auto tells = AllOf(StartsWith("WA habits.c:10: memory allocated here is never freed"),
                           HasSubstr("3 blocks (24 bytes)"), HasSubstr("called from habits.c:23"),
                           HasSubstr("the test \"list\""));
  EXPECT_THAT(memory_check_on({"none", "list", "overflow"}), tells);
  EXPECT_THAT(memory_check_on({"list"}, {}, {"--sandbox", "landlock"}), tells);
  EXPECT_THAT(memory_check_on({"ring"}), StartsWith("WA habits.c:10: "));
  EXPECT_THAT(memory_check_on({"getline"}), StartsWith("WA habits.c:25: "));
}

TEST(MemoryCheck, ExplainsAnInvalidAccess) {
  EXPECT_THAT(memory_check_on({"overflow"}, {}, {"--sandbox", "landlock"}),
              AllOf(StartsWith("WA habits.c:26: an access lies outside the bounds of `text`"),
                    HasSubstr("writes 1 byte, and goes past the end of a block of 10 bytes")));
  EXPECT_THAT(memory_check_on({"freed"}),
              AllOf(StartsWith("WA habits.c:30: memory is used after it was freed"),
                    ContainsRegex("freed at\n +habits.c:29: free"),
                    ContainsRegex("allocated at\n +habits.c:10")));
}

TEST(MemoryCheck, IsNotEscapedByClosingStandardErrorOrLeavingAtOnce) {
  EXPECT_THAT(memory_check_on({"silent"}), StartsWith("WA habits.c:10: "));
}

TEST(MemoryCheck, SaysNothingOfAHiddenTestAndPrefersAVisibleOne) {
  EXPECT_THAT(memory_check_on({"none"}, {"overflow"}),
              AllOf(StartsWith("WA one of the hidden tests"), Not(HasSubstr("habits.c:26")),
                    Not(HasSubstr("bounds"))));
  EXPECT_THAT(memory_check_on({"freed"}, {"overflow"}), StartsWith("WA habits.c:30: "));
}

TEST(MemoryCheck, LeavesOutTestsThatRunOutOfTime) {
  EXPECT_EQ(memory_check_on({"none", "slow", "endless"}), "AC");
}

TEST(MemoryCheck, IsAJudgeErrorWhereItCannotBeMade) {
  const AssignmentFolder lab{
      {"assignment.yaml", "tests:\n- {stdin: '', stdout: ''}\n- {check: memory, visible: true}\n"}};
  EXPECT_THAT(last_case_of(lab.run({{"a.py", "pass\n"}})),
              AllOf(StartsWith("JE "), HasSubstr("assignment.yaml:3"), HasSubstr("remove")));
  EXPECT_THAT(last_case_of(lab.run(
                  {{"a.c", "#ifdef __SANITIZE_ADDRESS__\n#error\n#endif\nint main() {}\n"}})),
              StartsWith("JE the submission does not build with AddressSanitizer"));
}

TEST(MemoryCheck, DoesNotCountACallsValueOrSetup) {
  const std::string start = "#include <string.h>\nchar* copy(const char* text) {\n";
  const AssignmentFolder lab{{"assignment.yaml", R"(language: c
tests:
- {setup: 'char* a = copy("a");', call: copy(a), returns: a, visible: true}
- {check: memory, visible: true}
)"}};
  EXPECT_EQ(last_case_of(lab.run({{"a.c", start + "return strdup(text); }\n"}})), "AC");
  EXPECT_THAT(last_case_of(lab.run({{"a.c", start + "return strdup(strdup(text)); }\n"}})),
              StartsWith("WA a.c:3: "));
}

TEST(MemoryCheck, CountsASuitesLeaksOnlyInTheTestsThatPass) {
  const auto box = [](std::string_view size, std::string_view ending) {
    return fmt::format("struct Box {{\n  int* a = new int[2];\n  int size = {};\n  {}\n}};\n", size,
                       ending);
  };
  const AssignmentFolder lab{
      {"assignment.yaml",
       "submit: [box.hpp]\ntests:\n- {suite: tests/box_test.cpp, visible: true}\n"
       "- {check: memory, visible: true}\n"},
      {"solution/box.hpp", box("2", "~Box() { delete[] a; }")},
      {"tests/box_test.cpp",
       "#include <gtest/gtest.h>\n#include \"box.hpp\"\nTEST(Box, Ends) { Box box; }\n"
       "TEST(Box, Size) { Box* box = new Box; ASSERT_EQ(box->size, 2); delete box; }\n"}};
  EXPECT_EQ(lab.verdicts({{"box.hpp", box("1", "~Box() { delete[] a; }")}}), "AC WA AC");
  EXPECT_THAT(last_case_of(lab.run({{"box.hpp", box("2", "")}})), StartsWith("WA box.hpp:"));
}

TEST(MemoryCheck, ReachesAProgramOfAMakefileInAPipeline) {
  const AssignmentFolder lab{{"assignment.yaml", R"(build: {command: make}
run: ./habits
tests:
- {args: [globals], stdout: '1', visible: true}
- {command: 'echo | ./habits list | cat', stdout: '1', visible: true}
- {check: memory, visible: true}
)"}};
  Files work = habits;
  work["Makefile"] = "habits: habits.o\n\tgcc -static -s -pthread -o $@ $<\nCFLAGS = -O2\n";
  EXPECT_THAT(last_case_of(lab.run(work)), StartsWith("WA habits.c:10: "));
}

}  // namespace
}  // namespace judge::test
