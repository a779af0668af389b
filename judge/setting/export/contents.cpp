#include "setting/export/contents.hpp"

#include <array>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "setting/yaml_text.hpp"
#include "testdata/generate/package_files.hpp"

namespace judge {
namespace {

bool is_clean_text(const fs::path& file) {
  FileReader reader = FileReader::text(file);
  std::array<char, kib(64).count> buffer;
  std::uint64_t size = 0;
  while (const std::size_t count = reader.read(buffer)) size += count;
  return size == fs::file_size(file);
}

}  // namespace

PackageContents::PackageContents(const Problem& problem) {
  for (const std::string& name : package_files(problem.root)) put_file(name, problem.root / name);
  for (const TestCase& test : problem.cases) {
    put_case_file(test.input.lexically_relative(problem.root), test.input);
    if (test.answer) put_case_file(test.answer->lexically_relative(problem.root), *test.answer);
  }
}

std::vector<std::string> PackageContents::files_in(const std::string& folder) const {
  std::vector<std::string> names;
  if (entries_.contains(folder)) names.push_back(folder);
  const std::string prefix = folder + "/";
  for (auto it = entries_.lower_bound(prefix); it != entries_.end(); ++it) {
    if (!it->first.starts_with(prefix)) break;
    names.push_back(it->first);
  }
  return names;
}

void PackageContents::drop(const std::string& name) {
  for (const std::string& file : files_in(name)) entries_.erase(file);
}

void PackageContents::move(const std::string& from, const std::string& to) {
  std::vector<ZipEntry> moved;
  for (const std::string& file : files_in(from)) {
    moved.push_back(std::move(entries_.extract(file).mapped()));
    moved.back().name = to + file.substr(from.size());
  }
  for (const ZipEntry& entry : moved) {
    if (!entries_.emplace(entry.name, entry).second) {
      throw Error("{} would become {}, which is taken; rename one", from, entry.name);
    }
  }
}

void PackageContents::put_text(const std::string& name, std::string text) {
  ZipEntry& entry = entries_[name];
  entry.name = name;
  entry.content = std::move(text);
}

void PackageContents::put_file(const std::string& name, const fs::path& file) {
  entries_[name] = {name, file, is_executable(file)};
}

void PackageContents::put_script(const std::string& name, std::string text) {
  entries_[name] = {name, std::move(text), true};
}

void PackageContents::put_case_file(const std::string& name, const fs::path& file) {
  fs::path source = file;
  if (!is_clean_text(file)) {
    if (!cleaned_) cleaned_.emplace();
    source = cleaned_->path() / std::to_string(++cleaned_count_);
    write_file(source, snapshot_text(file));
  }
  entries_[name] = {name, source};
}

std::string PackageContents::text_of(const std::string& name) const {
  const auto& content = entries_.at(name).content;
  const auto* text = std::get_if<std::string>(&content);
  return text != nullptr ? *text : read_text(std::get<fs::path>(content));
}

std::vector<ZipEntry> PackageContents::entries() const {
  std::vector<ZipEntry> entries;
  entries.reserve(entries_.size());
  for (const auto& [name, entry] : entries_) entries.push_back(entry);
  return entries;
}

std::string copied_limits(const Problem& problem, const Yaml& limits) {
  const Bytes memory = problem.limits.memory;
  const bool is_stated = limits["memory"] || memory != ProblemLimits().memory;
  return (is_stated ? fmt::format("  memory: {}\n", in_mebibytes(memory)) : "") +
         copied_keys(limits,
                     {"output", "code", "compilation_time", "compilation_memory", "validation_time",
                      "validation_memory", "validation_output"},
                     "  ");
}

std::uint64_t in_mebibytes(Bytes size) { return (size.count + mib(1).count - 1) / mib(1).count; }

void gather_validator(const Problem& problem, const std::string& folder,
                      PackageContents& contents) {
  // No file of a package has a hidden name.
  const fs::path waiting = ".validator";
  for (const Validator& validator : problem.deciders()) {
    const fs::path& location = validator.source.location;
    const std::string name = location.lexically_relative(problem.root);
    const bool is_file = contents.files_in(name) == std::vector{name};
    contents.move(name, is_file ? waiting / location.filename() : waiting);
    for (const fs::path& header : validator.source.companions) {
      contents.move(header.lexically_relative(problem.root), waiting / header.filename());
    }
  }
  contents.drop("output_validator");
  contents.drop("output_validators");
  contents.move(waiting, folder);
}

bool hides_its_files(const TestCase& test) {
  const auto is_shown = [](const std::optional<fs::path>& shown, const fs::path& real) {
    return shown &&
           (*shown == real || sha256(snapshot_text(*shown)) == sha256(snapshot_text(real)));
  };
  return !is_shown(test.shown.input, test.input) || !is_shown(test.shown.answer, *test.answer);
}

}  // namespace judge
