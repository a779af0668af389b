// What the files of an ICPC contest package have in common.
#pragma once

#include <optional>

#include "base/yaml.hpp"

namespace judge {

/// `stem`.yaml in `root`, or else `stem`.json.
std::optional<fs::path> find_contest_file(const fs::path& root, std::string_view stem);
/// Null for no file.
Yaml load_contest_file(const std::optional<fs::path>& file);

/// Whether the Contest API allows it as an id.
bool is_contest_id(std::string_view text);
inline constexpr std::string_view contest_id_rule =
    "up to 36 letters from a to z, digits and _, with . or - between them";
/// Throws Error, with file and line, unless it is one.
std::string contest_id_in(const Yaml& value);

/// Such as "#ff0000", for three or six digits with or without the sign. Empty for other text.
std::string rgb_in(std::string_view text);

/// Throws Error for `{name: Salt, Pepper}`, in which YAML takes "Pepper" for a key with no value.
void refuse_cut_texts(const Yaml& map);
/// A warning for each key that is not among the `known`, but nearly. Other tools keep keys of
/// their own in these files.
std::vector<std::string> misspelt_keys(const Yaml& map, std::span<const std::string_view> known);

}  // namespace judge
