#include "toolchain/project/rivals.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

// What PyCharm and IntelliJ put in a new project.
bool is_editors_sample(const ProjectFile& file) {
  const auto says = [&](const char* words) {
    return file.content.find(words) != std::string::npos;
  };
  return !file.outline.reads_input && (says("print_hi('PyCharm')") || says("Hello and welcome!"));
}

// A main.py may do no more than import the file that does the work.
void drop_inert_scripts(ProjectFiles& entries, const Dependencies& dependencies) {
  const FileSet used = dependencies.needed_by(entries);
  const auto is_top = [&](const ProjectFile& file) {
    return is_named_main(file.name) && !used.contains(&file);
  };
  const bool top_sets_off_work =
      std::ranges::any_of(dependencies.needed_by(files_where(entries, is_top)),
                          [](const ProjectFile* file) { return file->outline.can_start; });
  prefer(entries, [&](const ProjectFile& file) {
    return file.outline.can_start || (top_sets_off_work && is_top(file));
  });
}

// One that another uses is a library with a trial of its own, unless it looks like the program and
// its user may be the trial.
void drop_libraries(ProjectFiles& entries, const Dependencies& dependencies) {
  const auto is_main = [](const ProjectFile& file) { return is_named_main(file.name); };
  const FileSet used = dependencies.needed_by(entries);
  const FileSet readers = dependencies.readers_of_input();
  const FileSet used_by_main = dependencies.needed_by(files_where(entries, is_main));
  prefer(entries, [&](const ProjectFile& file) {
    const bool may_be_program = is_main(file) || readers.contains(&file);
    return !used_by_main.contains(&file) && (may_be_program || !used.contains(&file));
  });
}

// A student who hands in a program both loose and in an archive has still written it once.
void drop_twins(ProjectFiles& entries, const Dependencies& dependencies) {
  constexpr std::size_t most_compared = 16;
  if (entries.size() > most_compared) return;
  std::ranges::stable_sort(entries, {}, &ProjectFile::standing);
  std::set<std::set<std::string_view>> programs;
  entries = files_where(entries, [&](const ProjectFile& entry) {
    std::set<std::string_view> texts;
    for (const ProjectFile* part : dependencies.parts_of({&entry}).files) {
      texts.insert(part->content);
    }
    return programs.insert(texts).second;
  });
}

}  // namespace

bool ChoiceRules::asks_for(const ProjectFile& file) const {
  const auto fits = [&](const fs::path& name) { return fits_pattern(name, *main); };
  // A notebook and the script that was made from it differ only in this.
  if (main && file.is_from_notebook && fits(fs::path(file.name).replace_extension(".ipynb"))) {
    return true;
  }
  return main && ((fits(file.name) && !file.is_from_notebook) ||
                  fits(fs::path(file.name).replace_extension()));
}

ProjectFiles serious_entries(ProjectFiles entries, const Dependencies& dependencies,
                             const ChoiceRules& rules) {
  if (entries.size() < 2) return entries;
  prefer(entries, [&](const ProjectFile& file) { return rules.asks_for(file); });
  prefer(entries, [&](const ProjectFile& file) {
    return std::ranges::count(rules.languages, file.language->family) > 0;
  });
  prefer(entries, [](const ProjectFile& file) { return !trim(file.content).empty(); });
  prefer(entries, [](const ProjectFile& file) {
    return !file.is_unit_test() && !is_build_file(file.name) && !is_editors_sample(file);
  });
  drop_inert_scripts(entries, dependencies);
  // Beside a program, a notebook that reads nothing is its author's notes.
  prefer(entries, [](const ProjectFile& file) {
    return !file.is_from_notebook || file.outline.reads_input;
  });
  // "old" may be part of the only real program's name, so it counts only against a namesake.
  WordSet current;
  for (const ProjectFile* file : entries) {
    if (file->standing != Standing::old) current.insert(squeezed(file->name.stem().native()));
  }
  prefer(entries, [&](const ProjectFile& file) {
    const std::string stem = squeezed(file.name.stem().native());
    return file.standing != Standing::old || std::ranges::none_of(current, [&](const auto& other) {
             return stem.starts_with(other) || stem.ends_with(other);
           });
  });
  prefer(entries, [](const ProjectFile& file) {
    return file.outline.reads_input || !is_named_like_a_test(file.name);
  });
  drop_libraries(entries, dependencies);
  drop_twins(entries, dependencies);
  return entries;
}

ProjectFiles likely_entries(ProjectFiles entries, const Dependencies& dependencies,
                            const ProjectFiles& files, const ChoiceRules& rules) {
  if (entries.size() < 2) return entries;
  prefer(entries, [](const ProjectFile& file) { return !is_named_like_a_test(file.name); });
  prefer(entries, [](const ProjectFile& file) { return !file.outline.uses_test_framework; });
  prefer(entries, [](const ProjectFile& file) { return !file.outline.may_not_start; });
  prefer(entries, [](const ProjectFile& file) { return file.standing != Standing::old; });
  const FileSet readers = dependencies.readers_of_input();
  prefer(entries, [&](const ProjectFile& file) { return readers.contains(&file); });
  prefer(entries, [](const ProjectFile& file) { return file.standing == Standing::current; });
  prefer(entries, [](const ProjectFile& file) { return !file.is_from_notebook; });
  WordSet built;
  for (const ProjectFile* file : files) {
    if (is_build_file(file->name))
      built.merge(identifiers_in(Fd::open(file->location).read(mib(1))));
  }
  prefer(entries, [&](const ProjectFile& file) {
    return std::ranges::includes(built, identifiers_in(file.name.stem().native()));
  });
  prefer(entries, [&](const ProjectFile& file) {
    return squeezed(file.name.stem().native()) == squeezed(rules.problem_name);
  });
  prefer(entries, [](const ProjectFile& file) { return is_named_main(file.name); });
  const FileSet used = dependencies.needed_by(entries);
  prefer(entries, [&](const ProjectFile& file) { return !used.contains(&file); });
  return entries;
}

}  // namespace judge
