#include "setting/export/handout/sample_files.hpp"

#include <fmt/format.h>

#include "problem/shown.hpp"

namespace judge {
namespace {

std::string stem_of_sample(const TestCase& test) {
  return test.name.starts_with("sample/") ? test.name.substr(test.name.find('/') + 1) : test.name;
}

}  // namespace

Locations sample_texts(const Problem& problem) {
  Locations files;
  for (const TestCase& test : problem.cases) {
    for (const auto& [ending, file] : {std::pair(".in", test.shown.input),
                                       {".ans", test.shown.answer},
                                       {".interaction", test.shown.interaction}}) {
      if (test.is_sample && file) files[stem_of_sample(test) + ending] = *file;
    }
  }
  for (const fs::path& file : lone_transcripts(problem.root)) files[file.filename()] = file;
  return files;
}

Locations sample_extras(const Problem& problem) {
  Locations files;
  for (const TestCase& test : problem.cases) {
    if (!test.is_sample || !test.files || problem.is_dialogue()) continue;
    for (const auto& [name, file] : plain_files_beneath(*test.files))
      files[fmt::format("{}.files/{}", stem_of_sample(test), name)] = file;
  }
  return files;
}

}  // namespace judge
