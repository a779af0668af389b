#include "toolchain/project/dependencies.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "toolchain/project/python_source.hpp"

namespace judge {
namespace {

// Such a file is part of a program only if the program plainly asks for something in it.
bool is_optional(const ProjectFile& file) {
  return !file.is_jurys && (file.outline.can_start || file.standing != Standing::current ||
                            file.outline.uses_test_framework || is_named_like_a_test(file.name));
}

bool are_akin(const ProjectFile& a, const ProjectFile& b) {
  const Linkage linkage = linkage_of(a.language);
  return linkage == linkage_of(b.language) &&
         (linkage == Linkage::c || linkage == Linkage::python ||
          a.language->family == b.language->family);
}

bool sees_package(const Outline& user, const Outline& used) {
  return used.package == user.package ||
         std::ranges::includes(user.mentions, identifiers_in(used.package));
}

// Whether `other` may be the student's real work, though `taken` stands in its place.
bool is_rival_version(const ProjectFile& other, const ProjectFile& taken) {
  const bool is_spare = (other.standing == Standing::old && taken.standing != Standing::old) ||
                        (is_named_like_a_test(other.name) && !is_named_like_a_test(taken.name));
  return !is_spare && !taken.is_jurys && other.content != taken.content;
}

}  // namespace

Dependencies::Dependencies(ProjectFiles code, FileSet wanted)
    : code_(std::move(code)), wanted_(std::move(wanted)) {
  Index by_mention;
  Index by_declaration;
  // A macro may hide a definition, so what no file seems to define may be in any that names it.
  WordSet undefined;
  Index by_hidden_definition;
  for (const ProjectFile* file : code_) {
    uses_[file];
    if (by_name_.emplace(file->name, file).second) finder_.add(file->name);
    undefined.insert(file->outline.prototypes.begin(), file->outline.prototypes.end());
  }
  for (const ProjectFile* file : code_) {
    for (const std::string& name : file->outline.functions) undefined.erase(name);
  }
  const auto enter = [](ProjectFiles& offering, const ProjectFile* file) {
    if (offering.size() < most_namesakes) offering.push_back(file);
  };
  for (const ProjectFile* file : code_) {
    const Outline& outline = file->outline;
    const bool is_c = linkage_of(file->language) == Linkage::c;
    if (is_c && file->is_unit_test()) continue;
    for (const std::string& name : outline.offers) {
      // Unrelated C files share names such as n and solve.
      if (!is_c || !is_optional(*file)) {
        enter(by_mention[name], file);
      } else if (outline.functions.contains(name)) {
        enter((outline.can_start ? by_declaration : by_mention)[name], file);
      } else if (!outline.can_start && !outline.expects.contains(name)) {
        enter(by_declaration[name], file);
      }
    }
    if (!is_c || file->language == nullptr || is_optional(*file)) continue;
    for (const std::string& name : outline.mentions) {
      if (undefined.contains(name)) enter(by_hidden_definition[name], file);
    }
  }
  for (const ProjectFile* file : code_) {
    follow_references(*file);
    follow_names(*file, file->outline.mentions, by_mention);
    follow_names(*file, file->outline.expects, by_declaration);
    follow_names(*file, file->outline.prototypes, by_hidden_definition);
  }
}

void Dependencies::follow_references(const ProjectFile& file) {
  const bool is_c = linkage_of(file.language) == Linkage::c;
  for (const fs::path& reference : file.outline.references) {
    const std::vector<fs::path> names = is_c ? finder_.included(file.name, reference.native())
                                             : finder_.imported(file.name, reference);
    if (!is_c && is_relative_import(reference)) use_own_packages(file);
    if (names.empty()) continue;
    const auto wanted = std::ranges::find_if(
        names, [&](const fs::path& name) { return wanted_.contains(by_name_.at(name)); });
    const ProjectFile* taken = by_name_.at(wanted == names.end() ? names.front() : *wanted);
    uses_[&file].insert(taken);
    // What a header declares may be defined in any source that includes it.
    if (is_c && file.language != nullptr && !is_optional(file)) uses_[taken].insert(&file);
    for (const fs::path& name : names) {
      const ProjectFile* other = by_name_.at(name);
      if (is_rival_version(*other, *taken)) versions_[&file] = {taken, other};
    }
  }
}

void Dependencies::use_own_packages(const ProjectFile& file) {
  for (fs::path below = file.name; !below.empty(); below = below.parent_path()) {
    const auto found = by_name_.find(below.parent_path() / "__init__.py");
    if (found != by_name_.end()) uses_[&file].insert(found->second);
  }
}

void Dependencies::follow_names(const ProjectFile& file, const WordSet& names, const Index& index) {
  const Outline& outline = file.outline;
  const bool is_c = linkage_of(file.language) == Linkage::c;
  for (const std::string& name : names) {
    const auto found = index.find(name);
    // A C++ function of the same name elsewhere may be an overload, which is declared here.
    const bool is_own = is_c ? outline.functions.contains(name) && !outline.expects.contains(name)
                             : outline.offers.contains(name);
    if (found == index.end() || is_own) continue;
    ProjectFiles offering = files_where(found->second, [&](const ProjectFile& other) {
      return are_akin(file, other) && sees_package(outline, other.outline);
    });
    // Nothing later would tell these languages' copies from their originals.
    if (linkage_of(file.language) == Linkage::other) {
      prefer(offering, [](const ProjectFile& other) { return !is_optional(other); });
    }
    uses_[&file].insert(offering.begin(), offering.end());
  }
}

FileSet Dependencies::reach(const ProjectFiles& roots, const FileSet& barred) const {
  FileSet reached;
  bool takes_all = false;
  for (ProjectFiles waiting = roots; !waiting.empty();) {
    const ProjectFile* file = waiting.back();
    waiting.pop_back();
    if (barred.contains(file) || !reached.insert(file).second) continue;
    waiting.insert(waiting.end(), uses_.at(file).begin(), uses_.at(file).end());
    const bool hides_its_needs =
        file->outline.loads_by_name || linkage_of(file->language) == Linkage::other;
    if (!hides_its_needs || std::exchange(takes_all, true)) continue;
    for (const ProjectFile* other : code_) {
      const bool is_spare = other->is_unit_test() || other->standing > file->standing ||
                            (other->outline.can_start && !file->outline.loads_by_name);
      if (are_akin(*file, *other) && !is_spare) waiting.push_back(other);
    }
  }
  return reached;
}

Parts Dependencies::parts_of(const ProjectFiles& roots) const {
  const FileSet is_root(roots.begin(), roots.end());
  FileSet reached = reach(roots, {});
  const auto is_reached = [&](const ProjectFile& file) { return reached.contains(&file); };
  ProjectFiles ranked = files_where(code_, is_reached);
  std::ranges::stable_sort(ranked, {}, [&](const ProjectFile* file) {
    return std::tuple(!file->is_jurys, !is_root.contains(file), !wanted_.contains(file),
                      file->standing, is_named_like_a_test(file->name), file->outline.can_start,
                      -nearness(file->name, roots.front()->name));
  });
  Parts parts;
  FileSet barred;
  std::map<std::string_view, const ProjectFile*> definers;
  for (const ProjectFile* file : ranked) {
    const WordSet& own = file->outline.definitions;
    const auto clash =
        std::ranges::find_if(own, [&](const std::string& one) { return definers.contains(one); });
    if (clash == own.end() || is_root.contains(file)) {
      for (const std::string& one : own) definers.emplace(one, file);
      continue;
    }
    barred.insert(file);
    const ProjectFile* taken = definers.at(*clash);
    if (is_rival_version(*file, *taken)) parts.versions = {taken, file};
  }
  reached = reach(roots, barred);
  parts.files = files_where(code_, is_reached);
  for (const ProjectFile* file : parts.files) {
    if (versions_.contains(file)) parts.versions = versions_.at(file);
  }
  return parts;
}

FileSet Dependencies::readers_of_input() const {
  std::map<const ProjectFile*, ProjectFiles> users;
  for (const auto& [file, used] : uses_) {
    for (const ProjectFile* one : used) users[one].push_back(file);
  }
  FileSet readers;
  ProjectFiles waiting =
      files_where(code_, [](const ProjectFile& file) { return file.outline.reads_input; });
  while (!waiting.empty()) {
    const ProjectFile* file = waiting.back();
    waiting.pop_back();
    if (readers.insert(file).second) std::ranges::copy(users[file], std::back_inserter(waiting));
  }
  return readers;
}

FileSet Dependencies::needed_by(const ProjectFiles& users) const {
  // Of any two users, one is not the file itself, so each file passes on two at most.
  std::map<const ProjectFile*, FileSet> users_of;
  std::vector<std::pair<const ProjectFile*, const ProjectFile*>> waiting;
  for (const ProjectFile* user : users) waiting.emplace_back(user, user);
  FileSet needed;
  while (!waiting.empty()) {
    const auto [file, user] = waiting.back();
    waiting.pop_back();
    if (file != user) needed.insert(file);
    if (users_of[file].size() == 2 || !users_of[file].insert(user).second) continue;
    for (const ProjectFile* used : uses_.at(file)) waiting.emplace_back(used, user);
  }
  return needed;
}

}  // namespace judge
