#include "toolchain/project/outline.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/jvm_source.hpp"
#include "toolchain/project/c_source.hpp"
#include "toolchain/project/python_source.hpp"

namespace judge {
namespace {

bool holds_any(std::string_view text, std::initializer_list<std::string_view> pieces) {
  return std::ranges::any_of(
      pieces, [&](std::string_view piece) { return text.find(piece) != std::string_view::npos; });
}

bool mentions_any(const Outline& outline, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(
      words, [&](std::string_view word) { return outline.mentions.contains(word); });
}

// The names that follow one of `keywords`.
WordSet names_after(std::string_view code, std::initializer_list<std::string_view> keywords) {
  WordSet names;
  CodeTokens tokens(code);
  for (auto token = tokens.next(); !token.empty(); token = tokens.next()) {
    const std::string_view name = std::ranges::count(keywords, token) > 0 ? tokens.peek() : "";
    if (!name.empty() && is_identifier_letter(name.front())) names.emplace(name);
  }
  return names;
}

void describe_c(Outline& outline, bool is_source, std::string_view text, const std::string& code) {
  COutline found = outline_c(code);
  outline.can_start = is_source && !found.mains.empty();
  outline.may_not_start = !found.always_has_main;
  outline.functions = std::move(found.functions);
  outline.expects = is_source ? found.prototypes : outline.mentions;
  outline.prototypes = std::move(found.prototypes);
  if (is_source) {
    outline.offers = std::move(found.names);
    outline.definitions = std::move(found.signatures);
  }
  for (const IncludeLine& line : include_lines(text)) {
    const auto place = static_cast<std::size_t>(line.written.data() - text.data());
    const bool is_comment = code.find('#', text.rfind('\n', place) + 1) > place;
    if (is_comment) continue;
    const fs::path& header = outline.references.emplace_back(line.written);
    outline.uses_test_framework =
        outline.uses_test_framework || line.written.starts_with("boost/test/") ||
        name_matches(header, {"gtest.h", "gmock.h", "catch.hpp", "catch_*.hpp", "doctest.h",
                              "TestSuite.h", "CUnit.h", "criterion.h", "cmocka.h", "unity.h"});
  }
}

// The class that a teacher would start: Main, or the one that the file is named after.
std::string main_class_of(const JavaOutline& java) {
  for (const std::string& wanted : Words{"Main", java.public_class}) {
    if (std::ranges::count(java.main_classes, java.package + wanted) > 0) {
      return java.package + wanted;
    }
  }
  return java.main_classes.empty() ? "" : java.main_classes.front();
}

void describe_java(Outline& outline, const fs::path& name, std::string_view text,
                   const ScannedSource& scanned) {
  const JavaOutline java = outline_java(text);
  outline.main_class = main_class_of(java);
  outline.can_start = !outline.main_class.empty();
  outline.package = java.package;
  outline.offers.insert(java.types.begin(), java.types.end());
  if (java.types.empty()) outline.offers.insert(name.stem());
  for (const std::string& type : java.types) outline.definitions.insert(java.package + type);
  outline.uses_test_framework = mentions_any(outline, {"junit", "testng"});
  outline.loads_by_name = mentions_any(outline, {"forName", "loadClass"}) &&
                          !holds_any(scanned.code, {"Charset.forName"});
}

void describe_python(Outline& outline, const ScannedSource& scanned) {
  outline.can_start = has_top_level_code(scanned.code);
  outline.references = python_imports(scanned.code);
  outline.uses_test_framework = mentions_any(outline, {"pytest", "unittest"});
  outline.loads_by_name =
      mentions_any(outline, {"importlib", "__import__", "runpy", "exec", "__all__"});
  outline.mentions.clear();
}

// JavaScript and Bash name their other files by path, and Rust by `mod`.
void describe_script(Outline& outline, const fs::path& name, const Language& language,
                     const ScannedSource& scanned) {
  outline.can_start = language.family != "rust" || has_function(scanned.code, "main");
  outline.offers.insert(name.stem());
  if (name_matches(name.stem(), {"index", "mod"})) {
    outline.offers.insert(name.parent_path().filename());
  }
  outline.mentions = names_after(scanned.code, {"mod"});
  for (const std::string_view literal : scanned.literals) {
    if (literal.starts_with('.')) outline.mentions.insert(fs::path(literal).stem());
  }
}

void describe_other(Outline& outline, const fs::path& name, const Language& language,
                    std::string_view text, const std::string& code) {
  outline.can_start = has_function(code, language.family == "csharp" ? "Main" : "main");
  if (language.entry == EntryKind::kotlin_class) {
    outline.main_class = kotlin_main_class(name.stem().native(), text);
  }
  outline.offers = names_after(code, {"fun", "func", "class", "object", "interface", "type"});
  outline.offers.erase("main");
  outline.uses_test_framework = mentions_any(outline, {"junit", "NUnit", "Xunit", "UnitTesting"}) ||
                                holds_any(code, {"kotlin.test", "*testing."});
}

}  // namespace

Linkage linkage_of(const Language* language) {
  if (language == nullptr || language->family == "c" || language->family == "cpp") {
    return Linkage::c;
  }
  if (language->entry == EntryKind::java_class) return Linkage::java;
  if (language->family.starts_with("python")) return Linkage::python;
  return language->entry == EntryKind::file ? Linkage::script : Linkage::other;
}

bool declares_encoding(std::string_view text) {
  return text.starts_with('#') && holds_any(text.substr(0, 100), {"coding:", "coding="});
}

Outline outline_of(const fs::path& name, const Language* language, std::string_view text) {
  const Linkage linkage = linkage_of(language);
  const ScannedSource scanned = scan_source(text, syntax_of(language));
  Outline outline{
      .reads_input =
          holds_any(lowercase(scanned.code), {"input", "stdin", "scan", "cin", "getc", "gets",
                                              "getline", "read", "open", "system.in", "sys.argv"}),
      .has_legacy_text = !declares_encoding(text) &&
                         !(is_utf8(scanned.code) && std::ranges::all_of(scanned.literals, is_utf8)),
      .mentions = identifiers_in(scanned.code)};
  switch (linkage) {
    case Linkage::c:
      describe_c(outline, language != nullptr, text, scanned.code);
      return outline;
    case Linkage::java:
      describe_java(outline, name, text, scanned);
      return outline;
    case Linkage::other:
      describe_other(outline, name, *language, text, scanned.code);
      return outline;
    case Linkage::python:
      describe_python(outline, scanned);
      break;
    case Linkage::script:
      describe_script(outline, name, *language, scanned);
      break;
  }
  // A script may also run another by its file's name.
  outline.offers.insert(name.filename());
  outline.mentions.merge(file_names_in(scanned.code));
  for (const std::string_view literal : scanned.literals) {
    if (literal.find('\n') == std::string_view::npos)
      outline.mentions.merge(file_names_in(literal));
  }
  return outline;
}

}  // namespace judge
