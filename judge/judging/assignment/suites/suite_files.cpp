#include "judging/assignment/suites/suite_files.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/assignment/suites/frameworks.hpp"
#include "judging/assignment/suites/hidden_files.hpp"
#include "judging/assignment/suites/suites.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/project/data_files.hpp"
#include "toolchain/project/dependencies.hpp"

namespace judge {
namespace {

bool is_reserved_part(const fs::path& name) {
  return name_matches(name, {"solution", "starter", "provided", "expected", "assignment.yaml"});
}

// A framework reads these without being told, from the suite's folder and those above it.
bool is_read_unasked(const fs::path& name, const fs::path& home, const Language& language) {
  if (name_matches(name, {"junit-platform.properties"})) return language.family == "java";
  return language.family == "python3" && is_within("/" / home, ("/" / name).parent_path()) &&
         name_matches(name, {"conftest.py", "pytest.ini", "__init__.py"});
}

// The judge supplies the framework, and the student the files that are asked for. A teacher's copy
// of one of those would be tested in place of everybody's.
bool is_supplied_otherwise(const fs::path& name, const std::set<std::string>& asked_for) {
  if (name_matches(name,
                   {"catch.hpp", "catch_amalgamated.*", "gtest*.h", "gmock*.h", "gtest-all.cc"}))
    return true;
  return name.filename() != "__init__.py" &&
         std::ranges::any_of(asked_for, [&](const fs::path& asked) {
           return lowercase(asked.filename().native()) == lowercase(name.filename().native());
         });
}

// The suite's own top folder, the others that it names, and the files at the top. A class's work
// may be kept in any other.
Locations files_near(const Problem& problem, const SuiteTest& suite, const Language& language) {
  const fs::path root = fs::canonical(problem.root);
  const fs::path home = fs::path(suite.file_name).parent_path();
  const WordSet words = identifiers_in(read_text(suite.file));
  const std::set<std::string> asked_for = files_asked_for(*problem.assignment);
  Locations files;
  const auto add = [&](const fs::path& location) {
    std::error_code dangling;
    const fs::path real = fs::canonical(location, dangling);
    if (dangling || !fs::is_regular_file(real) || !is_within(real, root)) return;
    const fs::path name = location.lexically_relative(problem.root);
    if (is_reserved_part(*real.lexically_relative(root).begin())) return;
    if (std::ranges::any_of(name, [](const fs::path& part) { return is_clutter(part); })) return;
    if (is_suite_code(name, language) && is_supplied_otherwise(name, asked_for)) return;
    files[name] = location;
  };
  for (const fs::directory_entry& entry : list_folder(problem.root)) {
    const fs::path name = entry.path().filename();
    if (!entry.is_directory()) {
      if (home.empty() || !is_suite_code(name, language) || is_read_unasked(name, home, language))
        add(entry);
    } else if (!is_reserved_part(name) && (name == *fs::path(suite.file_name).begin() ||
                                           name == "tests" || words.contains(name.native()))) {
      for (const fs::directory_entry& inner : fs::recursive_directory_iterator(entry)) add(inner);
    }
  }
  return files;
}

std::string examples_in(const std::string& doctest) {
  std::string code;
  for (const std::string_view line : split(doctest, '\n')) {
    const std::string_view text = trim(line);
    if (text.starts_with(">>> ") || text.starts_with("... ")) code.append(text.substr(4)) += '\n';
  }
  return code;
}

ProjectFile teachers_file(const fs::path& name, const fs::path& location, const Language& language,
                          bool is_suite) {
  ProjectFile file{.name = name, .location = location};
  if (!is_suite && !is_suite_code(name, language)) return file;
  if (!is_header(name)) file.language = &language;
  file.content = read_text(location);
  if (is_suite && language.family == "python3") {
    const std::string examples = examples_in(file.content);
    file.content = (is_suite_code(name, language) ? file.content + "\n" : "") + examples;
  }
  file.outline = outline_of(name, file.language, file.content);
  // Either would bring in files on a guess, and those might be another suite's.
  file.outline.loads_by_name = false;
  if (language.family == "cpp")
    file.outline = {.uses_test_framework = true, .references = std::move(file.outline.references)};
  return file;
}

// A header brings the source of the same name.
ProjectFiles code_needed_by(ProjectFiles roots, const ProjectFiles& code) {
  const Dependencies dependencies(code);
  for (;;) {
    const ProjectFiles needed = dependencies.parts_of(roots).files;
    const ProjectFiles sources = files_where(code, [&](const ProjectFile& source) {
      return std::ranges::count(needed, &source) == 0 && !is_header(source.name) &&
             std::ranges::any_of(needed, [&](const ProjectFile* header) {
               return is_header(header->name) && header->name.stem() == source.name.stem();
             });
    });
    if (sources.empty()) return needed;
    roots.insert(roots.end(), sources.begin(), sources.end());
  }
}

}  // namespace

bool is_suite_code(const fs::path& name, const Language& language) {
  return extension_in(language, name) ||
         (language.family == "cpp" && (is_header(name) || name.extension() == ".c"));
}

std::set<std::string> files_asked_for(const Assignment& assignment) {
  std::set<std::string> names;
  for (const std::string& name : assignment.submit) {
    if (name.find_first_of("*?[") == std::string::npos) names.insert(name);
  }
  for (const auto& folder : {assignment.solution, assignment.starter}) {
    for (const auto& [name, location] : folder ? list_jurys_files(*folder) : Locations()) {
      const auto is_match = [&](const fs::path& pattern) {
        return name_matches(name, {pattern.filename().c_str()});
      };
      const bool is_of_tests = name_matches(*fs::path(name).begin(), {"test", "tests"}) ||
                               name_matches(name, {"conftest.py"});
      if (!is_of_tests &&
          (assignment.submit.empty() || std::ranges::any_of(assignment.submit, is_match)))
        names.insert(name);
    }
  }
  return names;
}

Locations files_built_with_suite(CaseJudge& case_judge, const TestCase& test) {
  const Problem& problem = case_judge.problem();
  const SuiteTest& suite = *test.as<SuiteTest>();
  const Language& language =
      case_judge.toolchain().languages().named(language_of_suite(suite.file_name));
  const fs::path home = fs::path(suite.file_name).parent_path();
  const HiddenFiles hidden = test.full_feedback ? HiddenFiles(problem) : HiddenFiles();

  Locations near = files_near(problem, suite, language);
  std::erase_if(near, [&](const auto& file) { return hidden.has(file.second); });
  std::set<std::string> given{suite.file_name};
  for (const auto& [name, location] : test.files ? list_jurys_files(*test.files) : Locations()) {
    given.insert(home / name);
    near[home / name] = location;
  }
  near[suite.file_name] = suite.file;

  std::vector<ProjectFile> project;
  for (const auto& [name, location] : near)
    project.push_back(teachers_file(name, location, language, name == suite.file_name));
  const ProjectFiles all = pointers_to(project);
  ProjectFiles taken = files_where(all, [&](const ProjectFile& file) {
    return given.contains(file.name) || is_read_unasked(file.name, home, language);
  });
  const auto is_code = [&](const ProjectFile& file) {
    return file.name == suite.file_name || is_suite_code(file.name, language);
  };
  const ProjectFiles code = code_needed_by(files_where(taken, is_code), files_where(all, is_code));
  std::ranges::copy(code, std::back_inserter(taken));
  for (const ProjectFile* data : data_files_for(code, all)) {
    if (!hidden.is_named_only_by_hidden(data->name, code)) taken.push_back(data);
  }
  Locations files;
  for (const ProjectFile* file : taken) files[file->name] = file->location;
  return files;
}

std::map<std::string, fs::path> suite_files(CaseJudge& case_judge, const TestCase& test) {
  Locations files = files_built_with_suite(case_judge, test);
  // Those of `files` are copies, which have no name in the assignment's folder.
  if (test.files)
    std::erase_if(files, [&](const auto& file) { return is_within(file.second, *test.files); });
  return files;
}

}  // namespace judge
