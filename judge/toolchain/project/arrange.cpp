#include "toolchain/project/arrange.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/jvm_source.hpp"
#include "toolchain/library/headers.hpp"
#include "toolchain/project/c_source.hpp"
#include "toolchain/project/file_names.hpp"
#include "toolchain/project/outline.hpp"
#include "toolchain/project/python_source.hpp"
#include "toolchain/project/set_aside.hpp"

namespace judge {
namespace {

FileFinder finder_for(const SourceFiles& files) {
  FileFinder finder;
  for (const auto& [name, file] : files) finder.add(name);
  return finder;
}

// Whether a file can be added under that name, within the unit and in the way of nothing.
bool is_free_place(const SourceFiles& files, const fs::path& name) {
  constexpr std::size_t longest = 200;
  if (name.is_absolute() || !name.has_filename() || name.native().size() > longest) return false;
  for (fs::path part = name; !part.empty(); part = part.parent_path()) {
    if (files.contains(part) || is_clutter(part)) return false;
  }
  const auto next = files.lower_bound(name / "");
  return next == files.end() || !next->first.starts_with((name / "").native());
}

// Windows and macOS take <Stdio.h> too.
bool is_miscased_standard_header(std::string_view written) {
  return written != lowercase(written) &&
         name_matches(written, {"std*.h", "string.h", "math.h", "ctype.h", "time.h", "limits.h",
                                "iostream", "iomanip", "string", "vector", "algorithm", "cmath"});
}

// What `includer` means by heap.h, where the assignment took that for heap.hpp.
std::vector<fs::path> taken_with_other_ending(const Unit& unit, const Words& submit,
                                              const std::string& includer,
                                              const fs::path& written) {
  const auto is_alike = [&](const fs::path& name) {
    return have_like_endings(name, written) &&
           lowercase(name.stem().native()) == lowercase(written.stem().native());
  };
  if (std::ranges::none_of(submit, is_alike)) return {};
  // Beside "string.hpp", "string.h" is the C library's.
  const std::vector<fs::path> included = quoted_includes(unit.files.at(includer).content);
  for (const auto& [name, file] : unit.files) {
    if (name != includer && is_alike(name) && std::ranges::count(included, fs::path(name)) == 0)
      return {name};
  }
  return {};
}

std::string python_literal(const fs::path& text) {
  std::string literal;
  for (const unsigned char c : text.native()) literal += fmt::format("\\x{:02x}", c);
  return "os.fsdecode(b'" + literal + "')";
}

// The folders, other than the entry's own, from which the unit's imports are found.
std::set<fs::path> import_roots(const Unit& unit) {
  const FileFinder finder = finder_for(unit.files);
  std::set<fs::path> roots;
  for (const std::string& name : unit.sources) {
    const std::string code = scan_source(unit.files.at(name).content, Syntax::python).code;
    for (const fs::path& module : python_imports(code)) {
      const std::vector<fs::path> found = finder.imported(name, module);
      if (found.empty() || is_relative_import(module)) continue;
      fs::path root = python_module_of(found.front());
      for (auto part = module.begin(); part != module.end(); ++part) root = root.parent_path();
      roots.insert(root);
    }
  }
  roots.erase(fs::path(unit.entry).parent_path());
  return roots;
}

// The folder that holds the package of an entry with relative imports.
std::optional<fs::path> package_root(const Unit& unit) {
  const std::string code = scan_source(unit.files.at(unit.entry).content, Syntax::python).code;
  std::ptrdiff_t levels = 0;
  for (const fs::path& module : python_imports(code)) {
    if (is_relative_import(module)) levels = std::max(levels, 1 + std::ranges::count(module, ".."));
  }
  if (levels == 0) return std::nullopt;
  fs::path root = fs::path(unit.entry).parent_path();
  while (!root.empty() && (levels-- > 0 || unit.files.contains(root / "__init__.py"))) {
    root = root.parent_path();
  }
  return root;
}

void move_into_folder(Unit& unit, const std::string& folder) {
  for (std::string& name : unit.sources) {
    unit.files[folder + name] = std::move(unit.files.extract(name).mapped());
    name.insert(0, folder);
  }
  unit.entry.insert(0, folder);
  // Data is looked for both beside the code and in the working directory.
  for (const auto& [name, file] : SourceFiles(unit.files)) {
    if (!name.starts_with(folder)) unit.files.emplace(folder + name, file);
  }
}

}  // namespace

void resolve_includes(Unit& unit, const Words& submit) {
  const FileFinder finder = finder_for(unit.files);
  SourceFiles forwarders;
  for (auto& [name, file] : unit.files) {
    if (!is_header(name) && !extension_in(*unit.language, name) && !name.ends_with(".c")) continue;
    const fs::path folder = "/" / fs::path(name).parent_path();
    std::string text;
    const char* copied = file.content.data();
    for (const auto& [written, is_quoted] : include_lines(file.content)) {
      if (is_from_library(written)) continue;
      std::vector<fs::path> found = finder.included(name, written);
      if (found.empty() && is_quoted) found = taken_with_other_ending(unit, submit, name, written);
      std::string meant(written);
      if (found.empty()) {
        if (is_miscased_standard_header(written)) meant = lowercase(written);
      } else if (is_quoted) {
        if (found.front() != written || folder != "/") {
          meant = ("/" / found.front()).lexically_relative(folder);
        }
      } else if (is_header(meant) && is_free_place(unit.files, meant)) {
        // The top folder is searched after the system's, whose <string.h> must not give way.
        const fs::path target =
            ("/" / found.front()).lexically_relative("/" / fs::path(meant).parent_path());
        forwarders[meant] = {"#include \"" + target.native() + "\"\n"};
      }
      text.append(copied, written.begin()).append(meant);
      copied = written.end();
    }
    file.content = text.append(file.content, copied - file.content.data());
  }
  unit.files.merge(forwarders);
}

std::set<std::string> included_files(const Unit& unit) {
  std::set<std::string> included;
  for (const auto& [name, file] : unit.files) {
    for (const fs::path& written : quoted_includes(file.content)) {
      included.insert((fs::path(name).parent_path() / written).lexically_normal());
    }
  }
  return included;
}

void link_c_files_as_c(Unit& unit, const Words& c_files) {
  const bool is_expected = std::ranges::any_of(unit.files, [](const auto& file) {
    return file.second.content.find("extern \"C\"") != std::string::npos;
  });
  for (const std::string& name : is_expected ? c_files : Words()) {
    std::string& text = unit.files.at(name).content;
    text = "extern \"C\" {\n#line 1\n" + text + "\n}\n";
  }
}

void keep_one_main(Unit& unit, const Words& own_names, const BuildRequest& request) {
  if (unit.sources.size() < 2) return;
  std::map<std::string, std::vector<std::size_t>> mains;
  std::optional<std::string> kept = request.entry_point;
  for (const std::string& name : unit.sources) {
    const COutline outline = outline_c(scan_source(unit.files.at(name).content, Syntax::cpp).code);
    if (std::ranges::binary_search(own_names, name)) {
      mains[name] = outline.mains;
      if (request.is_library && !kept && !outline.mains.empty()) kept = name;
    } else if (outline.always_has_main) {
      kept = name;
    }
  }
  if (!kept) return;
  int count = 0;
  for (const auto& [name, places] : mains) {
    if (name == *kept) continue;
    const std::string prefix = fmt::format("unused{}_", ++count);
    // An assignment's flags may make an error of the warning that a mere new name would draw.
    if (request.assignment) {
      set_main_aside(unit.files.at(name).content, prefix);
      continue;
    }
    for (std::size_t i = places.size(); i > 0; --i) {
      unit.files.at(name).content.insert(places[i - 1], prefix);
    }
  }
}

std::string leave_package(Unit& unit, const Words& own_names, const std::optional<Driver>& driver) {
  std::vector<std::string*> own;
  std::vector<std::string_view> teachers;
  std::set<std::string> packages;
  for (const std::string& name : unit.sources) {
    std::string& text = unit.files.at(name).content;
    if (std::ranges::binary_search(own_names, name)) {
      own.push_back(&text);
      packages.insert(outline_java(text).package);
    } else {
      teachers.emplace_back(text);
    }
  }
  if (driver) {
    for (const auto& [name, text] : driver->files) {
      if (name.ends_with(".java")) teachers.emplace_back(text);
    }
  }
  if (packages.size() != 1 || packages.contains("")) return "";
  const std::string& package = *packages.begin();
  const std::string name = RE2::QuoteMeta(package.substr(0, package.size() - 1));
  const RE2 use("\\bpackage\\s+" + name + "\\s*;|\\b" + name + "\\.[A-Z*]");
  const auto knows_it = [&](std::string_view text) {
    return RE2::PartialMatch(scan_source(text, Syntax::java).code, use);
  };
  const auto is_in_none = [](std::string_view text) { return outline_java(text).package.empty(); };
  if (std::ranges::any_of(teachers, knows_it) || std::ranges::none_of(teachers, is_in_none)) {
    return "";
  }
  const RE2 statement("\\b(package[ \\t]+" + name + "|import[ \\t]+" + name +
                      "\\.(\\w+|\\*))[ \\t]*;");
  for (std::string* text : own) RE2::GlobalReplace(text, statement, "");
  return package;
}

void start_within_packages(Unit& unit) {
  if (unit.sources.size() < 2) return;
  if (package_root(unit) && !fs::path(unit.entry).has_parent_path()) {
    move_into_folder(unit, "program/");
  }
  const std::optional<fs::path> package = package_root(unit);
  std::set<fs::path> roots = import_roots(unit);
  // A driver sees to the top folder itself.
  if (unit.purpose == Purpose::driven) roots.erase("");
  if (!package && roots.empty()) return;
  // The added folders come last, so that no file in them hides a standard module.
  std::string start = "import os, runpy, sys\ntop = os.path.dirname(os.path.abspath(__file__))\n";
  const auto path_to = [](const fs::path& name) {
    return "os.path.join(top, " + python_literal(name) + ")";
  };
  const fs::path entry = unit.entry;
  if (package) roots.insert(entry.parent_path());
  start += "sys.path[0] = " + path_to(package.value_or(entry.parent_path())) + "\n";
  for (const fs::path& root : roots) start += "sys.path.append(" + path_to(root) + ")\n";
  if (package) {
    const fs::path module = python_module_of("/" / entry).lexically_relative("/" / *package);
    start += fmt::format("runpy.run_module({}, run_name='__main__', alter_sys=True)\n",
                         python_literal(replace_all(module.native(), "/", ".")));
  } else if (unit.purpose == Purpose::driven) {
    // A warm server runs a driver's top level and its main() apart.
    start += fmt::format("from {} import *\nif __name__ == '__main__':\n    main()\n",
                         entry.stem().native());
  } else {
    start += "runpy.run_path(" + path_to(entry) + ", run_name='__main__')\n";
  }
  unit.wrapped_entry = entry;
  unit.entry = "__start__.py";
  unit.files[unit.entry] = {start};
}

void place_data_files(Unit& unit, const Words& own_names) {
  FileFinder data;
  bool has_data = false;
  for (const std::string& name : own_names) {
    if (!unit.files.contains(name) || is_header(name) || extension_in(*unit.language, name))
      continue;
    data.add(name);
    has_data = true;
  }
  if (!has_data) return;
  Bytes copied;
  for (const std::string& name : unit.sources) {
    const std::string& text = unit.files.at(name).content;
    std::optional<fs::path> package;
    if (unit.language->entry == EntryKind::java_class && text.find("getResource") != text.npos) {
      package = replace_all(outline_java(text).package, ".", "/");
    }
    for (const auto written : scan_source(text, syntax_of(unit.language)).literals) {
      // A backslash in a literal is written twice, and is here a letter like any other.
      const fs::path path = fs::path(replace_all(written, "\\\\", "\\")).lexically_normal();
      const std::vector<fs::path> found = data.included(name, path.native());
      if (found.empty()) continue;
      // Java seeks a resource from its package's folder, or from the top after a slash.
      for (const fs::path& place : {path, package ? (*package / path).relative_path() : path}) {
        if (!is_free_place(unit.files, place)) continue;
        const SourceFile& original = unit.files.at(found.front());
        copied.count += original.content.size();
        if (copied > most_source_bytes) return;
        unit.files[place] = original;
      }
    }
  }
}

}  // namespace judge
