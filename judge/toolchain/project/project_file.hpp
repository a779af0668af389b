// The files of a project, which is whatever folder someone hands in or works in.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "toolchain/project/file_names.hpp"
#include "toolchain/project/outline.hpp"
#include "toolchain/sources.hpp"

namespace judge {

struct ProjectFile {
  fs::path name;
  fs::path location;
  /// Null for all but source files in a language of the table.
  const Language* language = nullptr;
  /// A source file in a language that the package format knows and the table lacks.
  bool is_foreign = false;
  /// The problem supplies it.
  bool is_jurys = false;
  /// Its name is then that of a script, and its content the code of its cells.
  bool is_from_notebook = false;
  /// Why a notebook could not be read.
  std::string fault;
  /// These two are for source files and headers only.
  std::string content;
  Outline outline;
  Standing standing = Standing::current;

  bool is_code() const { return language != nullptr || is_header(name); }
  /// It uses a test framework. A script may be a program and hold its tests as well.
  bool is_unit_test() const;
  /// It is no source file, yet looks like a program saved in the wrong way.
  bool may_hide_code() const;
  /// What a program gets of it.
  Fd open() const;
};

using ProjectFiles = std::vector<const ProjectFile*>;

/// Reads those that are code, given their names and locations. Throws Unbuildable if there is too
/// much of it.
std::vector<ProjectFile> read_project(std::vector<ProjectFile> files,
                                      const LanguageTable& languages);

std::vector<ProjectFile> unread_files(const Locations& locations);

ProjectFiles pointers_to(std::span<const ProjectFile> files);

template <typename Predicate>
ProjectFiles files_where(const ProjectFiles& files, Predicate is_wanted) {
  ProjectFiles kept;
  for (const ProjectFile* file : files) {
    if (is_wanted(*file)) kept.push_back(file);
  }
  return kept;
}

/// Keeps the files that satisfy the predicate, unless none does.
template <typename Predicate>
void prefer(ProjectFiles& files, Predicate is_wanted) {
  if (ProjectFiles kept = files_where(files, is_wanted); !kept.empty()) files = std::move(kept);
}

/// The first `fault`, if any has one.
std::string fault_among(const ProjectFiles& files);

/// The first few names, for a message.
std::string names_of(const ProjectFiles& files);

}  // namespace judge
