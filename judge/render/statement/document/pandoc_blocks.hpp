// The tables and lists of pandoc's syntax tree, given the content "c" of their node.
#pragma once

#include <functional>

#include "render/json.hpp"
#include "render/statement/document/document.hpp"

namespace judge {

/// Converts the nodes in one cell or item.
using PandocConverter = std::function<std::vector<TextNode>(const Json&)>;

TextNode pandoc_table(const Json& content, const PandocConverter& all);
TextNode pandoc_list(const std::string& type, const Json& content, const PandocConverter& all);

}  // namespace judge
