#include "toolchain/project/choose_program.hpp"

#include <algorithm>
#include <list>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/project/data_files.hpp"
#include "toolchain/project/take_files.hpp"
#include "toolchain/python_grader.hpp"

namespace judge {
namespace {

bool is_source(const ProjectFile& file) { return file.language != nullptr; }
bool is_authors(const ProjectFile& file) { return !file.is_jurys; }

// A shell script beside other sources is there to build or test them.
ProjectFiles code_among(const ProjectFiles& files) {
  const auto is_shell = [](const ProjectFile* file) {
    return file->language != nullptr && file->language->family == "bash";
  };
  ProjectFiles code = files_where(files, std::mem_fn(&ProjectFile::is_code));
  const bool has_others = std::ranges::any_of(files, [&](const ProjectFile* file) {
    return (file->language || file->is_foreign) && !is_shell(file);
  });
  if (has_others) std::erase_if(code, is_shell);
  std::erase_if(code, [](const ProjectFile* file) { return file->name.stem() == "module-info"; });
  return code;
}

ProjectFiles possible_entries(const ProjectFiles& code) {
  return files_where(code, [](const ProjectFile& file) {
    return file.language && (file.outline.can_start || file.language->entry == EntryKind::file);
  });
}

std::optional<std::string> entry_point_of(const ProjectFile& entry, const fs::path& place) {
  if (!entry.outline.main_class.empty()) return entry.outline.main_class;
  // The toolchain respells any other extension, and would then miss the file.
  const bool keeps_name = extension_in(*entry.language, place) == place.extension();
  return keeps_name && !entry.is_jurys ? std::optional(place.native()) : std::nullopt;
}

class Chooser {
 public:
  Chooser(const ProjectFiles& files, const ChoiceRules& rules, const LanguageTable& languages)
      : files_(files), rules_(rules), languages_(languages), code_(code_among(files)) {}

  Choice choose() {
    if (std::optional<Choice> driven = choose_for_driver()) return *driven;
    if (std::ranges::none_of(code_, &ProjectFile::language)) return without_program();
    const Dependencies own(code_);
    const ProjectFiles serious = serious_entries(possible_entries(code_), own, rules_);
    const ProjectFiles likely = likely_entries(serious, own, files_, rules_);
    if (likely.size() > 1) return rivals(serious);
    if (likely.empty()) return program_of(own.parts_of(libraries_in(code_)), nullptr);
    const ProjectFile* entry = likely.front();
    const ProjectFiles supplied = supplied_for(*entry->language);
    ProjectFiles roots{entry};
    std::ranges::copy(supplied, std::back_inserter(roots));
    Choice choice = program_of(beside(supplied, entry).parts_of(roots), entry);
    if (serious.size() > 1) {
      choice.doubt = fmt::format("there are rival programs: {}; {} was tried", names_of(serious),
                                 entry->name.native());
    }
    // The real program may start in a way that does not show.
    const ProjectFiles others = files_where(choice.passed_over, [](const ProjectFile& file) {
      return !is_named_like_a_test(file.name) && file.standing != Standing::old;
    });
    if (is_named_like_a_test(entry->name) && !others.empty() && !rules_.asks_for(*entry)) {
      choice.doubt = fmt::format("{} was tried, which is named like a test and does not use {}",
                                 entry->name.native(), names_of(others));
    }
    return choice;
  }

 private:
  Choice without_program() const {
    // The toolchain will say that their language is not set up.
    const ProjectFiles foreign = files_where(files_, std::mem_fn(&ProjectFile::is_foreign));
    if (!foreign.empty()) return {.files = placed(foreign)};
    return no_program_in(files_);
  }

  Choice rivals(const ProjectFiles& entries) const {
    return {.finding = ChoiceKind::rivals,
            .trouble = "there are rival programs: " + names_of(entries),
            .files = placed(code_)};
  }

  static ProjectFiles libraries_in(ProjectFiles code) {
    prefer(code, is_source);
    prefer(code, [](const ProjectFile& file) { return !file.is_unit_test(); });
    prefer(code, [](const ProjectFile& file) { return !is_named_like_a_test(file.name); });
    prefer(code, [](const ProjectFile& file) { return file.standing == Standing::current; });
    return code;
  }

  ProjectFiles supplied_for(const Language& language) {
    const fs::path* folder = includes_for(language, rules_.includes);
    if (folder == nullptr) return {};
    std::vector<ProjectFile> listed = unread_files(list_jurys_files(*folder));
    for (ProjectFile& file : listed) file.is_jurys = true;
    return files_where(pointers_to(supplied_.emplace_back(read_project(listed, languages_))),
                       [&](const ProjectFile& file) {
                         return file.is_code() &&
                                linkage_of(file.language) == linkage_of(&language);
                       });
  }

  // The jury's files, and the author's less the starter files that those replace. Java's are known
  // later by their classes, and Python's by how they are imported.
  Dependencies beside(const ProjectFiles& supplied, const ProjectFile* entry) const {
    WordSet replaced;
    for (const ProjectFile* file : supplied) {
      const Linkage linkage = linkage_of(file->language);
      if (linkage != Linkage::java && linkage != Linkage::python) {
        replaced.insert(case_folded(file->name.filename().native()));
      }
    }
    ProjectFiles all = supplied;
    for (const ProjectFile* file : code_) {
      const bool is_replaced = replaced.contains(case_folded(file->name.filename().native()));
      if (file == entry || !is_replaced) all.push_back(file);
    }
    const ProjectFiles asked_for =
        files_where(code_, [&](const ProjectFile& file) { return rules_.asks_for(file); });
    return Dependencies(all, {asked_for.begin(), asked_for.end()});
  }

  // Java libraries have main methods too, but do not use the author's classes.
  static const ProjectFile* driver_among(const ProjectFiles& supplied,
                                         const Dependencies& dependencies) {
    ProjectFiles drivers = files_where(possible_entries(supplied), [&](const ProjectFile& file) {
      if (is_named_main(file.name)) return true;
      if (file.language->entry == EntryKind::none) return !file.outline.may_not_start;
      return file.language->entry != EntryKind::file &&
             std::ranges::any_of(dependencies.parts_of({&file}).files,
                                 [](const ProjectFile* part) { return !part->is_jurys; });
    });
    prefer(drivers, [](const ProjectFile& file) { return is_named_main(file.name); });
    return drivers.empty() ? nullptr : drivers.front();
  }

  std::vector<const Language*> languages_for_drivers() const {
    ProjectFiles sources = files_where(code_, is_source);
    prefer(sources, [&](const ProjectFile& file) { return rules_.asks_for(file); });
    prefer(sources, [](const ProjectFile& file) { return !is_named_like_a_test(file.name); });
    std::map<std::string, const Language*> used;
    for (const ProjectFile* file : sources) {
      used.emplace(file->language->family, file->language);
    }
    if (used.contains("cpp")) used.erase("c");
    std::vector<const Language*> found;
    found.reserve(used.size());
    for (const auto& [family, language] : used) found.push_back(language);
    const Language* of_headers = language_of_headers(rules_.includes, languages_);
    const bool has_headers_alone = !used.contains("c") && !used.contains("cpp") &&
                                   !std::ranges::all_of(code_, &ProjectFile::language);
    if (has_headers_alone && of_headers != nullptr) found.push_back(of_headers);
    return found;
  }

  // The toolchain gives a lone source the name by which a Python grader imports it.
  bool will_be_named(const Parts& parts, const Language& language) const {
    return !rules_.assignment && linkage_of(&language) == Linkage::python &&
           parts.files.size() == 1 &&
           module_wanted_by_grader(*includes_for(language, rules_.includes), rules_.problem_name);
  }

  std::optional<Choice> choose_for_driver() {
    if (rules_.includes.empty()) return std::nullopt;
    std::vector<Choice> choices;
    ProjectFiles firsts;
    for (const Language* language : languages_for_drivers()) {
      const ProjectFiles supplied = supplied_for(*language);
      const Dependencies dependencies = beside(supplied, nullptr);
      const ProjectFile* driver = driver_among(supplied, dependencies);
      if (driver == nullptr) continue;
      Parts parts = dependencies.parts_of(supplied);
      // With nothing that the driver asks for, the compiler's messages will say what is missing.
      const bool is_unused = files_where(parts.files, is_authors).empty();
      if (is_unused) {
        const ProjectFiles akin = files_where(code_, [&](const ProjectFile& file) {
          return linkage_of(file.language) == linkage_of(language);
        });
        parts = Dependencies(akin).parts_of(libraries_in(akin));
      }
      Choice& choice = choices.emplace_back(program_of(parts, driver));
      firsts.push_back(choice.files.front().file);
      // A script is found by its name, which the download may have changed.
      if (is_unused && language->entry == EntryKind::file && !will_be_named(parts, *language)) {
        choice.doubt = fmt::format("the problem's {} imports no file called {}",
                                   driver->name.native(), firsts.back()->name.filename().native());
      }
    }
    if (choices.size() > 1) return rivals(firsts);
    return choices.empty() ? std::nullopt : std::optional(choices.front());
  }

  std::string doubt_about(const Parts& parts, const ProjectFiles& own) const {
    if (!parts.versions.empty() && !rules_.asks_for(*parts.versions[0])) {
      return fmt::format("{} has another version, {}; the first was tried",
                         parts.versions[0]->name.native(), parts.versions[1]->name.native());
    }
    const ProjectFiles legacy =
        files_where(own, [](const ProjectFile& file) { return file.outline.has_legacy_text; });
    if (!legacy.empty()) return doubt_about_encoding(legacy);
    const auto in_family = [](const ProjectFiles& files, const char* family) {
      return files_where(files, [&](const ProjectFile& file) {
        return file.language && file.language->family == family;
      });
    };
    if (!in_family(own, "c").empty() && !in_family(own, "cpp").empty()) {
      return names_of(in_family(own, "c")) + " is C, and was compiled as C++ with the rest";
    }
    const auto can_start = [](const ProjectFile* file) { return file->outline.can_start; };
    if (std::ranges::none_of(parts.files, can_start)) {
      const ProjectFiles unread = files_where(files_, std::mem_fn(&ProjectFile::may_hide_code));
      if (!unread.empty())
        return "the program may be in " + names_of(unread) + ", which is not a source file";
    }
    const ProjectFiles foreign = files_where(files_, std::mem_fn(&ProjectFile::is_foreign));
    return foreign.empty() ? "" : "the language of " + names_of(foreign) + " is not set up";
  }

  Choice program_of(const Parts& parts, const ProjectFile* entry) const {
    ProjectFiles own = files_where(parts.files, is_authors);
    std::ranges::stable_partition(own, [&](const ProjectFile* file) { return file == entry; });
    const FileSet is_taken(own.begin(), own.end());
    Choice choice{.doubt = doubt_about(parts, own),
                  .passed_over = files_where(code_, [&](const ProjectFile& file) {
                    return is_source(file) && !is_taken.contains(&file) &&
                           !trim(file.content).empty();
                  })};
    std::ranges::copy(data_files_for(parts.files, files_), std::back_inserter(own));
    choice.files = placed(own, packages_imported_by(parts.files));
    if (entry != nullptr) choice.entry_point = entry_point_of(*entry, choice.files.front().place);
    return choice;
  }

  const ProjectFiles& files_;
  const ChoiceRules& rules_;
  const LanguageTable& languages_;
  ProjectFiles code_;
  std::list<std::vector<ProjectFile>> supplied_;
};

}  // namespace

Choice choose_program(const ProjectFiles& files, const ChoiceRules& rules,
                      const LanguageTable& languages) {
  if (rules.assignment) return take_files(files, rules, languages);
  return Chooser(files, rules, languages).choose();
}

Choice no_program_in(const ProjectFiles& files) {
  if (files.empty()) return {ChoiceKind::no_program, "there are no files"};
  const std::string fault = fault_among(files);
  return {ChoiceKind::no_program,
          fault.empty() ? "there is no program, only " + names_of(files) : fault};
}

std::string doubt_about_encoding(const ProjectFiles& files) {
  return names_of(files) + " is not saved as UTF-8, so its text may have been misread";
}

ProjectFiles entries_among(const ProjectFiles& files) {
  const ProjectFiles code = code_among(files);
  const ProjectFiles entries = files_where(possible_entries(code), [](const ProjectFile& file) {
    return file.outline.can_start && !file.is_unit_test() && !is_build_file(file.name);
  });
  const FileSet used = Dependencies(code).needed_by(files_where(
      entries, [](const ProjectFile& file) { return !is_named_like_a_test(file.name); }));
  return files_where(entries, [&](const ProjectFile& file) { return !used.contains(&file); });
}

}  // namespace judge
