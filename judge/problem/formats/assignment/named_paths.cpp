#include "problem/formats/assignment/named_paths.hpp"

#include "problem/formats/assignment/assignment.hpp"
#include "problem/formats/assignment/test_files.hpp"

namespace judge::assignment {

std::vector<NamedPath> paths_named_by_tests(const Problem& problem) {
  using Use = NamedPath::Use;
  const Yaml file = read_assignment_file(problem.root);
  const TestFiles files(problem.root);
  std::vector<NamedPath> paths;
  const std::vector<Yaml>& entries = file["tests"].items();
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Yaml& entry = entries[index];
    const bool is_visible = entry["visible"] && entry["visible"].boolean();
    const auto add = [&](const Yaml& names, Use use) {
      for (const Yaml& name : names.as_list())
        paths.push_back({files.named_by(name), use, index, entry.line(), is_visible});
    };
    const auto add_file_of = [&](const Yaml& text, Use use) {
      if (text.is_map()) add(text["file"], use);
    };
    const std::function<void(const Yaml&)> add_written = [&](const Yaml& writes) {
      if (writes.is_map()) {
        for (const auto& [name, content] : writes.entries()) add_file_of(content, Use::expected);
      } else if (writes.is_list()) {
        for (const Yaml& item : writes.items()) add_written(item);
      }
    };
    add(entry["suite"], Use::suite);
    add(entry["folder"], Use::folder);
    add(entry["files"], Use::given);
    add(entry["raw_files"], Use::given);
    add_file_of(entry["stdin"], Use::given);
    add_file_of(entry["stdout"], Use::expected);
    add_file_of(entry["stderr"], Use::expected);
    add_written(entry["writes"]);
  }
  return paths;
}

}  // namespace judge::assignment
