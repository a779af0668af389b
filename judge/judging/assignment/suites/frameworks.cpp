#include "judging/assignment/suites/frameworks.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/temp_dir.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::string_view python_report =
#include "judging/assignment/suites/embedded/suite_report.py.inc"
    ;
constexpr std::string_view python_imports_of_suite =
#include "judging/assignment/suites/embedded/suite_imports.py.inc"
    ;
constexpr std::string_view forgiving_importer =
#include "judging/assignment/calls/embedded/judge_import.py.inc"
    ;
constexpr std::string_view pytest_driver =
#include "judging/assignment/suites/embedded/run_pytest.py.inc"
    ;
constexpr std::string_view pytests_cache =
#include "judging/assignment/suites/embedded/rewritten_suite.py.inc"
    ;
constexpr std::string_view unittest_driver =
#include "judging/assignment/suites/embedded/run_unittest.py.inc"
    ;
constexpr std::string_view doctest_driver =
#include "judging/assignment/suites/embedded/run_doctest.py.inc"
    ;
constexpr std::string_view java_report =
#include "judging/assignment/suites/embedded/SuiteReport.java.inc"
    ;
constexpr std::string_view junit4_driver =
#include "judging/assignment/suites/embedded/RunJUnit4.java.inc"
    ;
constexpr std::string_view junit5_driver =
#include "judging/assignment/suites/embedded/RunJUnit5.java.inc"
    ;
constexpr std::string_view typical_junit4_suite =
#include "judging/assignment/suites/embedded/TypicalJUnit4.java.inc"
    ;
constexpr std::string_view typical_junit5_suite =
#include "judging/assignment/suites/embedded/TypicalJUnit5.java.inc"
    ;
constexpr std::string_view cpp_report =
#include "judging/assignment/suites/embedded/suite_report.hh.inc"
    ;
constexpr std::string_view gtest_driver =
#include "judging/assignment/suites/embedded/run_gtest.cc.inc"
    ;
constexpr std::string_view catch2_driver =
#include "judging/assignment/suites/embedded/run_catch2.cc.inc"
    ;

std::map<std::string, std::string_view> with_python_parts(
    std::map<std::string, std::string_view> files) {
  files.insert({{"suite_report.py", python_report},
                {"suite_imports.py", python_imports_of_suite},
                {"judge_import.py", forgiving_importer}});
  return files;
}

std::vector<Framework> framework_table() {
  const std::string python_file = R"(\.py$)";
  const std::string java_file = R"(\.java$)";
  const std::string cpp_file = R"(\.(cpp|cc|cxx|c\+\+)$)";
  // Most suites for version 3 need nothing that version 2 lacks.
  const std::string catch_include =
      R"(#\s*include\s*["<](?:catch2/.*|(?:.*/)?catch(?:_amalgamated)?)\.hpp[">])";
  // A suite is mostly macros, which take much longer to compile at -O2.
  const std::string light_optimisation = "-O1";
  return {
      {.name = "pytest",
       .packages = "python3-pytest",
       .language = "python3",
       .file_pattern = python_file,
       .sign = R"(^\s*(import|from) pytest\b|^(async )?def test|^class Test\w*(\((object)?\))?:)",
       .driver = with_python_parts({{"run_pytest.py", pytest_driver},
                                    {"rewritten_suite.py", pytests_cache},
                                    {"pytest.ini", "[pytest]\n"}}),
       .entry = ".suite/run_pytest.py",
       .installed_files = {"/usr/lib/python3/dist-packages/pytest"},
       .probe = "import importlib.util\nassert importlib.util.find_spec('pytest')\n",
       .start_up = Seconds(2)},
      {.name = "unittest",
       .packages = "python3",
       .language = "python3",
       .file_pattern = python_file,
       .sign = R"(TestCase\b|^def load_tests\b)",
       .driver = with_python_parts({{"run_unittest.py", unittest_driver}}),
       .entry = ".suite/run_unittest.py",
       .start_up = Seconds(1)},
      {.name = "JUnit 5",
       .packages = "junit5",
       .language = "java",
       .file_pattern = java_file,
       .sign = R"(\borg\.junit\.jupiter\b)",
       .driver = {{"SuiteReport.java", java_report},
                  {"RunJUnit5.java", junit5_driver},
                  {"TypicalJUnit5.java", typical_junit5_suite}},
       .entry = "judgesuite.RunJUnit5",
       .warm_up_entry = "judgesuite.TypicalJUnit5",
       .jars = {"junit-jupiter-api", "junit-jupiter-engine", "junit-jupiter-params",
                "junit-platform-commons", "junit-platform-engine", "junit-platform-launcher",
                "junit-vintage-engine", "opentest4j", "apiguardian-api", "univocity-parsers",
                "junit4", "hamcrest"},
       .pinned_classes = {"org.junit.jupiter.api.Test", "org.junit.jupiter.api.Assertions",
                          "org.junit.Assert"},
       .start_up = Seconds(3)},
      {.name = "JUnit 4",
       .packages = "junit4",
       .language = "java",
       .file_pattern = java_file,
       .sign = R"(\borg\.junit\b|\bjunit\.framework\b)",
       .driver = {{"SuiteReport.java", java_report},
                  {"RunJUnit4.java", junit4_driver},
                  {"TypicalJUnit4.java", typical_junit4_suite}},
       .entry = "judgesuite.RunJUnit4",
       .warm_up_entry = "judgesuite.TypicalJUnit4",
       .jars = {"junit4", "hamcrest"},
       .pinned_classes = {"org.junit.Test", "org.junit.Assert"},
       .start_up = Seconds(1.5)},
      {.name = "GoogleTest",
       .packages = "libgtest-dev libgmock-dev",
       .language = "cpp",
       .file_pattern = cpp_file,
       .sign = R"(^\s*#\s*include\s*["<](.*/)?g(test|mock)\.h[">])",
       .driver = {{"suite_report.hh", cpp_report}, {"run_gtest.cc", gtest_driver}},
       .flags = {light_optimisation, "-pthread", "-Wl,--wrap=_ZN7testing8UnitTest3RunEv"},
       .libraries = {"gmock_main", "gmock", "gtest"},
       .rewrites = {{R"(#\s*include\s*["<](?:.*/)?(gtest|gmock)\.h[">])", R"(#include <\1/\1.h>)"}},
       .header_folders = {"/usr/include/gtest", "/usr/include/gmock"},
       .installed_files = {"/usr/include/gtest/gtest.h", "/usr/include/gmock/gmock.h"},
       .start_up = Seconds(0.5)},
      {.name = "Catch2",
       .packages = "catch2",
       .language = "cpp",
       .file_pattern = cpp_file,
       .sign = R"(^\s*)" + catch_include,
       .driver = {{"suite_report.hh", cpp_report}, {"run_catch2.cc", catch2_driver}},
       .flags = {light_optimisation, "-pthread", "-Wl,--wrap=main"},
       // It holds what CATCH_CONFIG_MAIN would spend half a minute compiling.
       .libraries = {"Catch2WithMain"},
       .rewrites = {{catch_include, "#include <catch2/catch.hpp>"},
                    {R"(\bCatch::Approx\b)", "Catch::Detail::Approx"},
                    {R"(\bCatch::Matchers::MatcherBase\b)", "Catch::MatcherBase"},
                    // With nothing above it, the framework's header can come precompiled.
                    {R"((?m)#[ \t]*define[ \t]+CATCH_CONFIG_MAIN[ \t]*(//.*)?$)", "\\1"},
                    {R"(#\s*define\s+CATCH_CONFIG_MAIN\b)", "#define CATCH_MAIN_IS_LINKED"}},
       .installed_files = {"/usr/include/catch2/catch.hpp"},
       .start_up = Seconds(0.5)},
      {.name = "doctest",
       .packages = "python3",
       .language = "python3",
       .file_pattern = "",
       .sign = R"(^\s*>>> )",
       .driver = with_python_parts({{"run_doctest.py", doctest_driver}}),
       .entry = ".suite/run_doctest.py",
       .start_up = Seconds(1)},
  };
}

bool has_match(std::string_view text, const std::string& pattern) {
  return RE2::PartialMatch(re2::StringPiece(text.data(), text.size()), RE2(pattern, RE2::Latin1));
}

bool suits_name(const Framework& framework, const fs::path& suite) {
  return has_match(suite.native(), framework.file_pattern);
}

bool probe_succeeds(const Framework& framework, Toolchain& toolchain, Sandbox& sandbox) {
  const TempDir folder;
  const fs::path source =
      folder.path() / ("probe" + toolchain.languages().named(framework.language).extensions[0]);
  write_file(source, framework.probe);
  const Build build = toolchain.build({.source = source, .language = framework.language});
  return build.program &&
         sandbox.run(RunRequest{.command = build.program->command(gib(1))}).exited_with(0);
}

}  // namespace

std::vector<fs::path> Framework::jar_files() const {
  std::vector<fs::path> files;
  files.reserve(jars.size());
  for (const std::string& jar : jars) files.emplace_back("/usr/share/java/" + jar + ".jar");
  return files;
}

bool Framework::is_installed(Toolchain& toolchain, Sandbox& sandbox) const {
  const auto exists = [](const fs::path& file) { return fs::exists(file); };
  return (std::ranges::all_of(jar_files(), exists) &&
          std::ranges::all_of(installed_files, exists)) ||
         (!probe.empty() && probe_succeeds(*this, toolchain, sandbox));
}

std::span<const Framework> frameworks() {
  static const std::vector<Framework> table = framework_table();
  return table;
}

const Framework* framework_of(const fs::path& suite, std::string_view text) {
  const std::string language = language_of_suite(suite);
  const auto found = std::ranges::find_if(frameworks(), [&](const Framework& framework) {
    return framework.language == language && suits_name(framework, suite) &&
           has_match(text, "(?m)" + framework.sign);
  });
  return found == frameworks().end() ? nullptr : &*found;
}

std::string language_of_suite(const fs::path& suite) {
  // The last row takes any name.
  return std::ranges::find_if(
             frameworks(), [&](const Framework& framework) { return suits_name(framework, suite); })
      ->language;
}

}  // namespace judge
