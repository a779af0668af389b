// The files that a statement's TeX names, as copies for TeX to read.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "render/statement/pdf/tex_live.hpp"
#include "render/statement/statement.hpp"

namespace judge {

/// In a form that pdfTeX reads, whatever the file's name says.
struct TexPicture {
  std::string ending;
  std::string content;
};

/// Throws StatementMistake about `where`, or MissingTool if an SVG cannot be converted.
TexPicture tex_picture(Engine& engine, const fs::path& file, const SourceLine& where);

class StatementFiles {
 public:
  /// Adds to `files` those that `tex` names in plain sight, so that one run is usually enough.
  StatementFiles(Engine& engine, const Statement& statement, const SourceText& tex, FileSet& files);

  /// Adds the pictures that a run has asked for, and says whether there were any.
  bool add_wanted(std::string_view log);
  /// Where each picture was named, by the name of its copy.
  const std::map<std::string, SourceLine>& places() const { return places_; }

 private:
  void add_picture(const std::string& name, const SourceLine& where);
  void add_text(const std::string& name, const SourceLine& where);

  Engine& engine_;
  const Statement& statement_;
  const SourceText& tex_;
  FileSet& files_;
  std::map<std::string, SourceLine> places_;
};

}  // namespace judge
