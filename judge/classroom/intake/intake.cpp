#include "classroom/intake/intake.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <span>

#include "base/archive.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "classroom/blame/problem_check.hpp"
#include "classroom/intake/gather.hpp"
#include "judging/assignment/build_rules.hpp"
#include "problem/language_codes.hpp"
#include "toolchain/project/choose_program.hpp"
#include "toolchain/project/notebook.hpp"

namespace judge {
namespace {

// A choice among the files, or else a status that says why none was made.
struct Picked {
  Status status = Status::graded;
  Choice choice;
};

// A code such as python3numpy stands for its plain language.
ChoiceRules choice_rules(const Problem& problem, const IntakeRules& rules) {
  const auto known = [&](const std::string& code) {
    return rules.languages.find(code) ? code
                                      : std::string(plain_language_code(code).value_or(code));
  };
  ChoiceRules chosen{
      .problem_name = problem.name, .main = rules.main, .assignment = rules_to_build(problem)};
  for (const std::string& code : problem.languages) chosen.languages.push_back(known(code));
  for (const auto& [code, folder] : problem.includes) chosen.includes.emplace(known(code), folder);
  return chosen;
}

Picked pick(const ProjectFiles& files, const Problem& problem, const IntakeRules& rules) {
  Picked picked{.choice = choose_program(files, choice_rules(problem, rules), rules.languages)};
  if (picked.choice.finding == ChoiceKind::no_program) picked.status = Status::no_program;
  if (picked.choice.finding == ChoiceKind::rivals) picked.status = Status::ambiguous;
  return picked;
}

Picked unpicked(Status status, std::string why) { return {status, {.trouble = std::move(why)}}; }

// The problem that a file, or else the nearest folder above it, is named after.
std::optional<std::size_t> problem_named_in(const fs::path& name,
                                            const std::vector<Problem>& problems) {
  for (fs::path rest = fs::path(name).replace_extension(); !rest.empty();
       rest = rest.parent_path()) {
    const std::string part = lowercase(rest.filename().native());
    const WordSet words = identifiers_in(replace_all(part, "_", " "));
    std::vector<std::size_t> by_word;
    for (std::size_t i = 0; i < problems.size(); ++i) {
      const std::string wanted = squeezed(problems[i].name);
      if (squeezed(part) == wanted) return i;
      if (words.contains(wanted)) by_word.push_back(i);
    }
    if (by_word.size() == 1) return by_word.front();
  }
  return std::nullopt;
}

// Whether it is an assignment that asks for the file by its name.
bool asks_by_name_for(const Problem& problem, const fs::path& name) {
  const auto is_its_name = [&](const std::string& entry) {
    return !is_pattern(entry) && fits_pattern(name, script_name_of(entry).filename());
  };
  return problem.assignment && std::ranges::any_of(problem.assignment->submit, is_its_name);
}

// The problem that it is named after, or else the only one that asks for it.
std::optional<std::size_t> problem_of(const fs::path& name, const std::vector<Problem>& problems) {
  if (const auto named = problem_named_in(name, problems)) return named;
  const auto asks = [&](const Problem& problem) { return asks_by_name_for(problem, name); };
  if (std::ranges::count_if(problems, asks) != 1) return std::nullopt;
  return std::ranges::find_if(problems, asks) - problems.begin();
}

// Code may have been pasted into it.
bool is_document(const ProjectFile& file) {
  return name_matches(file.name, {"*.pdf", "*.doc", "*.docx", "*.odt", "*.pages"}) &&
         !name_matches(file.name, {"README*"}) && file.standing != Standing::old;
}

std::vector<Picked> pick_for_each_problem(const ProjectFiles& files, const IntakeRules& rules,
                                          std::vector<std::string>& notes) {
  const std::vector<Problem>& problems = rules.problems;
  const bool has_code = std::ranges::any_of(
      files, [](const ProjectFile* file) { return file->is_code() || file->is_foreign; });
  if (problems.size() == 1 || !has_code) {
    return std::vector<Picked>(problems.size(), pick(files, problems[0], rules));
  }
  const ProjectFiles entries = entries_among(files);
  const FileSet is_entry(entries.begin(), entries.end());
  const auto is_program = [&](const ProjectFile* file) {
    return is_entry.contains(file) || file->is_foreign;
  };
  std::vector<ProjectFiles> own(problems.size());
  ProjectFiles shared;
  ProjectFiles unassigned;
  for (const ProjectFile* file : files) {
    const std::optional<std::size_t> problem = problem_of(file->name, problems);
    (problem ? own[*problem] : is_program(file) ? unassigned : shared).push_back(file);
  }
  std::vector<Picked> picks(problems.size());
  FileSet used;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    picks[i] = pick(own[i], problems[i], rules);
    if (picks[i].status == Status::no_program) continue;
    ProjectFiles with_shared = own[i];
    with_shared.insert(with_shared.end(), shared.begin(), shared.end());
    picks[i] = pick(with_shared, problems[i], rules);
    for (const ChosenFile& chosen : picks[i].choice.files) used.insert(chosen.file);
  }
  // Where the problem has the main function, any source that is left over may be the solution.
  const ProjectFiles left_over = files_where(shared, [&](const ProjectFile& file) {
    return file.language && !used.contains(&file) && !file.is_unit_test();
  });
  for (std::size_t i = 0; i < problems.size(); ++i) {
    if (picks[i].status != Status::no_program) continue;
    const bool takes_a_part =
        used.empty() || !problems[i].includes.empty() || problems[i].assignment;
    ProjectFiles unplaced = unassigned.empty() && takes_a_part ? left_over : unassigned;
    if (unplaced.empty() && own[i].empty()) {
      // It may lie among another problem's files, or be saved as text.
      unplaced = files_where(files, [&](const ProjectFile& file) {
        const bool is_a_test =
            file.language && is_named_like_a_test(file.name) && !file.outline.reads_input;
        if (used.contains(&file) || file.standing == Standing::old || is_a_test) return false;
        const bool is_part = takes_a_part && file.language && !file.is_unit_test();
        return is_program(&file) || is_part || file.may_hide_code();
      });
    }
    if (unplaced.empty() && own[i].empty()) unplaced = files_where(shared, is_document);
    if (!unplaced.empty()) {
      picks[i] = unpicked(Status::ambiguous,
                          "no program is named after it; there is " + names_of(unplaced));
    } else if (own[i].empty()) {
      picks[i] = unpicked(Status::missing, "nothing was handed in for it");
    }
  }
  if (!unassigned.empty()) notes.push_back("not named after a problem: " + names_of(unassigned));
  return picks;
}

Work copy_chosen_files(const Picked& picked, const fs::path& folder) {
  const Choice& choice = picked.choice;
  Work work{.status = picked.status,
            .why_not_judged = choice.trouble,
            .doubt = choice.doubt,
            .folder = folder,
            .entry_point = choice.entry_point};
  if (choice.files.empty()) return work;
  Key key("work 1");
  Bytes total;
  for (const auto& [file, place] : choice.files) {
    const Fd content = file->open();
    total = total + content.size();
    check_source_size(total);
    write_file(folder / place, content);
    work.files.push_back(place);
    key.add("name", place.native()).add("content", sha256(content));
  }
  key.add("entry", work.entry_point.value_or(""));
  if (work.status == Status::graded) work.digest = key.digest();
  return work;
}

void leave_unmarked(Student& student, std::size_t problems, Status status, std::string_view why) {
  student.work.assign(problems, {.status = status, .why_not_judged = std::string(why)});
}

// The files, folders and archives of earlier attempts that the latest does not have again.
std::vector<fs::path> names_left_behind(const HandIn& hand_in,
                                        const std::vector<ProjectFile>& files) {
  std::set<fs::path> present;
  for (const ProjectFile& file : files) present.insert(file.name.begin(), file.name.end());
  std::vector<fs::path> names = hand_in.earlier_names;
  std::erase_if(names, [&](const fs::path& name) {
    const std::string unpacked = is_archive(name) ? bare_stem(name) : script_name_of(name).native();
    return is_clutter(name) || present.contains(composed(unpacked));
  });
  return names;
}

// The student takes these files to be handed in, and they may hold the program or a part of it.
void doubt_absent_files(Picked& picked, std::span<const fs::path> absent, std::string_view why,
                        std::size_t problem, const std::vector<Problem>& problems) {
  if (absent.empty() || !picked.choice.doubt.empty()) return;
  WordSet words;
  for (const ChosenFile& chosen : picked.choice.files)
    words.merge(identifiers_in(chosen.file->content));
  for (const fs::path& name : absent) {
    const fs::path source = script_name_of(name);
    const std::string where = fmt::format("{}, which is {}", name.native(), why);
    if (picked.status == Status::missing &&
        problem_of(source, problems).value_or(problem) == problem) {
      picked = unpicked(Status::ambiguous, "the program may be in " + where);
      return;
    }
    const bool is_cited = !is_named_main(name) && !is_archive(name) && name.has_extension() &&
                          words.contains(name.stem().native());
    const bool is_wanting =
        asks_by_name_for(problems[problem], source) &&
        std::ranges::none_of(picked.choice.files, [&](const ChosenFile& chosen) {
          return fits_pattern(chosen.place, source);
        });
    if (picked.status == Status::graded && (is_cited || is_wanting)) {
      picked.choice.doubt = "the program may need " + where;
      return;
    }
  }
}

// "lab-1.py" and "lab-2.py" may be the student's own names, and not two uploads of lab.py.
void doubt_latest_upload(Choice& choice, const GatheredFiles& gathered) {
  for (const ChosenFile& chosen : choice.files) {
    const auto earlier = gathered.earlier_versions.find(chosen.file->location);
    if (earlier == gathered.earlier_versions.end() || !choice.doubt.empty()) continue;
    choice.doubt =
        fmt::format("{} differs from the later upload that was tried", earlier->second.native());
  }
}

void choose_programs(Student& student, const HandIn& hand_in, const GatheredFiles& gathered,
                     const IntakeRules& rules, const fs::path& folder) {
  std::vector<ProjectFile> listed;
  listed.reserve(gathered.files.size());
  for (const SubmittedFile& file : gathered.files) listed.push_back({file.name, file.location});
  const std::vector<ProjectFile> files = read_project(std::move(listed), rules.languages);
  std::vector<Picked> picks = pick_for_each_problem(pointers_to(files), rules, student.notes);
  const std::vector<fs::path> left_behind = names_left_behind(hand_in, files);
  for (std::size_t i = 0; i < picks.size(); ++i) {
    Picked& picked = picks[i];
    // Students take a second attempt for a way to replace one file, or to add another problem.
    doubt_absent_files(picked, left_behind, "only in an earlier attempt", i, rules.problems);
    doubt_absent_files(picked, gathered.links, "a link", i, rules.problems);
    doubt_latest_upload(picked.choice, gathered);
    // The program, or a part or a later version of it, may be in what could not be read.
    if (!gathered.faults.empty() && picked.status != Status::graded) {
      picked = unpicked(Status::unreadable, gathered.faults.front());
    } else if (!gathered.faults.empty()) {
      picked.choice.doubt = gathered.faults.front();
      student.notes.push_back(gathered.faults.front());
    }
    std::ranges::copy(picked.choice.notes, std::back_inserter(student.notes));
    if (!picked.choice.passed_over.empty()) {
      student.notes.push_back("passed over " + names_of(picked.choice.passed_over));
    }
    Work& work = student.work.emplace_back(copy_chosen_files(picked, folder / std::to_string(i)));
    if (work.status != Status::graded) continue;
    work.language = language_family_of({.source = work.folder, .entry_point = work.entry_point},
                                       rules.languages);
  }
}

}  // namespace

Student read_hand_in(const HandIn& hand_in, const IntakeRules& rules, const fs::path& folder) {
  constexpr std::size_t most_notes = 10;
  const std::size_t count = rules.problems.size();
  Student student{.id = hand_in.id, .name = hand_in.name, .late = hand_in.late};
  if (hand_in.is_order_unknown) {
    leave_unmarked(
        student, count, Status::ambiguous,
        "there are several attempts, and their dates cannot be read; delete all but the latest");
    return student;
  }
  std::vector<std::string> problem_names;
  problem_names.reserve(count);
  for (const Problem& problem : rules.problems) problem_names.push_back(problem.name);
  const fs::path unpacked = folder / "unpacked";
  try {
    const GatheredFiles gathered = gather_files(hand_in, unpacked, problem_names);
    student.notes = gathered.notes;
    student.notes.resize(std::min(student.notes.size(), most_notes));
    choose_programs(student, hand_in, gathered, rules, folder);
  } catch (const Unbuildable& limit) {
    leave_unmarked(student, count, Status::unreadable, limit.what());
  }
  if (hand_in.attempts > 1) {
    student.notes.push_back(fmt::format("the latest of {} attempts", hand_in.attempts));
  }
  fs::remove_all(unpacked);
  return student;
}

bool is_stray_file(const HandIn& hand_in, const std::vector<Problem>& problems) {
  if (hand_in.files.size() != 1) return false;
  const fs::path& name = hand_in.files.front().name;
  return hand_in.id == bare_stem(name) &&
         std::ranges::any_of(problems, [&](const Problem& problem) {
           return asks_by_name_for(problem, script_name_of(name));
         });
}

void assign_file_names(std::vector<Student>& students) {
  const auto safe_name = [](const Student& student) {
    std::string name = shorten(printable(student.id), 100);
    std::ranges::replace_if(
        name,
        [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0 && c != '-' && c != '.'; },
        '_');
    return name.empty() || name.starts_with('.') || name.starts_with('-') ? "_" + name : name;
  };
  std::map<std::string, int> uses;
  for (const Student& student : students) ++uses[lowercase(safe_name(student))];
  for (Student& student : students) {
    student.file_name = safe_name(student);
    if (uses[lowercase(student.file_name)] > 1) {
      student.file_name += "+" + sha256(student.id).substr(0, 8);
    }
  }
}

}  // namespace judge
