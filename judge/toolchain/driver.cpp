#include "toolchain/driver.hpp"

#include <algorithm>
#include <set>

#include "toolchain/detect.hpp"
#include "toolchain/entry_point.hpp"
#include "toolchain/project/arrange.hpp"
#include "toolchain/project/outline.hpp"
#include "toolchain/project/set_aside.hpp"

namespace judge {
namespace {

void set_mains_aside(Unit& unit) {
  int count = 0;
  for (auto& [name, file] : unit.files) {
    if (is_header(name) || name.ends_with(".c") || extension_in(*unit.language, name)) {
      set_main_aside(file.content, fmt::format("unused{}_", ++count));
    }
  }
}

}  // namespace

void add_driver(Unit& unit, const Driver& driver, const LanguageTable& table) {
  const Linkage linkage = linkage_of(unit.language);
  if (linkage == Linkage::c) set_mains_aside(unit);
  if (linkage == Linkage::java) name_java_files(unit);
  if (driver.language) {
    const Language& language = table.named(*driver.language);
    if (unit.language->family == "c" && language.family == "cpp") {
      unit.c_sources = std::exchange(unit.sources, {});
      unit.c_language = unit.language;
      unit.is_c_with_cpp_driver = true;
    }
    // A driver that asks for C++ leaves the submission its own standard.
    if (language.family != "cpp" || unit.language->family != "cpp") unit.language = &language;
  }
  // The driver counts on the submission's own #include lines, which may not be reached.
  const auto included = linkage == Linkage::c ? included_files(unit) : std::set<std::string>();
  for (const auto& [name, content] : driver.files) {
    unit.files[name] = {content};
    unit.renamed.erase(name);
    std::erase(unit.sources, name);
    std::erase(unit.c_sources, name);
    if (extension_in(*unit.language, name) == fs::path(name).extension()) {
      unit.sources.push_back(name);
    } else if (unit.language->family == "cpp" && name.ends_with(".c")) {
      unit.c_sources.push_back(name);
      if (unit.c_language == nullptr) unit.c_language = &table.named("c");
    }
  }
  for (const std::string& name : driver.included_sources) {
    if (std::erase(unit.sources, name) > 0 && included.contains(name))
      unit.included_sources.push_back(name);
    if (std::erase(unit.c_sources, name) > 0 && included.contains(name))
      unit.included_c_sources.push_back(name);
  }
  unit.entry = driver.entry;
}

void include_headers(Unit& unit) {
  const std::set<std::string> included = included_files(unit);
  std::string text;
  for (const auto& [name, file] : unit.files) {
    if (is_header(name) && !included.contains(name)) text += "#include \"" + name + "\"\n";
  }
  unit.sources = {"__headers__" + unit.language->extensions.front()};
  // ISO C forbids a file that declares nothing.
  unit.files[unit.sources.front()] = {text + "extern int declares_something;\n"};
}

}  // namespace judge
