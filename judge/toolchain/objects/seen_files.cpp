#include "toolchain/objects/seen_files.hpp"

#include "toolchain/project/c_source.hpp"

namespace judge {
namespace {

std::string_view last_part_of(std::string_view name) { return name.substr(name.rfind('/') + 1); }

// A suite brings these for its framework's headers, which look for one another in the unit first.
bool only_forwards(const std::string& name, const std::string& text) {
  return text == "#include <" + name + ">\n";
}

}  // namespace

SourceFiles files_seen_by(const Unit& unit, const std::string& name, std::string text) {
  SourceFiles seen;
  std::multimap<std::string_view, const SourceFiles::value_type*> unseen;
  for (const auto& file : unit.files) {
    if (file.first == name) continue;
    if (only_forwards(file.first, file.second.content)) {
      seen.insert(file);
    } else {
      unseen.emplace(last_part_of(file.first), &file);
    }
  }
  std::vector<std::string_view> waiting = {seen[name].content = std::move(text)};
  while (!waiting.empty()) {
    const std::vector<IncludeLine> lines = include_lines(waiting.back());
    waiting.pop_back();
    for (const IncludeLine& line : lines) {
      while (const auto found = unseen.extract(last_part_of(line.written))) {
        seen.insert(*found.mapped());
        waiting.emplace_back(found.mapped()->second.content);
      }
    }
  }
  return seen;
}

bool look_beyond_themselves(const SourceFiles& seen) {
  for (const auto& [name, file] : seen) {
    for (const char* word : {"__has_include", "__has_embed", "__DATE__", "__TIME", "__BASE_FILE__",
                             "__INCLUDE_LEVEL__", "incbin"}) {
      if (file.content.find(word) != std::string::npos) return true;
    }
  }
  return false;
}

// Any of the unit's folders may be on the search path.
bool hides_a_sought_file(const Unit& unit, const SourceFiles& seen, std::string_view sought) {
  for (const auto& [name, file] : unit.files) {
    if (seen.contains(name)) continue;
    if (sought.empty() && is_header(name)) return true;
    const std::string path = "/" + name;
    for (std::size_t at = 0; at != std::string::npos; at = path.find('/', at + 1)) {
      if (sought.find("\n" + path.substr(at + 1) + "\n") != std::string_view::npos) return true;
    }
  }
  return false;
}

}  // namespace judge
