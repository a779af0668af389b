// Which files of a project use which, and so what a program that starts from one of them needs.
#pragma once

#include <map>
#include <set>

#include "toolchain/project/project_file.hpp"

namespace judge {

using FileSet = std::set<const ProjectFile*>;

struct Parts {
  /// In the project's order.
  ProjectFiles files;
  /// A file that was taken and another version of it, if nothing shows which is the right one.
  ProjectFiles versions;
};

class Dependencies {
 public:
  /// Among versions of one thing, those in `wanted` come first.
  explicit Dependencies(ProjectFiles code, FileSet wanted = {});

  /// The roots and all that they need, with one version of each thing. It errs towards too much.
  Parts parts_of(const ProjectFiles& roots) const;
  /// The files that some one of `users`, other than the file itself, needs.
  FileSet needed_by(const ProjectFiles& users) const;
  /// The files that read input, themselves or through others.
  FileSet readers_of_input() const;

 private:
  using Index = std::map<std::string, ProjectFiles, std::less<>>;

  void follow_references(const ProjectFile& file);
  void use_own_packages(const ProjectFile& file);
  void follow_names(const ProjectFile& file, const WordSet& names, const Index& index);
  FileSet reach(const ProjectFiles& roots, const FileSet& barred) const;

  ProjectFiles code_;
  FileSet wanted_;
  FileFinder finder_;
  std::map<fs::path, const ProjectFile*> by_name_;
  std::map<const ProjectFile*, FileSet> uses_;
  /// Where a file names something of which there are several versions.
  std::map<const ProjectFile*, ProjectFiles> versions_;
};

}  // namespace judge
