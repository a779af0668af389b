#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "judging/assignment/checks/names/name_finder.hpp"

namespace judge {
namespace {

/// The line of the first use, or 0.
std::size_t line_using(Syntax syntax, std::string_view name, const std::string& text) {
  const NameFinder::Texts texts = {{"work", text}};
  return NameFinder(texts, {}, syntax).find(name).value_or(CodePlace()).line;
}

struct NameExample {
  const char* name;
  const char* text;
  std::size_t line;
};

void expect_lines(Syntax syntax, std::initializer_list<NameExample> examples) {
  for (const auto& [name, text, line] : examples) {
    EXPECT_EQ(line_using(syntax, name, text), line) << name << " in:\n" << text;
  }
}

TEST(PythonNames, AreWholeWordsOfCode) {
  expect_lines(Syntax::python,
               {
                   {"sort", "a = sorted(b)\nmy_sort(a)\n", 0},
                   {"sort", "# sort\ns = 'sort'\n'''\nsort\n'''\na.sort()\n", 6},
                   {"sort()", "a.sort()", 1},
                   {"list.sort", "a = f()\na.sort()", 2},
                   {".sort", "sort(a)", 0},
                   {"while", "x = 1\nwhile x: pass", 2},
                   {"while True", "while x: pass\nwhile  True: pass", 2},
                   {"import", "x = 1\nimport os", 2},
                   {"[::-1]", "a[:1]\na[ :: -1]", 2},
                   {"max", "print(f'''a\n{max(a):>{width}}''')", 2},
                   {"max", "print(f'{a:{max(b)}}')", 1},
                   {"max", "print(f'{max(a)=}')", 1},
                   {"max", "print(f'max {{max}} {d[\"max\"]} {a:max}', '{max}')", 0},
               });
}

TEST(PythonNames, FollowImports) {
  expect_lines(Syntax::python,
               {
                   {"math.sqrt", "import math\nmath . sqrt(2)", 2},
                   {"math.sqrt", "import os, math as m\nm.sqrt(2)", 2},
                   {"math.sqrt", "from math import (pi,\n sqrt as root)\nroot(2)", 3},
                   {"sqrt", "from math import sqrt as root\nroot(2)", 2},
                   {"math.sqrt", "from math import *\nsqrt(2)", 2},
                   {"math.sqrt", "def f():\n  from math import sqrt\n  return sqrt(2)", 3},
                   {"math.sqrt", "from math import *\ndef sqrt(x): return x\nsqrt(2)", 0},
                   {"math.sqrt", "import numpy, math\nnumpy.sqrt(math.pi)", 0},
                   {"math.sqrt", "from math import sqrt\n", 0},
                   {"math", "import math\nprint(1)", 0},
                   {"math", "from math import pi\nprint(pi)", 2},
                   {"math", "from math import *\nprint(len([]))\nprint(pi)", 3},
                   {"os.path.join", "import os.path\nos.path.join(a)", 2},
                   {"os.path.join", "from os import path\npath.join(a)", 2},
                   {"str.join", "import os\nos.path.join(a)\n' '.join(a)", 3},
               });
}

TEST(PythonNames, OfTheStudentsOwnAreNotTheLibrarys) {
  expect_lines(
      Syntax::python,
      {
          {"max", "def f(): return max(1, 2)\ndef max(a, b): return a", 0},
          {"sum", "sum = 0\nfor x in a: sum += x\nprint(sum)", 0},
          {"sum", "def f(a):\n  sum: int = 0\n  return sum\ndef g(a):\n  return sum(a)", 5},
          {"sum", "sum = sum(a)", 1},
          {"min", "def f(min, *, max=3):\n  return g(min=min)", 0},
          {"min", "if a: min, (b, c) = f()\nprint(min)", 0},
          {"min", "a[min(b)] = 1", 1},
          {"min", "f = min\nf(a)", 1},
          {"min", "print([min for min in a], lambda min: min)", 0},
          {"max", "class A:\n  def max(self): return self.max()\nA().max()", 0},
          {"max", "class A:\n  def max(self):\n    return max(self.a)", 3},
          {"sort", "def sort(a):\n  a.sort()", 2},
          {"pop", "class S:\n  def __init__(self): self.a = []\n  def pop(self): self.a.pop()", 3},
          {"insert", "class T:\n  def insert(self): self.left.insert()", 0},
      });
}

TEST(JavaNames, FollowImports) {
  const char* linked = "java.util.LinkedList";
  expect_lines(
      Syntax::java,
      {
          {linked, "import java.util.LinkedList;\nclass A { LinkedList<A> a; }", 2},
          {linked, "import java.util.*;\nclass A { Object a = new LinkedList<>(); }", 2},
          {linked, "import java.util.*;\nclass A extends LinkedList<A> {}", 2},
          {linked, "class A { java . util.LinkedList<A> a; }", 1},
          {linked, "import java.util.*;\nclass A { Scanner s; String t = \"LinkedList\"; }", 0},
          {linked, "import java.util.LinkedList;\nclass A {}", 0},
          {linked, "import java.util.*;\nclass LinkedList<T> { LinkedList() {} LinkedList<T> a; }",
           0},
          {linked, "class LinkedList {\n Object a = new java.util.LinkedList<>(); }", 2},
          {"LinkedList", "class LinkedList { LinkedList next; }", 0},
          {"java.util.*", "import java.util.*;\nclass A { String s;\n Map<A, A> m; }", 3},
          {"Math.sqrt", "import static java.lang.Math.*;\nclass A { double a = sqrt(2); }", 2},
          {"java.lang.Math.sqrt", "class A { double a = Math.sqrt(2); }", 1},
          {"Arrays.sort", "import java.util.*;\nclass A { void sort(int[] a) { Arrays.sort(a); } }",
           2},
          {"Arrays.sort", "import static java.util.Arrays.sort;\nclass A { { sort(a); } }", 2},
          {"max", "class A { void f() { g(max -> max, (a, max) -> max); } }", 0},
          {"String.split", "class A { void f(String s) { s.split(\"\"); } }", 1},
          {"sort", "class A { void sort() {} void f(A a) { sort(); a.sort(); this.sort(); } }", 0},
          {"sort", "class A { void sort(List<A> a) {\n a.sort(null); } }", 2},
          {"max", "class A { int f(int[] a) { int max = 0;\n return Math.max(max, 1); } }", 2},
          {"max", "class A { int max; int f(int... a) { for (int b : a) max = b; return max; } }",
           0},
      });
}

TEST(JavaNames, OfTheTeachersFilesAreNotAPackages) {
  const NameFinder::Texts texts = {{"A.java", "import java.util.*; class A implements List {}"}};
  const NameFinder finder(texts, {{"List.java", "interface List {}"}}, Syntax::java);
  EXPECT_FALSE(finder.find("java.util.List"));
  EXPECT_TRUE(finder.find("List"));
}

TEST(CppNames, FollowNamespaces) {
  expect_lines(
      Syntax::cpp,
      {
          {"std::sort", "void f() { std :: sort(a, b); }", 1},
          {"std::sort", "using namespace std;\nvoid f() { sort(a, b); }", 2},
          {"std::sort", "using std::sort;\nvoid f() { sort(a, b); }", 2},
          {"std::sort", "namespace s = std;\nvoid f() { s::sort(a, b); }", 2},
          {"std::sort", "void f() { std::ranges::sort(a); }", 1},
          {"std::sort", "void f() { sort(a.begin(), a.end()); }", 1},
          {"std::sort", "#define S std::sort\n", 1},
          {"std::sort", "void f(std::list<int> a) { a.sort(); std::stable_sort(a, b); }", 0},
          {"std::sort", "using namespace std;\nvoid sort(map<int, int>& a) { sort(a); }", 0},
          {"std::sort", "using namespace std;\nvoid sort(vector<int>& a) {\n sort(x, y); }", 3},
          {"std::vector", "using namespace std;\nclass A { vector<int> a; };", 2},
          {"std::vector",
           "using namespace std;\ntemplate <class T> class vector {}; vector<int> a;", 0},
          {"std::count", "void f() { for (auto const& [a, count] : b) g(count); }", 0},
          {"vector", "#include <vector>\nint a;", 0},
          {"swap", "struct A { void swap(A& b); };\nvoid A::swap(A& b) { b.swap(b); }", 0},
          {"max", "class A { int max; A(int a) : max(a) {} int f() const { return max; } };", 0},
          {"max", "int f() { auto max = [](int a) { return a; }; return max(1); }", 0},
          {"max", "int f() { int max = 0; return max; }\nint g() { return max(1, 2); }", 2},
          {"delete", "struct A { A(A&) = delete;\n ~A() { delete p; } };", 2},
          {"using namespace std", "int a;\nusing  namespace std;", 2},
          {"<algorithm>", "// #include <algorithm>\n#  include<algorithm>\n", 2},
          {"algorithm", "#include <bits/stdc++.h>\n", 1},
          {"string.h", "#include <string>\n#include <cstring>\n", 2},
      });
}

TEST(CNames, OfTheStudentsOwnAreNotTheLibrarys) {
  expect_lines(
      Syntax::c,
      {
          {"strlen", "#include <stdio.h>\nint strlen(char *s) { return *s ? strlen(s + 1) : 0; }",
           0},
          {"strcpy", "char *strcpy(char *a, char *b);\nint f() { strcpy(a, b); }", 2},
          {"strcpy", "int f() { strcpy(a, b); }\nstatic char *\nstrcpy(char *a, char *b) {}", 0},
          {"strlen", "int f() { return 2 * strlen(s); }", 1},
          {"strlen", "int f() { n = a * strlen(s); }", 1},
          {"strlen", "int f() { if (a) strlen(s); else { strlen(s); } }", 1},
          {"qsort", "#define qsort(a) mine(a)\nint f() { qsort(a); }", 0},
          {"qsort", "#if 0\nqsort(a);\n#else\nint f() { qsort(a); }\n#endif", 4},
          {"index", "int f(char *s) { int a = 0, *b, index = 1; return s[index]; }", 0},
          {"free", "struct pool { int free; };\nint f(struct pool *p) { p->free;\n free(p); }", 3},
          {"abs", "int f(int (*abs)(int)) { return abs(1); }", 0},
          {"M_PI", "double f(double r) { return g(r * M_PI); }", 1},
          {"goto", "int f() { /* goto */ puts(\"goto\");\n goto end; }", 2},
          {"if", "#if 1\n#endif\n", 0},
          {"string.h", "#include <strings.h>\n#include \"string.h\"\n", 2},
      });
}

TEST(Names, OfAnotherOfTheStudentsFilesAreTheStudents) {
  const NameFinder::Texts python = {
      {"main.py", "from tools import max\nimport tools\ntools.max(max)"},
      {"tools.py", "def max(a): pass"}};
  EXPECT_FALSE(NameFinder(python, {}, Syntax::python).find("max"));
  const NameFinder::Texts c = {{"main.c", "int main() { abs(1); }"}, {"a.c", "int abs(int a) {}"}};
  EXPECT_FALSE(NameFinder(c, {}, Syntax::c).find("abs"));
}

TEST(Names, ThatAreRequiredMayBeTheStudentsFunctionsTypesAndConstants) {
  const NameFinder::Texts texts = {{"a.py", "def helper(): pass\nLIMIT = 3\nsorted = 1"}};
  const NameFinder finder(texts, {}, Syntax::python);
  EXPECT_TRUE(finder.defines("helper"));
  EXPECT_TRUE(finder.defines("LIMIT"));
  EXPECT_FALSE(finder.defines("sorted"));
}

TEST(Names, AreNeverFoundInACommentWhateverCodeSurroundsIt) {
  const std::vector<std::string> pieces = {
      "a",     "std",       "::",     ".",   "(",      ")",       "{",      "}",    "[",
      "]",     "<",         ">",      ",",   ";",      ":",       "=",      "*",    "\n",
      "\n  ",  "#",         "f'{a}'", "def", "class",  "struct",  "import", "from", "as",
      "using", "namespace", "int",    "for", "lambda", "typedef", "include"};
  const auto code = rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces));
  EXPECT_TRUE(rc::check([&] {
    const Syntax syntax = *rc::gen::element(Syntax::c, Syntax::cpp, Syntax::java, Syntax::python);
    std::string text;
    for (const std::string& piece : *code) text += piece + " ";
    text += syntax == Syntax::python ? "# sort\n" : "/* sort */";
    for (const std::string& piece : *code) text += piece + " ";
    RC_ASSERT(line_using(syntax, "sort", text) == 0U);
  }));
}

}  // namespace
}  // namespace judge
