#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/project/notebook.hpp"
#include "toolchain/project/taking.hpp"
#include "toolchain/project/versions.hpp"

namespace judge {
namespace {

bool has_name(const ProjectFile& file, const fs::path& name) {
  return case_folded(file.name.filename().native()) == case_folded(name.filename().native());
}

// Whether it is a source in the language of `name`, or like it a header, and might be the work.
bool could_stand_for(const ProjectFile& file, const fs::path& name) {
  const bool is_alike =
      is_header(name) ? is_header(file.name) : file.language && extension_in(*file.language, name);
  return is_alike && !file.is_unit_test() && !could_take_over_tests(file) &&
         !name_matches(file.name, {"test_*", "*_test.*", "__init__.py"});
}

class NameTaker {
 public:
  NameTaker(Taking& taking, std::vector<fs::path> names)
      : taking_(taking), names_(std::move(names)) {}

  /// Returns the names for which there is no file.
  std::vector<fs::path> take() {
    std::vector<fs::path> missing;
    for (const fs::path& name : names_) {
      ProjectFiles versions = versions_of(name);
      if (versions.empty()) versions = with_other_ending(name);
      if (versions.empty()) versions = holders_of_class(name);
      if (versions.empty()) {
        missing.push_back(name);
        continue;
      }
      const ProjectFile* file = taking_.latest(versions, name);
      add(*file, name);
      const ProjectFiles others = stand_ins_for(name);
      if (!others.empty() && taking_.given.is_untouched(*file)) {
        taking_.doubt(fmt::format("{} has no work in it, which may be in {}", names_of({file}),
                                  names_of(others)));
      }
    }
    return missing;
  }

  /// Returns whether there is just one source, which then stands for `name`.
  bool take_only_source(const fs::path& name) {
    ProjectFiles sources = stand_ins_for(name);
    prefer(sources, [&](const ProjectFile& file) { return taking_.rules.asks_for(file); });
    const auto is_like_first = [&](const ProjectFile* file) {
      return is_version_of(*file, plain_name(sources.front()->name)) ||
             fingerprint_of(*file) == fingerprint_of(*sources.front());
    };
    if (sources.empty() || !std::ranges::all_of(sources, is_like_first)) return false;
    add(*taking_.latest(sources, plain_name(sources.front()->name)), name);
    return true;
  }

  /// The files that have not been taken, and that might be `name` under another name.
  ProjectFiles stand_ins_for(const fs::path& name) const {
    return files_where(taking_.files, [&](const ProjectFile& file) {
      const auto is_its_name = [&](const fs::path& each) { return is_version_of(file, each); };
      return could_stand_for(file, name) && !taking_.has(file) &&
             std::ranges::none_of(names_, is_its_name);
    });
  }

 private:
  ProjectFiles versions_of(const fs::path& name) const {
    ProjectFiles versions = files_where(taking_.files, [&](const ProjectFile& file) {
      if (taking_.has(file) || !is_version_of(file, name)) return false;
      if (has_name(file, name)) return true;
      const auto is_its_name = [&](const fs::path& other) { return has_name(file, other); };
      // Node2.java is a version of Node.java only if its class is Node.
      const bool is_other_class = file.language && linkage_of(file.language) == Linkage::java &&
                                  !file.outline.offers.contains(name.stem().native());
      return !is_other_class && std::ranges::none_of(names_, is_its_name);
    });
    // Where two names differ only in their folders, the folders decide.
    for (const fs::path& other : names_) {
      if (other == name || other.filename() != name.filename()) continue;
      std::erase_if(versions, [&](const ProjectFile* file) {
        return other.native().size() > name.native().size() && fits_pattern(file->name, other);
      });
      prefer(versions, [&](const ProjectFile& file) { return fits_pattern(file.name, name); });
    }
    return versions;
  }

  ProjectFiles with_other_ending(const fs::path& name) const {
    return files_where(stand_ins_for(name), [&](const ProjectFile& file) {
      return have_like_endings(file.name, name) &&
             is_version_of(file, fs::path(name).replace_extension(file.name.extension()));
    });
  }

  ProjectFiles holders_of_class(const fs::path& name) const {
    return files_where(stand_ins_for(name), [&](const ProjectFile& file) {
      return name.extension() == ".java" && file.outline.offers.contains(name.stem().native());
    });
  }

  void add(const ProjectFile& file, const fs::path& name) {
    taking_.choice.files.push_back({&file, name});
    if (!has_name(file, name) && !is_makefile(name)) {
      taking_.choice.notes.push_back(
          fmt::format("{} was taken for {}", names_of({&file}), name.native()));
    }
  }

  Taking& taking_;
  std::vector<fs::path> names_;
};

ProjectFiles matches_of(const fs::path& pattern, const ProjectFiles& files) {
  const bool asks_for_tests = lowercase(pattern.native()).find("test") != std::string::npos;
  ProjectFiles matches = files_where(files, [&](const ProjectFile& file) {
    return fits_pattern(plain_name(file.name), pattern.filename()) &&
           !could_take_over_tests(file) && (asks_for_tests || !file.is_unit_test());
  });
  prefer(matches, [&](const ProjectFile& file) {
    return fits_pattern(file.name.parent_path() / plain_name(file.name), pattern);
  });
  return matches;
}

// A student's Makefile knows their files by the folders and names that they gave them.
void keep_places_for_makefile(Choice& choice) {
  const auto makefile = std::ranges::find_if(choice.files, is_makefile, &ChosenFile::place);
  if (makefile == choice.files.end()) return;
  const fs::path root = makefile->file->name.parent_path();
  const fs::path new_root = makefile->place.parent_path();
  const WordSet cited = file_names_in(Fd::open(makefile->file->location).read(mib(1)));
  for (auto& [file, place] : choice.files) {
    if (!file->is_code() || !(root.empty() || is_within(file->name, root))) continue;
    const fs::path own = file->name.lexically_relative(root);
    const auto is_cited = [&](fs::path name) {
      return cited.contains(name.native()) || cited.contains(name.replace_extension(".o").native());
    };
    const bool keeps_name =
        (is_cited(own.filename()) && !is_cited(place.filename())) ||
        (cited.contains(own.filename().native()) && !cited.contains(place.filename().native()));
    place = new_root / own.parent_path() / (keeps_name ? own : place).filename();
  }
}

}  // namespace

void take_submitted(Taking& taking) {
  std::vector<fs::path> names;
  std::vector<fs::path> patterns;
  for (const std::string& entry : taking.rules.assignment->submit) {
    std::vector<fs::path>& list = is_pattern(entry) ? patterns : names;
    const fs::path name = script_name_of(entry);
    if (std::ranges::count(list, name) == 0 && !taking.given.replaces(name)) list.push_back(name);
  }
  NameTaker taker(taking, names);
  std::vector<fs::path> missing = taker.take();
  const auto is_code_name = [&](const fs::path& name) {
    return is_header(name) || std::ranges::any_of(taking.files, [&](const ProjectFile* file) {
             return file->language && extension_in(*file->language, name);
           });
  };
  if (patterns.empty() && std::ranges::count_if(names, is_code_name) == 1) {
    std::erase_if(missing, [&](const fs::path& name) { return taker.take_only_source(name); });
  }

  FileSet matched;
  for (const fs::path& pattern : patterns) {
    const ProjectFiles matches = matches_of(pattern, taking.files);
    matched.insert(matches.begin(), matches.end());
  }
  take_each(taking, files_where(taking.files, [&](const ProjectFile& file) {
              return matched.contains(&file) && !taking.has(file);
            }));
  if (taking.rules.assignment->build_command) keep_places_for_makefile(taking.choice);

  for (const fs::path& name : missing) {
    const ProjectFiles others = taker.stand_ins_for(name);
    if (others.empty()) {
      taking.choice.notes.push_back(name.native() + " is missing");
    } else {
      taking.doubt(fmt::format("{} is missing, and may be {}", name.native(), names_of(others)));
    }
  }
}

}  // namespace judge
