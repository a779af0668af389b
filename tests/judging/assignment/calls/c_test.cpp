#include "base/text.hpp"
#include "judging/assignment/calls/checked_calls.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(CCalls, EachMistakeCostsItsOwnCalls) {
  const CallsAssignment assignment(
      "language: c\nbuild: {flags: -std=c99 -Wall -Wextra -Werror -pedantic}",
      {{"call: 'add(1, 2)', returns: 3", "AC"},
       {"setup: ['int a[] = {3, 1}', order(a)], call: a, returns: [1, 3]", "AC"},
       {"call: is_even(4), returns: true", "AC"},
       {"call: third(1), returns: 0.333333333", "AC"},
       {"call: grade(), returns: A", "AC"},
       {"call: name(1), returns: Ada", "AC"},
       {"call: name(0), returns: NULL", "AC"},
       {"call: 'strcmp(name(1), \"Ada\")', returns: 0", "AC"},
       {"call: largest(), returns: 18446744073709551615", "AC"},
       {"call: greet(), stdout: Hello", "AC"},
       {"call: leave(), raises: SystemExit", "AC"},
       {"call: leave(), returns: 0", "RTE expected 0, but it exited with code 0"},
       {"call: abs(-2), returns: 2", "WA expected 2, got -2"},
       {"call: crash(), returns: 1", "RTE crashed"},
       {"call: twice(1.5), returns: 3", "CE error: there is no function called"},
       {"call: twice(2), returns: 4", "CE error: there is no function called"},
       {"call: add(1), returns: 1", "CE error: too few arguments"},
       {"call: indirect(), returns: 1", "CE the call needs helper, which is never defined"},
       {"call: 'add(1, 2', returns: 3", "CE error: the brackets"}},
      {});
  const Files submission{{"lab.c", R"c(
#include <stdio.h>
void exit(int);
static int add(int a, int b) { return a + b; }
void order(int* a) { int first = a[0]; a[0] = a[1]; a[1] = first; }
int is_even(int n) { return n % 2 == 0; }
float third(int n) { return n / 3.0f; }
char grade(void) { return 'A'; }
const char* name(int known) { return known ? "Ada" : NULL; }
unsigned long long largest(void) { return -1; }
void greet(void) { puts("Hello"); }
int leave(void) { exit(0); }
int abs(int n) { return n; }
int crash(void) { return *(volatile int*)0; }
double twise(double n) { return 2 * n; }
int helper(void);
int indirect(void) { return helper(); }
int main(void) { printf("%d", add(1, 2)); }
)c"}};
  assignment.check(submission);
  assignment.check(submission, {"--sandbox", "landlock"});
}

TEST(CCalls, AMissingFunctionCostsOnlyItsCallWhereverItsSourceIsIncluded) {
  const CallsAssignment assignment("submit: [lab.cpp, lab.hpp]",
                                   {{"call: S().a(), returns: 1", "AC"},
                                    {"call: S().b(), returns: 2", "CE the call needs S::b()"}},
                                   {});
  for (const std::string macro : {"__cplusplus", "LOCAL"}) {
    assignment.check({{"lab.hpp", "#pragma once\nstruct S { int a(); int b(); };\n#ifdef " + macro +
                                      "\n#include \"lab.cpp\"\n#endif\n"},
                      {"lab.cpp", "#include \"lab.hpp\"\nint S::a() { return 1; }\n"}});
  }
}

// Calls are first tried with the headers alone, where that can make no difference.
TEST(CCalls, WhatOnlyTheSourceSaysStillCounts) {
  const CallsAssignment assignment("submit: [lab.cpp, lab.hpp]",
                                   {{"call: f(1L), returns: 2", "AC"}}, {});
  const auto check = [&](const std::string& header, const std::string& source) {
    SCOPED_TRACE(source);
    assignment.check({{"lab.hpp", header + "\n"}, {"lab.cpp", source + "\n"}});
  };
  const std::string include = "#include \"lab.hpp\"\n";
  check("int f(int);", include + "int f(int) { return 2; }");
  for (const std::string macro : {"__cplusplus", "LOCAL"}) {
    check("#pragma once\nint f(int);\n#ifdef " + macro + "\n#include \"lab.cpp\"\n#endif",
          include + "int f(int) { return 2; }");
  }
  check("int f(int);", include + "inline int f(int) { return 2; }");
  check("int f(int);", include + "int f(int) { return 1; }\nint f(long) { return 2; }");
  check("int f(int);", "int f(int) { return 1; }\nint f(long) { return 2; }");
  check("int f(int);", include + "int f(int) { return 1; }\n#define f(n) 2");
  check("template <class T> int f(T) { return 1; }",
        include +
            "template <> inline int f<long>(long) { return 2; }\nint g() { return 0; }\n"
            "int f(int, int) { return 0; }");
  check("template <class T> int f(T) { return 1; }", include + "int f(long) { return 2; }");
  check("inline int f(int) { return 1; }", include + "int f(long) { return 2; }");
  check("static int n;\nint f(int, int);\ninline int f(long) { return n; }",
        include + "int f(int, int) { return n = 2; }\nint at_start = f(0, 0);");
}

TEST(CCalls, ADeclarationWithoutParametersDoesNotDecideTheirTypes) {
  const CallsAssignment assignment("submit: [lab.c, lab.h]",
                                   {{"call: half(3), returns: 1.5", "AC"}}, {});
  assignment.check({{"lab.h", "double half();\n"},
                    {"lab.c", "#include \"lab.h\"\ndouble half(double x) { return x / 2; }\n"}});
}

TEST(CCalls, FilesThatCannotShareACompilationAreLinked) {
  const CallsAssignment assignment(
      "submit: [one.c, two.c, lab.h]",
      {{"setup: '#include \"lab.h\"', call: one().x + two().x, returns: 3", "AC"}}, {});
  assignment.check(
      {{"lab.h", "struct P { int x; };\nstruct P one(void);\nstruct P two(void);\n"},
       {"one.c", "#include \"lab.h\"\nstruct P one(void) { return (struct P){1}; }\n"},
       {"two.c", "#include \"lab.h\"\nstruct P two(void) { return (struct P){2}; }\n"}});
}

TEST(CCalls, TwoFilesKeepTheirStaticVariablesApart) {
  const CallsAssignment assignment(
      "submit: [one.c, two.c]",
      {{"setup: one(), call: two(), returns: 1", "AC"}, {"call: one(), returns: 1", "AC"}},
      {{"provided/lab.h", "int one(void);\nint two(void);\n"}});
  assignment.check({{"one.c", "static int count;\nint one(void) { return ++count; }\n"},
                    {"two.c", "static int count;\nint two(void) { return ++count; }\n"}});
}

TEST(CCalls, ASourceThatDoesNotCompileFailsWithItsOwnError) {
  const CallsAssignment assignment(
      "language: c",
      {{"call: f(), returns: 1", "CE lab.c:1:"}, {"call: g(), returns: 1", "CE lab.c:1:"}}, {});
  EXPECT_THAT(assignment.check({{"lab.c", "int f(void) { return 1;\n"}}), Not(HasSubstr("judge_")));
}

TEST(CCalls, AVisibleCallShowsNothingOfAnother) {
  const CallsAssignment assignment("language: c",
                                   {{"call: spy(), returns: 0, visible: true", "AC"},
                                    {"call: gone(1), returns: 0, visible: true", "CE"},
                                    {"call: 'echo(\"hidden_text\")', returns: hidden_text", "AC"}},
                                   {});
  const Files submission{{"lab.c", R"c(
#define _GNU_SOURCE
#include <string.h>
const char* echo(const char* text) { return text; }
int spy(void) {
  volatile char first = 'h';
  char wanted[] = "-idden_text";
  wanted[0] = first;
  const char* near = echo("near the calls' own strings");
  return memmem(near - 200, 4000, wanted, 11) != 0;
}
)c"}};
  assignment.check(submission);
  const std::string report = assignment.report(submission);
  EXPECT_THAT(report, HasSubstr("gone(1)"));
  EXPECT_THAT(report, Not(HasSubstr("judge_")));
}

TEST(CppCalls, EachMistakeCostsItsOwnCalls) {
  const CallsAssignment assignment(
      "submit: [heap.hpp, heap.cpp]\nbuild: {flags: -std=c++17 -Wall -Werror}",
      {{"setup: [Heap h, 'for (int i : {1, 9})', h.push(i)], call: h.top(), returns: 9", "AC"},
       {"call: Heap().top(), raises: 'std::logic_error'", "AC"},
       {"call: Heap().top(), raises: runtime_error", "RTE expected runtime_error, but it threw"},
       {"call: Heap(), returns: a heap", "AC"},
       {"call: 'counts(\"aba\")', returns: {b: 1, a: 2}", "AC"},
       {"call: 'make_tuple(1u, 2.5f, string_view(\"a\"), optional<int>(), vector<bool>{true}, "
        "set<int>{2, 1})', returns: [1, 2.5, a, null, [true], [2, 1]]",
        "AC"},
       {"setup: 'stack<int> s; s.push(1); s.push(2)', call: s, returns: [1, 2]", "AC"},
       {"call: 'vector<int>{1, 2}', returns: [1, 3]", "WA expected {1, 3}, got {1, 2}"},
       {"call: Heap().size(), returns: 0", "CE the call needs Heap::size() const"},
       {"call: Heap().clear(), returns: null", "CE error: "},
       {"call: 'larger(Heap(), Heap())', returns: a heap", "CE heap.hpp:"},
       {"call: 'larger(1, 2)', returns: 2", "AC"}},
      {});
  assignment.check({{"heap.hpp", R"cpp(
#include <ostream>
#include <unordered_map>
                       class Heap {
                         int largest = -1;

                        public:
                         void push(int item);
                         int top() const;
                         int size() const;
                       };
                       inline std::ostream& operator<<(std::ostream& out, const Heap&) { return out << "a heap"; }
                       std::unordered_map<char, int> counts(const char* text);
                       template <class T>
                       T larger(T a, T b) {
                         return a < b ? b : a;
                       }
                     )cpp"},
                    {"heap.cpp", R"cpp(
#include "heap.hpp"
                       struct Empty : std::out_of_range {
                         Empty() : out_of_range("empty") {}
                       };
                       void Heap::push(int item) { largest = larger(largest, item); }
                       int Heap::top() const { return largest < 0 ? throw Empty() : largest; }
                       std::unordered_map<char, int> counts(const char* text) {
                         std::unordered_map<char, int> found;
                         while (*text) ++found[*text++];
                         return found;
                       }
                     )cpp"}});
}

TEST(CppCalls, AHeaderWithDefinitionsIsCompiledOnce) {
  const CallsAssignment assignment("submit: [a.h, b.cpp]\nbuild: {flags: -std=c++11}",
                                   {{"call: one(), returns: 1", "AC"}}, {});
  assignment.check({{"a.h", "#pragma once\nint two();\nint one() { return two() - 1; }\n"},
                    {"b.cpp", "#include \"a.h\"\nint two() { return 2; }\n"}});
}

TEST(CCalls, APointerThatTheTestHoldsIsNoLeak) {
  const std::string code = R"c(
#include <stdlib.h>
char* text(void) { return (char*)calloc(1, 1); }
int* make(void) { return (int*)calloc(1, sizeof(int)); }
)c";
  for (const std::string name : {"lab.c", "lab.cpp"}) {
    const CallsAssignment assignment("submit: [" + name + "]",
                                     {{"setup: int* p = make(), call: '*p + 1', returns: 1", "AC"},
                                      {"call: text(), returns: ''", "AC"},
                                      {"check: memory", "AC"}},
                                     {});
    assignment.check({{name, code}});
    EXPECT_THAT(assignment.verdicts(
                    {{name, replace_all(code, "{ return (int", "{ text(); text(); return (int")}}),
                testing::MatchesRegex("AC AC (WA|RTE)"));
  }
}

}  // namespace
}  // namespace judge::test
