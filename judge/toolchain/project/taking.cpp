#include "toolchain/project/taking.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/project/data_files.hpp"
#include "toolchain/project/versions.hpp"

namespace judge {
namespace {

// Files of one name are versions of one another, unless they are in different packages.
std::string identity_of_version(const ProjectFile& file, const std::set<fs::path>& packages) {
  const bool is_called_old = standing_of(file.name.filename()) == Standing::old;
  const fs::path name = is_called_old ? plain_name(file.name) : authors_name(file.name);
  const bool is_data = !file.is_code() && name.extension() == file.name.extension();
  std::string place = is_data ? file.name.parent_path().native() : file.outline.package;
  for (fs::path folder = file.name.parent_path(); !folder.empty() && packages.contains(folder);
       folder = folder.parent_path()) {
    place += "." + folder.filename().native();
  }
  return place + "/" + case_folded(name.native());
}

// Two files that define one function or class cannot be built together.
void drop_clashes(Taking& taking, ProjectFiles& files) {
  std::map<std::string_view, const ProjectFile*> definers;
  const auto note_definitions = [&](const ProjectFile* file) {
    for (const std::string& name : file->outline.definitions) definers.emplace(name, file);
  };
  for (const ChosenFile& chosen : taking.choice.files) note_definitions(chosen.file);
  std::ranges::stable_sort(files, {}, [&](const ProjectFile* file) {
    return std::tuple(!taking.rules.asks_for(*file), taking.given.is_untouched(*file),
                      file->standing, is_named_like_a_test(file->name), !is_named_main(file->name));
  });
  files = files_where(files, [&](const ProjectFile& file) {
    const WordSet& own = file.outline.definitions;
    const auto clash =
        std::ranges::find_if(own, [&](const std::string& name) { return definers.contains(name); });
    if (clash == own.end()) {
      note_definitions(&file);
      return true;
    }
    const ProjectFile* taken = definers.at(*clash);
    if (!taking.rules.asks_for(*taken) && file.standing != Standing::old &&
        !taking.given.is_untouched(file) && fingerprint_of(file) != fingerprint_of(*taken)) {
      taking.doubt(fmt::format("{} and {} both define {}; the first was tried", names_of({taken}),
                               names_of({&file}), *clash));
    }
    return false;
  });
}

}  // namespace

bool Taking::has(const ProjectFile& file) const {
  return std::ranges::count(choice.files, &file, &ChosenFile::file) > 0;
}

void Taking::doubt(const std::string& why) {
  if (choice.doubt.empty()) choice.doubt = why;
  choice.notes.push_back(why);
}

const ProjectFile* Taking::latest(const ProjectFiles& versions, const fs::path& wanted) {
  if (versions.size() == 1) return versions.front();
  const Latest found = latest_of(versions, wanted, rules, given);
  if (found.best.size() > 1) {
    choice.finding = ChoiceKind::rivals;
    choice.trouble = fmt::format("there are rival versions of {}: {}", wanted.filename().native(),
                                 names_of(found.best));
  } else if (found.rival != nullptr) {
    doubt(fmt::format("{} has another version, {}; the first was tried", names_of(found.best),
                      names_of({found.rival})));
  }
  return found.best.front();
}

bool could_take_over_tests(const ProjectFile& file) {
  const auto is_frameworks = [](const fs::path& part) {
    return name_matches(part, {"unittest", "doctest", "pytest", "_pytest", "pluggy",
                               "sitecustomize", "usercustomize", "META-INF", "gtest", "gmock"});
  };
  const fs::path folder = file.name.parent_path().filename();
  const std::string& package = file.outline.package;
  return is_frameworks(file.name.stem()) ||
         (is_frameworks(folder) && (file.language == nullptr || file.name.stem() == "__init__")) ||
         package.starts_with("org.junit.") || package.starts_with("junit.") ||
         package.starts_with("org.opentest4j.") || package.starts_with("org.hamcrest.") ||
         name_matches(file.name, {"conftest.py", "pytest.ini", "tox.ini", "setup.cfg", "setup.py",
                                  "pyproject.toml", "*.pth", "junit-platform.properties",
                                  "catch.hpp", "catch_*.?pp", "module-info.java"});
}

void take_each(Taking& taking, ProjectFiles matches) {
  std::set<fs::path> packages;
  for (const ProjectFile* file : taking.files) {
    if (file->name.filename() == "__init__.py") packages.insert(file->name.parent_path());
  }
  std::map<std::string, ProjectFiles> groups;
  for (const ProjectFile* file : matches) {
    groups[identity_of_version(*file, packages)].push_back(file);
  }
  for (const ChosenFile& chosen : taking.choice.files) {
    groups.erase(identity_of_version(*chosen.file, packages));
  }
  matches.clear();
  for (const auto& [identity, versions] : groups) {
    matches.push_back(taking.latest(versions, authors_name(versions.front()->name)));
  }
  // A command may build several programs.
  if (!taking.rules.assignment->build_command) drop_clashes(taking, matches);

  // The files that were taken by name show where the project begins, too.
  ProjectFiles all = matches;
  for (const ChosenFile& chosen : taking.choice.files) {
    if (is_makefile(chosen.place)) all.push_back(chosen.file);
  }
  WordSet kept_folders = packages_imported_by(all);
  for (const fs::path pattern : taking.rules.assignment->submit) {
    for (const fs::path& part : pattern.parent_path()) kept_folders.insert(part);
  }
  for (const fs::path& package : packages) {
    if (taking.rules.assignment->has_drivers) kept_folders.insert(package.filename());
  }
  WordSet cited;
  for (const ProjectFile* file : all) {
    for (const fs::path& reference : file->outline.references) cited.insert(reference.stem());
  }
  for (auto [file, place] : placed(all, kept_folders)) {
    if (taking.has(*file)) continue;
    if (!cited.contains(place.stem().native())) place.replace_filename(authors_name(place));
    taking.choice.files.push_back({file, place});
  }
}

void take_library(Taking& taking) {
  ProjectFiles code = files_where(taking.files, [](const ProjectFile& file) {
    return file.is_code() && !could_take_over_tests(file) && !file.is_unit_test();
  });
  prefer(code, [&](const ProjectFile& file) {
    return std::ranges::any_of(taking.rules.languages, [&](const std::string& code_of_language) {
      const bool is_c = code_of_language == "c" || code_of_language.starts_with("cpp");
      return is_c ? linkage_of(file.language) == Linkage::c
                  : file.language && file.language->family == code_of_language;
    });
  });
  const auto is_trial = [](const ProjectFile& file) {
    return is_named_like_a_test(file.name) &&
           lowercase(file.name.native()).find("test") != std::string::npos;
  };
  const FileSet needed = Dependencies(code).needed_by(files_where(code, std::not_fn(is_trial)));
  prefer(code, [&](const ProjectFile& file) { return !is_trial(file) || needed.contains(&file); });
  const ProjectFiles harmless = files_where(taking.files, std::not_fn(could_take_over_tests));
  std::ranges::copy(data_files_for(code, harmless), std::back_inserter(code));
  take_each(taking, code);
}

}  // namespace judge
