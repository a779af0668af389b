#include "render/statement/markup.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "render/html/template.hpp"

namespace judge {
namespace {

bool is_safe_address(std::string_view address) {
  const std::string lower = lowercase(address);
  return std::ranges::any_of(std::array{"http://", "https://", "mailto:", "#"},
                             [&](const char* start) { return lower.starts_with(start); });
}

void put_node(std::string& html, const TextNode& node) {
  if (node.kind == TextNode::Kind::text || node.kind == TextNode::Kind::entity) {
    html += node.kind == TextNode::Kind::text ? html_escaped(node.text)
                                              : '&' + html_escaped(node.text.substr(1));
    return;
  }
  const bool is_link = node.kind == TextNode::Kind::link && is_safe_address(node.text);
  const std::string_view tag = is_link ? "a" : node.tag;
  if (!tag.empty()) {
    const auto put_attribute = [&](std::string_view name, std::string_view value) {
      html += fmt::format(" {}=\"{}\"", name, html_escaped(value));
    };
    html += fmt::format("<{}", tag);
    if (is_link) put_attribute("href", node.text);
    if (is_link && !node.text.starts_with('#')) put_attribute("rel", "noreferrer");
    for (const auto& [name, value] : node.attributes) put_attribute(name, value);
    // A browser drops the first line end in a <pre>.
    html += tag == "pre" ? ">\n" : ">";
  }
  for (const TextNode& child : node.children) put_node(html, child);
  if (!tag.empty() && tag != "br" && tag != "hr" && tag != "img") html += fmt::format("</{}>", tag);
}

}  // namespace

std::string html_of(const TextNode& tree) {
  std::string html;
  put_node(html, tree);
  return html;
}

}  // namespace judge
