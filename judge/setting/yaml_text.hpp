// Pieces of the YAML files that `new` and `export` write.
#pragma once

#include <span>

#include "base/yaml.hpp"

namespace judge {

/// A scalar on one line that reads back as just this text, and a list of them.
std::string yaml_quoted(std::string_view text);
std::string yaml_list(std::span<const std::string> words);

/// The lines for those of `keys` that `map` has as single values.
std::string copied_keys(const Yaml& map, std::initializer_list<std::string_view> keys,
                        std::string_view indent = "");

}  // namespace judge
