#include "toolchain/project/take_files.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/project/taking.hpp"
#include "toolchain/project/versions.hpp"

namespace judge {
namespace {

// An archive brings what a folder's listing would have left out.
bool is_left_by_a_build(const ProjectFile& file) {
  if (file.is_code()) return false;
  return is_source_litter(file.name) ||
         name_matches(file.name, {"*.d", "*.a", "*.so", "*.dylib", "CMakeCache.txt"}) ||
         is_binary_program(Fd::open(file.location));
}

ChoiceRules as_for_a_problem(ChoiceRules rules) {
  rules.assignment.reset();
  return rules;
}

// The files as the toolchain will see them, in the same order.
std::vector<ProjectFile> as_placed(const Choice& choice, const LanguageTable& languages) {
  std::vector<ProjectFile> files;
  files.reserve(choice.files.size());
  for (const auto& [file, place] : choice.files) {
    files.push_back(file->is_code() ? *file
                                    : read_project({{place, file->location}}, languages).front());
    files.back().name = place;
    files.back().standing = Standing::current;
    files.back().is_from_notebook = false;
  }
  return files;
}

void choose_entry(Taking& taking, const std::vector<ProjectFile>& files,
                  const LanguageTable& languages) {
  const Words& submit = taking.rules.assignment->submit;
  const bool has_only_names = !submit.empty() && std::ranges::none_of(submit, is_pattern);
  ChoiceRules rules = as_for_a_problem(taking.rules);
  Choice among = choose_program(pointers_to(files), rules, languages);
  // The teacher's order decides between files that were asked for by name.
  const auto first =
      std::ranges::find_if(files, [](const ProjectFile& file) { return file.outline.can_start; });
  if (among.finding == ChoiceKind::rivals && first != files.end() &&
      (has_only_names || taking.rules.assignment->has_drivers)) {
    if (!has_only_names) taking.doubt(among.trouble + "; " + names_of({&*first}) + " was tried");
    rules.main = first->name;
    among = choose_program(pointers_to(files), rules, languages);
  }
  if (among.finding == ChoiceKind::rivals && first != files.end()) {
    taking.choice.finding = ChoiceKind::rivals;
    taking.choice.trouble = among.trouble;
  }
  if (!has_only_names && !among.doubt.empty()) taking.doubt(among.doubt);
  if (!among.entry_point) return;
  const ChosenFile& entry = among.files.front();
  taking.choice.entry_point =
      among.entry_point == entry.place.native() ? entry.file->name.native() : *among.entry_point;
}

bool is_spare(const ProjectFile& file, const Taking& taking) {
  return could_take_over_tests(file) || file.is_unit_test() ||
         std::ranges::any_of(taking.choice.files, [&](const ChosenFile& chosen) {
           return chosen.file != &file && (is_version_of(file, chosen.place) ||
                                           is_version_of(file, plain_name(chosen.file->name)));
         });
}

// The code worked for its author with files, or under names, that it no longer has.
void doubt_what_was_lost(Taking& taking) {
  ProjectFiles taken;
  WordSet cited;
  for (const auto& [file, place] : taking.choice.files) {
    if (!file->is_code()) continue;
    taken.push_back(file);
    for (const fs::path& reference : file->outline.references) cited.insert(reference.stem());
  }
  if (taken.empty()) return;
  const FileSet is_taken(taken.begin(), taken.end());
  const ProjectFiles others = files_where(taking.files, [&](const ProjectFile& file) {
    return file.is_code() && !is_taken.contains(&file) && !is_spare(file, taking);
  });
  ProjectFiles code = taken;
  std::ranges::copy(others, std::back_inserter(code));
  const ProjectFiles helpers =
      files_where(Dependencies(code).parts_of(taken).files,
                  [&](const ProjectFile& file) { return !is_taken.contains(&file); });
  if (!helpers.empty()) {
    taking.doubt("the code uses " + names_of(helpers) + ", which the assignment does not take");
  }
  for (const auto& [file, place] : taking.choice.files) {
    const std::string own = file->name.stem();
    const bool is_python = file->language && linkage_of(file->language) == Linkage::python;
    const bool is_renamed =
        is_python ? own != place.stem()
                  : is_header(place) && case_folded(own) != case_folded(place.stem().native());
    if (is_renamed && cited.contains(own) && taken.size() > 1) {
      taking.doubt(fmt::format("the code uses {} by that name, and it was taken as {}",
                               names_of({file}), place.native()));
    }
  }
  const ProjectFiles legacy =
      files_where(taken, [](const ProjectFile& file) { return file.outline.has_legacy_text; });
  if (!legacy.empty()) taking.doubt(doubt_about_encoding(legacy));
  taking.choice.passed_over = files_where(taking.files, [&](const ProjectFile& file) {
    return file.language && !is_taken.contains(&file) && !trim(file.content).empty();
  });
}

// Some editors call every class Main. What that should cost is for the teacher to say.
void doubt_misnamed_classes(Taking& taking, const std::vector<ProjectFile>& placed_files) {
  const auto& files = taking.choice.files;
  for (const std::string& name : taking.rules.assignment->tested_classes) {
    const auto taken = std::ranges::find(files, name + ".java", [](const ChosenFile& chosen) {
      return chosen.place.filename().native();
    });
    const auto has_it = [&](const ProjectFile& file) {
      // A syntax error may hide the class from all but a look at the words.
      return file.outline.mentions.contains(name) &&
             (file.outline.offers.contains(name) || file.name.stem() == name);
    };
    if (taken == files.end() || std::ranges::any_of(placed_files, has_it)) continue;
    taking.doubt(
        fmt::format("{} has no class {}, which the tests use", names_of({taken->file}), name));
  }
}

// A student may hand in the starter's file beside their own of that name.
void drop_starters_copies(Taking& taking) {
  std::set<fs::path> worked_on;
  for (const ProjectFile* file : taking.files) {
    if (file->is_code() && !taking.given.is_untouched(*file)) {
      worked_on.insert(file->name.filename());
    }
  }
  prefer(taking.files, [&](const ProjectFile& file) {
    return file.name.stem() == "__init__" || !worked_on.contains(file.name.filename()) ||
           !taking.given.is_untouched(file);
  });
}

Choice nothing_to_take(const Taking& taking, const ProjectFiles& files) {
  const Words& submit = taking.rules.assignment->submit;
  if (submit.empty() || files.empty() || !fault_among(files).empty()) return no_program_in(files);
  ProjectFiles shown = files;
  prefer(shown, std::mem_fn(&ProjectFile::is_code));
  return {ChoiceKind::no_program,
          fmt::format("there is no {}, only {}", join(submit, " or "), names_of(shown))};
}

}  // namespace

Choice take_files(const ProjectFiles& files, const ChoiceRules& rules,
                  const LanguageTable& languages) {
  const AssignmentRules& assignment = *rules.assignment;
  const GivenFiles given(rules, languages);
  const ProjectFiles all = files_where(files, std::not_fn(is_left_by_a_build));
  Taking taking{
      files_where(all, [&](const ProjectFile& file) { return !given.replaces(file.name); }), rules,
      given};
  if (!assignment.submit.empty()) {
    take_submitted(taking);
  } else if (assignment.build_command) {
    take_build_folder(taking, all);
  } else if (assignment.has_drivers) {
    take_library(taking);
  } else {
    drop_starters_copies(taking);
    return taking.files.empty() ? no_program_in(files)
                                : choose_program(taking.files, as_for_a_problem(rules), languages);
  }

  Choice& choice = taking.choice;
  const std::vector<ProjectFile> placed_files = as_placed(choice, languages);
  const bool has_work = std::ranges::any_of(placed_files, [&](const ProjectFile& file) {
    // Nothing is known of what a command builds from.
    return file.is_code() || file.is_foreign ||
           (assignment.build_command && !assignment.submit.empty() &&
            (!is_makefile(file.name) || assignment.submit.size() == 1) &&
            !name_matches(file.name, {"README*", "*.pdf", "*.md"}));
  });
  if (!has_work) return nothing_to_take(taking, files);
  if (choice.finding == ChoiceKind::rivals) {
    return {.finding = ChoiceKind::rivals,
            .trouble = choice.trouble,
            .files = placed(files_where(all, [](const ProjectFile& file) {
              return file.is_code() || is_makefile(file.name) ||
                     plain_name(file.name) != file.name.filename();
            }))};
  }
  if (const std::string fault = fault_among(files); !fault.empty()) taking.doubt(fault);
  doubt_what_was_lost(taking);
  doubt_misnamed_classes(taking, placed_files);
  if (assignment.has_runs && !assignment.build_command) {
    choose_entry(taking, placed_files, languages);
  }
  return choice;
}

}  // namespace judge
