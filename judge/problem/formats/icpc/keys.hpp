// No setting is dropped silently: a key is used, refused or named in a warning, and a file of
// settings is read or refused.
#pragma once

#include <span>

#include "base/yaml.hpp"
#include "problem/problem.hpp"

namespace judge::icpc {

/// For a key that its place does not take. Throws Error, saying where it belongs, if it is a
/// setting of another place on which a verdict or a score could depend.
void refuse_misplaced_setting(const Yaml& key);

/// Refuses each key of `map` that is not in `known` if it is misplaced, and else warns of it.
void note_unknown_keys(Problem& problem, const Yaml& map, std::span<const std::string_view> known);

/// root/problem.yaml, if there is one. Throws Error if it is there under a similar name instead.
std::optional<fs::path> find_problem_yaml(const fs::path& root);

}  // namespace judge::icpc
