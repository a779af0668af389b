#include "toolchain/driver_jars.hpp"

#include "base/archive.hpp"
#include "base/hash.hpp"
#include "toolchain/compile.hpp"

namespace judge {
namespace {

constexpr const char* driver_jar = "driver.jar";

Unit unit_of_driver(const Driver& driver, const Language& java) {
  Unit unit{.language = &java,
            .purpose = Purpose::library,
            .additions = additions_for({.driver = driver}, java)};
  for (const auto& [name, text] : driver.files)
    unit.files[unit.sources.emplace_back(name)] = {text};
  return unit;
}

}  // namespace

fs::path DriverJars::jar_of(const Driver& driver, const Language& java, const Builder& build) {
  Key sources("driver's sources 1");
  for (const auto& [name, text] : driver.files) sources.add("file", name).add("text", text);
  const std::string key = sources.digest();
  const std::lock_guard lock(mutex_);
  if (!held_.contains(key)) {
    const Build built = build(unit_of_driver(driver, java));
    if (!built.program) throw Unbuildable("{}", built.diagnostics);
    // By its content, so that an archive of its classes outlasts a new release of the judge.
    const fs::path classes = built.program->files.folder / output_folder;
    held_[key] = cache_.obtain(
        Key("driver's jar 1").add("classes", cache_.digest_of_tree(classes)).digest(),
        [&](const fs::path& folder) { write_zip(folder / driver_jar, zip_entries_of(classes)); });
  }
  return held_.at(key).folder / driver_jar;
}

}  // namespace judge
