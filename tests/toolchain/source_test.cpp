// From files to a unit to compile. Nothing here runs a compiler.
#include <rapidcheck.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "support/folder.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/jvm_source.hpp"
#include "toolchain/leading_headers.hpp"
#include "toolchain/project/c_source.hpp"
#include "toolchain/project/python_source.hpp"

namespace judge {
namespace {

using test::error_of;
using test::Folder;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;

Unit unit_of(const BuildRequest& request) {
  static const LanguageTable table(std::nullopt);
  return make_unit(request, table);
}

std::string complaint_about(const BuildRequest& request) {
  return error_of([&] { unit_of(request); });
}

TEST(Sources, LitterIsLeftOutAndTextIsCleaned) {
  const Folder folder{{"src/A.CPP", "\xef\xbb\xbfint a;\r\n"},
                      {"src/._A.CPP", ""},
                      {"A.cpp~", ""},
                      {"CMakeFiles/id.cpp", ""},
                      {"program", "\177ELF"},
                      {"test.sh", ""}};
  const Unit unit = unit_of({.source = folder.path()});
  EXPECT_EQ(unit.language->code, "cpp");
  EXPECT_THAT(unit.files, ElementsAre(Key("src/A.cpp"), Key("test.sh")));
  EXPECT_EQ(unit.files.at("src/A.cpp").content, "int a;\n");
}

TEST(Sources, TheExtensionOrTheRequestGivesTheLanguage) {
  const Folder folder{
      {"a.C", ""}, {"a.c", ""}, {"a.txt", ""}, {"a.hs", ""}, {"gen", "#!/usr/bin/python3\n"}};
  EXPECT_EQ(unit_of({.source = folder / "a.C"}).language->code, "cpp");
  EXPECT_EQ(unit_of({.source = folder / "a.c"}).language->code, "c");
  EXPECT_EQ(unit_of({.source = folder / "gen"}).entry, "gen.py");
  EXPECT_EQ(
      unit_of({.source = folder / "a.txt", .language = "pypy3", .allowed_languages = {"python3"}})
          .entry,
      "a.py");
  EXPECT_THROW(unit_of({.source = folder / "a.txt"}), Unbuildable);
  EXPECT_THROW(unit_of({.source = folder / "a.hs"}), MissingLanguage);
  EXPECT_THAT(complaint_about({.source = folder / "a.c", .allowed_languages = {"java"}}),
              HasSubstr("does not take C"));
}

TEST(Sources, AShebangMarksPython2) {
  const Folder folder{{"a.py", "#!/usr/bin/env python2\nprint 1"},
                      {"b.py", "#!/usr/bin/python3\n# was python2"},
                      {"c.py", "#!/usr/bin/python\n"}};
  EXPECT_EQ(unit_of({.source = folder / "a.py"}).language->code, "python2");
  EXPECT_EQ(unit_of({.source = folder / "b.py"}).language->code, "python3");
  EXPECT_EQ(unit_of({.source = folder / "c.py"}).language->code, "python3");

  LanguageTable old(std::nullopt);
  old.prefer("python2");
  EXPECT_EQ(make_unit({.source = folder / "b.py"}, old).language->code, "python3");
  EXPECT_EQ(make_unit({.source = folder / "c.py"}, old).language->code, "python2");
}

TEST(Sources, SeveralLanguagesNeedAMainFile) {
  const Folder folder{{"a.cpp", ""}, {"gen.py", ""}};
  EXPECT_THAT(complaint_about({.source = folder.path()}),
              HasSubstr("several languages (C++, Python 3)"));
  folder.write("main.cpp", "");
  EXPECT_THAT(unit_of({.source = folder.path()}).sources, ElementsAre("a.cpp", "main.cpp"));
}

TEST(Sources, TheFileThatNoOtherImportsStartsTheProgram) {
  const Folder folder{{"grid.py", "x = 1"}, {"solve.py", "from grid import x"}};
  EXPECT_EQ(unit_of({.source = folder.path()}).entry, "solve.py");
  folder.write("other.py", "");
  EXPECT_THAT(complaint_about({.source = folder.path()}), HasSubstr("call it main.py"));
}

TEST(Sources, OnlyTheJurysLinksMayLeaveTheFolder) {
  const Folder folder{{"secret.h", "42"}, {"mine/a.cpp", ""}};
  fs::create_symlink("../secret.h", folder / "mine/b.h");
  EXPECT_THAT(complaint_about({.source = folder / "mine"}), HasSubstr("b.h is a link"));
  EXPECT_EQ(unit_of({.source = folder / "mine", .is_jury = true}).files.at("b.h").content, "42");
  fs::create_directory_symlink(".", folder / "mine/loop");
  EXPECT_THAT(complaint_about({.source = folder / "mine", .is_jury = true}),
              HasSubstr("link loops"));
}

TEST(Sources, TheUsersOwnFileBringsItsHeadersAndNothingElse) {
  const Folder folder{
      {"p/a.cpp", "#include \"lib/x.h\"\n#include \"1.ans\"\n#include \"../up.h\"\n"},
      {"p/lib/x.h", "# include \"y.hpp\""},
      {"p/lib/y.hpp", ""},
      {"p/unused.h", ""},
      {"p/1.ans", ""},
      {"up.h", ""}};
  EXPECT_THAT(unit_of({.source = folder / "p/a.cpp", .is_users_own = true}).files,
              ElementsAre(Key("a.cpp"), Key("lib/x.h"), Key("lib/y.hpp")));
  EXPECT_THAT(unit_of({.source = folder / "p/a.cpp"}).files, ElementsAre(Key("a.cpp")));
}

TEST(Sources, AByteOrderMarkHidesNoHeader) {
  const std::string text = "#include \"x.h\"\n";
  const Folder folder{
      {"a.cpp", "\xef\xbb\xbf" + text}, {"b.cpp", as_utf16(text, false)}, {"x.h", ""}};
  for (const std::string name : {"a.cpp", "b.cpp"}) {
    EXPECT_THAT(unit_of({.source = folder / name, .is_jury = true}).files,
                ElementsAre(Key(name), Key("x.h")));
  }
}

TEST(Sources, AnIncludedSourceIsNotCompiledAgainUnlessThatLineIsCommentedOut) {
  const auto sources_with = [](const std::string& before, const std::string& after) {
    const Folder folder{{"main.cpp", before + "\n#include \"f.cpp\"\n" + after}, {"f.cpp", ""}};
    return join(unit_of({.source = folder.path()}).sources, " ");
  };
  EXPECT_EQ(sources_with("", ""), "main.cpp");
  EXPECT_EQ(sources_with("#if 0\n#else", "#endif"), "main.cpp");
  EXPECT_EQ(sources_with("/*", "*/"), "f.cpp main.cpp");
  EXPECT_EQ(sources_with("#if 0\n#ifdef X\n#else\n#endif", "#endif"), "f.cpp main.cpp");
}

TEST(Sources, IncludedFilesWinAndOnlyTheJurysGetConstants) {
  const Folder folder{
      {"s/a.py", "{{n}}"}, {"s/main.py", "mine"}, {"inc/main.py", "{{n}} {{{n}}} {{x}}"}};
  BuildRequest request{.source = folder / "s",
                       .includes = {{"default", folder / "inc"}},
                       .constants = {{"n", "7"}},
                       .code_limit = Bytes{9}};
  const Unit unit = unit_of(request);
  EXPECT_EQ(unit.entry, "main.py");
  EXPECT_EQ(unit.files.at("main.py").content, "7 {7} {{x}}");
  EXPECT_EQ(unit.files.at("a.py").content, "{{n}}");
  request.is_jury = true;
  EXPECT_EQ(unit_of(request).files.at("a.py").content, "7");
  request.code_limit = Bytes{8};
  EXPECT_THAT(complaint_about(request), HasSubstr("limit is 8 B"));
}

TEST(Sources, TextFromWindowsBecomesUtf8) {
  const Folder folder{{"a.cpp", std::string("\xff\xfei\0\xe9\0\r\0\n\0", 10)},
                      {"a.py", "'\x80\x81'"}};
  EXPECT_EQ(unit_of({.source = folder / "a.cpp"}).files.at("a.cpp").content, "i\u00e9\n");
  EXPECT_EQ(unit_of({.source = folder / "a.py"}).files.at("a.py").content, "'\u20ac\ufffd'");
}

TEST(Sources, TheJurysProgramsAreBuiltAsTheyAreWritten) {
  const Folder folder{{"a.c", "#include \"X.h\"\nint main() {}"}, {"test.c", ""}, {"inc/x.h", ""}};
  const Unit unit = unit_of({.source = folder.path(), .is_jury = true, .is_users_own = true});
  EXPECT_THAT(unit.sources, ElementsAre("a.c", "test.c"));
  EXPECT_EQ(unit.files.at("a.c").content, folder.read("a.c"));
}

TEST(CSource, OnlyWhatTheLinkerWouldRefuseTwiceIsASignature) {
  const COutline outline = outline_c(scan_source(R"x(
      #define BEGIN {
      const char* s = R"(" void in_text() {)"; int big = 1'000, row[3] = {1};
      extern int elsewhere;
      int declared(int);
      static int own() { return 0; }
      namespace { void hidden() {} }
      namespace n { int Box::size(const Key& key, int) const { if (1) {} } }
      Box::~Box() {}
      #ifdef TRIAL
      int main() {}
      #endif)x",
                                                 Syntax::cpp)
                                         .code);
  EXPECT_THAT(outline.signatures, ElementsAre("Box::~Box()", "n::Box::size(constKey&,int)const"));
  EXPECT_THAT(outline.prototypes, ElementsAre("declared", "elsewhere"));
  EXPECT_THAT(outline.names, testing::IsSupersetOf({"s", "big", "row", "Box"}));
  EXPECT_EQ(outline.mains.size(), 1U);
  EXPECT_FALSE(outline.always_has_main);
}

TEST(PythonSource, ImportsComeFromCodeAlone) {
  const std::string code =
      scan_source("'''\nimport no\n'''\nimport a.b as c, d  # import no\nfrom ..e import (f,\n g)",
                  Syntax::python)
          .code;
  EXPECT_THAT(python_imports(code), ElementsAre("a", "a/b", "d", "./../e", "./../e/f", "./../e/g"));
  EXPECT_FALSE(has_top_level_code(code));
}

TEST(JvmSource, NamesComeFromCodeAndNotFromCommentsOrStrings) {
  const JavaOutline outline = outline_java(R"(
      package a.b; // public class Wrong {
      class Helper { char c = '{'; String s = "\" void main("; Object o = Helper.class; }
      /* class Other { */ public final class Outer<T> {
        static class Inner { public static void main(String... x) {} }
      })");
  EXPECT_EQ(outline.public_class, "Outer");
  EXPECT_THAT(outline.main_classes, ElementsAre("a.b.Outer$Inner"));
  EXPECT_EQ(kotlin_main_class("1 my-sol", "package p\nfun main() {}"), "p._1_my_solKt");
  EXPECT_EQ(kotlin_main_class("a", "object Go { @JvmStatic fun main(a: Array<String>) {} }"), "Go");
}

TEST(LeadingHeaders, TheListEndsWhereMeaningCouldChange) {
  EXPECT_THAT(
      leading_headers(
          "/* a */\n#define X\n#include<map> // b\n # include <set>\nint x;\n#include <list>"),
      ElementsAre("map", "set"));
  EXPECT_THAT(leading_headers("#include <map>\n#define X\n#include <set>"), ElementsAre("map"));
  EXPECT_THAT(leading_headers("#include <map>\n#include \"a.h\"\n#include <set>"),
              ElementsAre("map"));
  EXPECT_THAT(leading_headers("#include <map> // \\\n#include <set>"), ElementsAre("map"));
  EXPECT_THAT(leading_headers("#define X \\\n#include <set>\n#include <map>"), ElementsAre("map"));
  EXPECT_THAT(leading_headers("#include <map> // a\r#define X\n#include <set>"),
              ElementsAre("map"));
  EXPECT_THAT(leading_headers("#include <map> #include <set>"), ElementsAre("map"));
  EXPECT_THAT(leading_headers("#include \"bits/stdc++.h\"\n#include <set>"),
              ElementsAre("bits/stdc++.h"));
  EXPECT_THAT(leading_headers("#pragma pack(1)\n#include <map>"), IsEmpty());
  EXPECT_THAT(leading_headers("#if 0\n#include <map>\n#endif"), IsEmpty());
  EXPECT_THAT(leading_headers("#include <../../etc/passwd>"), IsEmpty());
}

TEST(LeadingHeaders, SeveralSourcesShareOnlyTheirCommonStart) {
  const Folder folder{{"a.cpp", "#include <map>\n#include <set>"},
                      {"b.cpp", "#include <map>\n#include <list>"}};
  EXPECT_THAT(leading_headers(unit_of({.source = folder.path()})), ElementsAre("map"));
}

TEST(Scanners, ReportOnlyWhatTheTextHolds) {
  const auto pieces = rc::gen::element<std::string>(
      "#include", "#define", "<map>", "\"", "'", "\\", "\n", " ", "/*", "*/", "//", "{", "}", "(",
      "public ", "class ", "A", "void main", "package ");
  EXPECT_TRUE(rc::check([&] {
    const std::string text = join(*rc::gen::container<std::vector<std::string>>(pieces), "");
    for (const std::string& header : leading_headers(text))
      RC_ASSERT(text.find("<" + header) != std::string::npos);
    RC_ASSERT(text.find(outline_java(text).public_class) != std::string::npos);
    for (const std::size_t place : outline_c(scan_source(text, Syntax::cpp).code).mains)
      RC_ASSERT(text.substr(place, 4) == "main");
    RC_ASSERT(expand_constants(text, {{"absent", "1"}}) == text);
  }));
}

TEST(Placeholders, ValuesAreNotScannedAgain) {
  EXPECT_THAT(expand({"{a}", "-o{b}", "{none}", "{other}"},
                     {{"a", {"x y", "{b}"}}, {"b", {"z"}}, {"none", {}}}),
              ElementsAre("x y", "{b}", "-oz", "{other}"));
  const Words words =
      expand({"{memory} {memory-36>8} {memory/2<10} {memory/0} {a}"}, {{"a", {"{memory}"}}});
  EXPECT_EQ(expand_memory(words.front(), mib(32)), "32 8 10 {memory/0} {memory}");
}

TEST(Diagnostics, AreCutButKeepTheFirstError) {
  std::string text;
  for (int i = 0; i < 500; ++i)
    text += i == 200 ? "a.cpp:1: error: this\n" : std::string(999, 'x') + "\n";
  const std::string trimmed = trim_diagnostics(text);
  EXPECT_THAT(trimmed, HasSubstr("error: this"));
  EXPECT_LT(trimmed.size(), 15000U);
}

TEST(LanguageTable, OptionsThatGoTogetherAreAnInnerList) {
  const Folder folder{{"a.yaml", "c: {linkers: [[-a, -b], -c -d]}\ncpp: {linkers: -e -f}"}};
  const LanguageTable table(folder / "a.yaml");
  EXPECT_THAT(table.named("c").linkers, ElementsAre(Words{"-a", "-b"}, Words{"-c"}, Words{"-d"}));
  EXPECT_THAT(table.named("cpp").linkers, ElementsAre(Words{"-e"}, Words{"-f"}));
}

TEST(LanguageTable, TheUsersFileChangesAndAddsLanguages) {
  const Folder folder{{"good.yaml",
                       "\xef\xbb\xbf"
                       "cpp: {flags: -std=c++17}\r\nold: {like: c, flags: [-std=c89]}\r\n"},
                      {"typo.yaml", "cpp:\n  flgs: x"},
                      {"short.yaml", "ruby: {tool: ruby}"}};
  const LanguageTable table(folder / "good.yaml");
  EXPECT_THAT(table.find("cpp")->flags, ElementsAre("-std=c++17"));
  EXPECT_NE(table.find("cpp")->digest, LanguageTable(std::nullopt).find("cpp")->digest);
  EXPECT_EQ(table.find("old")->compile, table.find("c")->compile);
  EXPECT_THAT(error_of([&] { LanguageTable(folder / "typo.yaml"); }),
              testing::AllOf(HasSubstr("typo.yaml:2"), HasSubstr("\"flags\"")));
  EXPECT_THAT(error_of([&] { LanguageTable(folder / "short.yaml"); }), HasSubstr("needs `run`"));
}

}  // namespace
}  // namespace judge
