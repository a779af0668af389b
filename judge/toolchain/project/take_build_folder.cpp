#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "toolchain/project/data_files.hpp"
#include "toolchain/project/taking.hpp"
#include "toolchain/project/versions.hpp"

namespace judge {
namespace {

// A report or a recording would only count against the limit on sources.
constexpr Bytes largest_unnamed_file = mib(1);

bool lies_beneath(const ProjectFile& file, const fs::path& root) {
  return root.empty() || is_within(file.name, root);
}

// The folders that the build command or the provided files expect, and that so are no wrappers.
WordSet expected_folders(const GivenFiles& given, const ProjectFiles& files) {
  const std::string& text = given.build_text();
  const WordSet words = identifiers_in(text);
  WordSet folders = given.provided_folders();
  for (const ProjectFile* file : files) {
    for (const fs::path& part : file->name.parent_path()) {
      const std::string& name = part.native();
      const auto has = [&](const std::string& piece) { return text.find(piece) != text.npos; };
      if (has(" " + name + "/") || has("-C " + name) || has("cd " + name) ||
          (words.contains(name) && name_matches(part, {"src", "source", "include"}))) {
        folders.insert(name);
      }
    }
  }
  return folders;
}

// What a project's code is, whatever its folder is called.
std::set<std::string> fingerprints_beneath(const fs::path& root, const ProjectFiles& files) {
  std::set<std::string> fingerprints;
  for (const ProjectFile* file : files) {
    if (lies_beneath(*file, root) && (file->is_code() || is_makefile(file->name))) {
      fingerprints.insert(fingerprint_of(*file));
    }
  }
  return fingerprints;
}

// One that lies beneath another's folder belongs to that project.
const ProjectFile* top_makefile(Taking& taking, const ProjectFiles& all) {
  ProjectFiles makefiles = files_where(
      all, [](const ProjectFile& file) { return is_makefile(authors_name(file.name)); });
  const auto prefer_those_with = [&](auto is_wanted) {
    prefer(makefiles, [&](const ProjectFile& makefile) {
      return std::ranges::any_of(taking.files, [&](const ProjectFile* file) {
        return lies_beneath(*file, makefile.name.parent_path()) && is_wanted(*file);
      });
    });
  };
  constexpr std::size_t most_compared = 64;
  std::ranges::stable_sort(makefiles, {}, [](const ProjectFile* file) {
    return std::pair(std::ranges::distance(file->name), !is_makefile(file->name));
  });
  makefiles.resize(std::min(makefiles.size(), most_compared));
  prefer_those_with([&](const ProjectFile& file) { return taking.rules.asks_for(file); });
  prefer_those_with(
      [&](const ProjectFile& file) { return file.is_code() && !taking.given.is_untouched(file); });
  prefer(makefiles, [](const ProjectFile& file) { return file.standing != Standing::old; });
  ProjectFiles tops;
  std::set<std::set<std::string>> projects;
  for (const ProjectFile* file : makefiles) {
    const auto holds_it = [&](const ProjectFile* top) {
      return lies_beneath(*file, top->name.parent_path());
    };
    if (std::ranges::none_of(tops, holds_it) &&
        projects.insert(fingerprints_beneath(file->name.parent_path(), all)).second) {
      tops.push_back(file);
    }
  }
  if (tops.empty()) return nullptr;
  ProjectFiles best = tops;
  prefer(best, [](const ProjectFile& file) { return file.standing == Standing::current; });
  prefer(best, [](const ProjectFile& file) { return !is_named_like_a_test(file.name); });
  if (best.size() > 1) {
    taking.choice.finding = ChoiceKind::rivals;
    taking.choice.trouble = "there are rival projects: " + names_of(best);
  } else if (tops.size() > 1) {
    taking.doubt(
        fmt::format("there are rival projects: {}; {} was tried", names_of(tops), names_of(best)));
  }
  return best.front();
}

// Without a Makefile of the student's, the code shows where the project lies.
ProjectFiles current_code(Taking& taking) {
  const auto standing = [](const ProjectFile& file) {
    return standing_of(file.name.parent_path() / "file");
  };
  ProjectFiles code = taking.files;
  prefer(code, std::mem_fn(&ProjectFile::is_code));
  prefer(code, [&](const ProjectFile& file) { return standing(file) != Standing::old; });
  ProjectFiles current = code;
  prefer(current, [&](const ProjectFile& file) { return standing(file) == Standing::current; });
  const std::set<std::string> known = fingerprints_beneath("", current);
  const ProjectFiles copies = files_where(code, [&](const ProjectFile& file) {
    return file.is_code() && !taking.given.is_untouched(file) &&
           !known.contains(fingerprint_of(file));
  });
  if (!copies.empty()) taking.doubt("the work may be in " + names_of(copies));
  return current;
}

// On Windows and macOS, a Makefile need not have a source's letter case right.
void respell_as_cited(fs::path& place, const WordSet& cited) {
  std::optional<fs::path> spelling;
  for (const fs::path name : cited) {
    if (name.extension() != place.extension() && name.extension() != ".o") continue;
    if (name.stem() == place.stem()) return;
    if (lowercase(name.stem().native()) == lowercase(place.stem().native())) spelling = name;
  }
  if (spelling) place.replace_filename(spelling->replace_extension(place.extension()));
}

}  // namespace

void take_build_folder(Taking& taking, const ProjectFiles& all) {
  const ProjectFile* makefile = top_makefile(taking, all);
  const ProjectFiles anchors = makefile ? ProjectFiles{makefile} : current_code(taking);
  const fs::path root = wrapper_of(anchors, expected_folders(taking.given, anchors));

  const ProjectFiles inside =
      files_where(taking.files, [&](const ProjectFile& file) { return lies_beneath(file, root); });
  const ProjectFiles named =
      data_files_for(files_where(inside, std::mem_fn(&ProjectFile::is_code)), inside);
  const std::string build_text =
      taking.given.build_text() + (makefile ? Fd::open(makefile->location).read(mib(1)) : "");
  const WordSet cited = file_names_in(build_text);
  std::map<fs::path, ProjectFiles> by_place;
  for (const ProjectFile* file : inside) {
    fs::path place = file->name.lexically_relative(root);
    const std::string name = place.filename();
    if (!file->is_code() && Fd::open(file->location).size() > largest_unnamed_file &&
        !cited.contains(name) && std::ranges::count(named, file) == 0) {
      continue;
    }
    const fs::path own = authors_name(place);
    const bool is_built_from = file->is_code() || is_makefile(own) || cited.contains(own.native());
    if (is_built_from && !cited.contains(name)) place.replace_filename(own);
    if (file->language != nullptr) respell_as_cited(place, cited);
    if (!taking.given.replaces(place)) by_place[place].push_back(file);
  }
  for (const auto& [place, versions] : by_place) {
    taking.choice.files.push_back({taking.latest(versions, place), place});
  }
}

}  // namespace judge
