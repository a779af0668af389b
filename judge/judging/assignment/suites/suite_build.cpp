#include "judging/assignment/suites/suite_build.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/temp_dir.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"
#include "judging/assignment/suites/report.hpp"
#include "judging/assignment/suites/suite_files.hpp"
#include "judging/assignment/suites/suites.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "toolchain/jvm_source.hpp"
#include "toolchain/project/outline.hpp"
#include "toolchain/sources.hpp"

namespace judge {
namespace {

using NamedTexts = std::map<std::string, std::string>;

constexpr std::string_view framework_key = "framework ";

// A suite may leave the framework to a helper, such as a header or a base class.
const Framework& recognise_framework(const SuiteTest& suite, const NamedTexts& code) {
  if (const Framework* found = framework_of(suite.file_name, code.at(suite.file_name)))
    return *found;
  for (const auto& [name, text] : code) {
    if (const Framework* found = framework_of(suite.file_name, text)) return *found;
  }
  Words names;
  for (const Framework& framework : frameworks()) names.push_back(framework.name);
  throw Error("{} has no tests of a framework that is known here; write it for one of {}",
              suite.file_name, join(names, ", "));
}

void require_usable(const Framework& framework, CaseJudge& case_judge, const SuiteTest& suite) {
  const Language& language =
      case_judge.toolchain().languages().named(case_judge.problem().assignment->language.value());
  if (language.family != framework.language &&
      (language.family != "c" || framework.language != "cpp")) {
    throw Error("{} is a {} suite, which cannot test {}; use runs, or a suite in that language",
                suite.file_name, framework.name, language.name);
  }
  if (!framework.is_installed(case_judge.toolchain(), case_judge.sandbox())) {
    throw Error("{} needs {}, which is not installed; run: sudo apt install {}", suite.file_name,
                framework.name, framework.packages);
  }
}

std::string as_compiled(std::string text, const Framework& framework) {
  for (const auto& [pattern, replacement] : framework.rewrites) {
    RE2::GlobalReplace(&text, RE2(pattern, RE2::Latin1), replacement);
  }
  for (const std::string& pinned : framework.pinned_classes) {
    const std::size_t dot = pinned.rfind('.');
    const std::string name = pinned.substr(dot + 1);
    if (text.find("." + name + ";") != text.npos || text.find("class " + name + " ") != text.npos)
      continue;
    const std::string whole_package = "import " + pinned.substr(0, dot) + ".*;";
    text = replace_all(text, whole_package, whole_package + " import " + pinned + ";");
  }
  return framework.language == "cpp" || declares_encoding(text) ? text : as_utf8(text);
}

// Tests look for data beside their file, in the working folder, and as Java's resources.
std::vector<fs::path> places_of_data(const fs::path& name, const SuiteTest& suite,
                                     const std::string& package) {
  std::vector<fs::path> places{name};
  const fs::path home = fs::path(suite.file_name).parent_path();
  if (!home.empty() && is_within(name, home)) {
    places.push_back(name.lexically_relative(home));
    places.push_back(replace_all(package, ".", "/") / name.lexically_relative(home));
  }
  constexpr std::string_view resources = "/resources/";
  if (const std::size_t at = name.native().find(resources); at != std::string::npos) {
    places.emplace_back(name.native().substr(at + resources.size()));
  }
  return places;
}

// The framework's headers include one another in quotes, which looks in the submission first.
void add_forwarding_headers(Driver& driver, const Framework& framework) {
  for (const fs::path folder : framework.header_folders) {
    for (const auto& [name, location] : list_jurys_files(folder)) {
      const std::string header = folder.filename() / name;
      driver.files[header] = "#include <" + header + ">\n";
    }
  }
}

[[noreturn]] void refuse_framework(const Framework& framework, std::string_view diagnostics) {
  throw Error("the installed version of {} cannot be used:\n{}", framework.name, diagnostics);
}

fs::path drivers_jar(const Framework& framework, Toolchain& toolchain) {
  Driver driver{.jars = framework.jar_files()};
  for (const auto& [name, text] : framework.driver) driver.files[name] = text;
  try {
    return toolchain.jar_of(driver);
  } catch (const Unbuildable& reason) {
    refuse_framework(framework, reason.what());
  }
}

// It is the same for every submission, and so is found in the cache.
std::string compiled_driver(const Framework& framework, Toolchain& toolchain,
                            const std::stop_token& cancel) {
  const TempDir folder;
  for (const auto& [name, text] : framework.driver) write_file(folder.path() / name, text);
  const Build build = toolchain.build({.source = folder.path(),
                                       .language = framework.language,
                                       .is_jury = true,
                                       .driver = Driver{.flags = {"-c", "-O0"}},
                                       .cancel = cancel});
  if (!build.program) refuse_framework(framework, build.diagnostics);
  return read_file(build.program->pattern.arguments.front());
}

std::string setting_for(const Framework& framework, const SuiteTest& suite,
                        const Assignment& assignment, const NamedTexts& files,
                        const JavaOutline& java) {
  std::string text =
      fmt::format("{}{}\nsuite {}\n", framework_key, framework.name, suite.file_name);
  for (const auto& [name, content] : files) text += "teacher " + name + "\n";
  if (assignment.provided) {
    for (const auto& [name, location] : list_jurys_files(*assignment.provided))
      text += "teacher " + name + "\n";
  }
  for (const std::string& name : files_asked_for(assignment)) text += "asked " + name + "\n";
  for (const std::string& type : java.types) text += "class " + java.package + type + "\n";
  return text;
}

Driver driver_for(CaseJudge& case_judge, const TestCase& test, const std::stop_token& cancel) {
  const SuiteTest& suite = *test.as<SuiteTest>();
  const Locations files = files_built_with_suite(case_judge, test);
  const Language& language =
      case_judge.toolchain().languages().named(language_of_suite(suite.file_name));
  NamedTexts code;
  for (const auto& [name, location] : files) {
    if (name == suite.file_name || is_suite_code(name, language)) code[name] = read_text(location);
  }
  const Framework& framework = recognise_framework(suite, code);
  require_usable(framework, case_judge, suite);
  const JavaOutline java =
      framework.language == "java" ? outline_java(code.at(suite.file_name)) : JavaOutline();

  Driver driver{.entry = framework.entry,
                .flags = framework.flags,
                .libraries = framework.libraries,
                .jars = framework.jar_files(),
                .warm_up_entry = framework.warm_up_entry};
  if (framework.language == "cpp") driver.language = framework.language;
  for (const auto& [name, text] : code) driver.files[name] = as_compiled(text, framework);
  for (const auto& [name, location] : files) {
    if (code.contains(name)) continue;
    const std::string content = read_file(location);
    driver.files[name] = content;
    for (const fs::path& place : places_of_data(name, suite, java.package))
      driver.files.emplace(place, content);
  }
  driver.files[std::string(suite_setting_file)] =
      setting_for(framework, suite, *case_judge.problem().assignment, driver.files, java);
  add_forwarding_headers(driver, framework);
  if (framework.entry.empty()) {
    driver.flags.emplace_back(".suite/driver.o");
    driver.files[driver.flags.back()] = compiled_driver(framework, case_judge.toolchain(), cancel);
  } else if (framework.language == "java") {
    driver.jars.insert(driver.jars.begin(), drivers_jar(framework, case_judge.toolchain()));
  } else {
    for (const auto& [name, text] : framework.driver) driver.files[".suite/" + name] = text;
  }
  return driver;
}

}  // namespace

BuildRequest request_for_suite(CaseJudge& case_judge, const BuildRequest& submission,
                               const TestCase& test) {
  BuildRequest request = submission;
  try {
    request.driver = driver_for(case_judge, test, submission.cancel);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& fault) {
    throw Error("{}: {}", where_is(case_judge.problem(), test), fault.what());
  }
  return request;
}

const Framework& framework_in(const Program& program) {
  const std::string setting = read_file(program.files.folder / suite_setting_file);
  const std::string name = setting.substr(0, setting.find('\n')).substr(framework_key.size());
  const auto found = std::ranges::find(frameworks(), name, &Framework::name);
  if (found == frameworks().end()) throw Error("the cache is damaged; delete it");
  return *found;
}

}  // namespace judge
