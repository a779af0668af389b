#include "setting/yaml_text.hpp"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

#include "base/text.hpp"

namespace judge {

std::string yaml_quoted(std::string_view text) {
  YAML::Emitter emitter;
  const bool needs_escapes = text.find_first_of("\r\n") != std::string_view::npos;
  emitter << (needs_escapes ? YAML::DoubleQuoted : YAML::SingleQuoted) << std::string(text);
  return emitter.c_str();
}

std::string yaml_list(std::span<const std::string> words) {
  std::vector<std::string> quoted;
  for (const std::string& word : words) quoted.push_back(yaml_quoted(word));
  return "[" + join(quoted, ", ") + "]";
}

std::string copied_keys(const Yaml& map, std::initializer_list<std::string_view> keys,
                        std::string_view indent) {
  std::string lines;
  for (const std::string_view key : keys) {
    if (map[key].is_scalar()) lines += fmt::format("{}{}: {}", indent, key, map[key].dump());
  }
  return lines;
}

}  // namespace judge
