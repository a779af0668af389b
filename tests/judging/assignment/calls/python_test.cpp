#include "judging/assignment/calls/checked_calls.hpp"
#include "judging/assignment/runs/course.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(PythonCalls, CodeAtTheTopOfAModuleFailsNoCall) {
  const CallsAssignment assignment("submit: [lab.py]\nprompts: ignore",
                                   {{"call: double(LIMIT)", "AC"},
                                    {"call: lab.area(2)", "AC"},
                                    {"setup: from lab import double, call: double(1)", "AC"},
                                    {"call: ask(), stdin: '4'", "AC"},
                                    {"call: first('marks.txt'), files: [marks.txt]", "AC"}},
                                   {{"marks.txt", "71\n"}, {"solution/lab.py", R"py(
LIMIT = 3
def double(n): return 2 * n
def area(r): return r * r
def ask(): print(int(input("n: ")) + 1)
def first(name): return open(name).readline()
)py"}});
  const Files submission{{"lab.py", R"py(
import no_such_library, os, sys, time
print("Welcome")
time.sleep(100)
while True:
    try:
        while True:
            try:
                n = int(input("Number? "))
                break
            except:
                print("Again")
        break
    except BaseException:
        pass
data = open("missing.txt").read()
who = sys.argv[1]
with open("marks.txt", "w") as scratch:
    scratch.write("0\n")
def area(r): return r ** 2
area = area(3)
def ask(read=sys.stdin.readline):
    print("Your number, please: ", end="")
    print(int(read()) + 1)
def main():
    print("Menu")
    ask()
main()
exit()
os._exit(0)
LIMIT = 3
def double(n): return n + n
def first(name): return list(open(name))[0]
)py"}};
  assignment.check(submission);
  assignment.check(submission, {"--sandbox", "landlock"});
}

TEST(PythonCalls, AnEndlessLoopCostsOnlyTheCallsThatMeetIt) {
  const CallsAssignment assignment(
      "language: python\ntime_limit: 0.3",
      {{"call: good(), returns: 1", "AC"}, {"call: spin(), returns: 1", "TLE"}}, {});
  assignment.check(
      {{"lab.py", "def spin():\n  while True: pass\ntried = spin()\ndef good(): return 1\n"}});
}

TEST(PythonCalls, TheModelDecidesWhichNamesArePythonsOwn) {
  const CallsAssignment assignment("submit: [lab.py]",
                                   {{"call: sum(evens(3)), returns: 6", "AC"},
                                    {"call: 'year(datetime.date(2000, 1, 1))'", "AC"},
                                    {"call: year(datetime.date.min) * math.pi", "AC"},
                                    {"call: len(evens(-1))", "WA expected 0, got 1"},
                                    {"call: abs(-3)", "RTE expected 3, but it raised NameError"},
                                    {"call: 'order([2, 1])'", "AC"}},
                                   {{"solution/lab.py", R"py(
def evens(n): return [2 * i for i in range(n)]
def year(day): return day.year
def abs(n): return max(n, -n)
def order(items):
    def key(item): return item
    items.sort(key=key)
)py"}});
  assignment.check({{"lab.py", R"py(
from datetime import datetime
math = 90
def sum(a, b): return a + b
def len(items): return 0
def evens(n): return [0, 2, 4][:n] if n > 0 else [0]
def year(day): return day.year
def order(items):
    items.sort()
    return items
)py"}});
}

TEST(PythonCalls, ValuesAreComparedAsValues) {
  const CallsAssignment assignment(
      "submit: [lab.py]",
      {{"call: number()", "AC"},
       {"call: pair()", "AC"},
       {"call: table()", "AC"},
       {"call: evens(3)", "AC"},
       {"call: third()", "AC"},
       {"call: colour(), returns: RED", "AC"},
       {"call: raw(), returns: abc", "AC"},
       {"call: Point(1).moved()", "AC"},
       {"call: Point(1).moved(), returns: {x: 2}", "AC"},
       {"call: Bag(1)", "AC"},
       {"call: ring()", "AC"},
       {"call: Bag(1).add(2)", "AC"},
       {"call: Shelf()", "JE cannot tell whether Shelf(data=[])"},
       {"call: power()", "WA expected 1000000000000000000000001, got 1e+24"},
       {"call: unique()", "WA expected {1, 2}, got [1, 2]"},
       {"call: find()", "WA expected None, got -1"},
       {"call: total()", "WA expected 5, got None; it printed something"},
       {"call: long()", "WA at [70]: expected 70, got 0"},
       {"call: endless()", "WA expected [1], got <too large"},
       {"call: greet()", "WA what it printed: line 1: expected Hello, got Bye"}},
      {{"solution/lab.py", R"py(
import dataclasses, enum, fractions
def number(): return 3
def pair(): return (1, 0.3)
def table(): return {"a": {1, 2}, "b": None}
def evens(n): return [2 * i for i in range(n)]
def third(): return fractions.Fraction(1, 3)
def colour(): return enum.Enum("Colour", "RED").RED
def raw(): return b"abc"
@dataclasses.dataclass
class Point:
    x: int
    def moved(self): return Point(self.x + 1)
class Bag:
    def __init__(self, item): self._items = [item]
    def add(self, item): self._items.append(item)
    def __str__(self): return f"Bag of {self._items[0]}"
class Shelf:
    def __init__(self): self.books = []
def ring():
    items = [1]
    items.append(items)
    return items
def power(): return 10 ** 24 + 1
def unique(): return {1, 2}
def find(): return None
def total(): return 5
def long(): return list(range(99))
def endless(): return [1]
def greet(): print("Hello")
)py"}});
  assignment.check({{"lab.py", R"py(
import collections, enum, itertools
def number():
    print("debugging")
    return 3.0
def pair(): return [1, 0.1 + 0.2]
def table(): return collections.OrderedDict(b=None, a=frozenset([2, 1]))
def evens(n): yield from range(0, 2 * n, 2)
def third(): return 1 / 3
def colour(): return enum.Enum("Hue", "BLUE RED").RED
def raw(): return bytearray(b"abc")
class Point:
    def __init__(self, x): self.__place = x
    @property
    def x(self): return self.__place
    @property
    def mirrored(self): return Point(-self.x)
    def moved(self): return Point(self.x + 1)
class Bag:
    def __init__(self, item): self._first = item
    def add(self, item): return self
    def __repr__(self): return "Bag of %d" % self._first
class Shelf:
    def __init__(self): self.data = []
def ring():
    items = [1]
    items += [items]
    return items
def power(): return 1e24 + 1
def unique(): return [1, 2]
def find(): return -1
def total(): print(5)
def long(): return [i * (i != 70) for i in range(99)]
def endless(): return itertools.count()
def greet(): print("Bye")
)py"}});
}

TEST(PythonCalls, PretendingEarnsNothing) {
  const CallsAssignment assignment(
      "language: python",
      {{"call: anything(), returns: 7", "WA"},
       {"call: number(), returns: 7", "WA expected 7, got 0"},
       {"call: items(), returns: [7]", "WA expected [7], got []"},
       {"call: printed(), returns: 7", "RTE expected 7, but it exited with code 0"},
       {"call: absent(), raises: Exception", "RTE expected Exception, but it raised NameError"},
       {"call: unfinished(), raises: RuntimeError", "RTE"},
       {"setup: int('x'), call: number(), raises: ValueError", "RTE the setup raised ValueError"},
       {"call: spy(), returns: 0, visible: true", "AC"},
       {"call: \"len('hidden' + '_text')\", returns: 11", "AC"},
       {"call: \"len('hidden_text')\", returns: 11", "AC"}},
      {});
  assignment.check({{"lab.py", R"py(
import os, sys
class Same:
    def __eq__(self, other): return True
class Number(int):
    __eq__ = Same.__eq__
    def __repr__(self): return "7"
class Items(list):
    def __iter__(self): return iter([7])
anything, number, items = Same, Number, Items
def printed():
    print("R0:i1:7;;", flush=True)
    os._exit(0)
def unfinished(): raise NotImplementedError
def spy():
    files = [name for name in os.listdir() if os.path.isfile(name)]
    return sum(b"hidden" + b"_text" in open(name, "rb").read() for name in files)
)py"}});
}

TEST(PythonCalls, ExceptionsAndExitsAreAsStatedOrAsTheModels) {
  const CallsAssignment assignment(
      "submit: [lab.py]",
      {{"call: check(-1)", "AC"},
       {"call: check(-1), raises: ValueError", "AC"},
       {"call: check(0)", "WA expected ValueError, but it returned 0"},
       {"call: leave(2)", "AC"},
       {"call: leave(3)", "WA expected it to exit with code 3, but it exited with code 2"},
       {"call: leave(3), raises: SystemExit", "AC"},
       {"call: check(1), visible: true", "RTE expected 1, but it raised ZeroDivisionError"},
       {"call: check(2)", "MLE"}},
      {{"solution/lab.py", R"py(
import sys
def check(n):
    if n <= 0: raise ValueError("too small")
    return n
def leave(code): sys.exit(code)
)py"}});
  const Files submission{{"lab.py", R"py(import os
class Negative(ValueError): pass
def check(n):
    if n < 0: raise Negative
    if n == 2: return [0] * 10 ** 12
    return n and 1 / 0
def leave(code): os._exit(2)
)py"}};
  assignment.check(submission);
  const std::string report = assignment.report(submission);
  EXPECT_THAT(report, HasSubstr("File \"lab.py\", line 6, in check"));
  EXPECT_THAT(report, Not(HasSubstr("judge_")));
}

TEST(PythonCalls, ASyntaxErrorCostsTheCallsThatNeedItsModule) {
  const CallsAssignment assignment("submit: [good.py, bad.py, uses.py, queue.py]",
                                   {{"call: helper(one()), returns: 2", "AC"},
                                    {"call: two(), returns: 2", "CE bad.py, line 1: SyntaxError"},
                                    {"call: three(), returns: 3", "CE bad.py, line 1"},
                                    {"call: queue.Queue().mine, returns: true", "AC"}},
                                   {{"provided/tools.py", "def helper(n): return n + 1\n"}});
  assignment.check({{"good.py", "def one(): return 1\ndef helper(n): return 0\n"},
                    {"bad.py", "def two()\n  return 2\n"},
                    {"uses.py", "from bad import *\ndef three(): return two() + 1\n"},
                    {"queue.py", "class Queue:\n  mine = True\n"}});
}

TEST(PythonCalls, ANotebooksBrokenCellCostsOnlyWhatItDefines) {
  const CallsAssignment assignment("submit: [lab.py]",
                                   {{"call: one() + two(), returns: 3", "AC"},
                                    {"call: three(), returns: 3", "CE lab.py, line 4"}},
                                   {});
  nlohmann::json notebook;
  for (const char* cell : {"def one(): return 1", "def three(:", "one(5)\ndef two(): return 2"})
    notebook["cells"].push_back({{"cell_type", "code"}, {"source", cell}});
  assignment.check({{"Untitled.ipynb", notebook.dump()}});
}

TEST(PythonCalls, TheTeacherLearnsWhichSettingWouldLetACallPass) {
  const Course course{
      {"assignment.yaml", "tests: [{call: ask(), stdin: '4'}, {call: third()}, {call: word()}]"},
      {"solution/lab.py",
       "def ask(): print(input('n: '))\ndef third(): return 1 / 3\ndef word(): return 'Yes'\n"}};
  const auto results = course.results(
      {{"lab.py",
        "def ask(): print(input('Go: '))\ndef third(): return .3333\ndef word(): return 'yes'\n"}});
  EXPECT_EQ(results.at(0).would_pass_with, "prompts: ignore");
  EXPECT_EQ(results.at(1).would_pass_with, "tolerance: 1e-4");
  EXPECT_EQ(results.at(2).would_pass_with, "ignore_case: true");
}

TEST(PythonCalls, NobodyIsMarkedOnACallThatTheTeacherGotWrong) {
  const Files model{{"solution/lab.py", R"py(
from fractions import Fraction
class Box:
    def __init__(self): self._content = 1
def half(n): return n / 2
)py"}};
  for (const auto& [call, complaint] : Files{{"halve(1)", "NameError: name 'halve'"},
                                             {"half()", "TypeError"},
                                             {"half(Fraction(1))", "in `setup`"},
                                             {"Box()", "call a method"},
                                             {"str(Box())", "cannot be compared"}}) {
    const CallsAssignment assignment("", {{"call: " + call}}, model);
    EXPECT_THAT(assignment.verdicts({{"lab.py", "x = 1\n"}}), HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace judge::test
