#include "render/statement/markup.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace judge {
namespace {

void put_escaped(std::string& html, std::string_view text) {
  for (const char byte : printable(text)) {
    switch (byte) {
      case '&':
        html += "&amp;";
        break;
      case '<':
        html += "&lt;";
        break;
      case '>':
        html += "&gt;";
        break;
      case '"':
        html += "&quot;";
        break;
      default:
        html += byte;
    }
  }
}

bool is_safe_address(std::string_view address) {
  const std::string lower = lowercase(address);
  return std::ranges::any_of(std::array{"http://", "https://", "mailto:", "#"},
                             [&](const char* start) { return lower.starts_with(start); });
}

void put_node(std::string& html, const TextNode& node) {
  if (node.kind == TextNode::Kind::text) return put_escaped(html, node.text);
  if (node.kind == TextNode::Kind::entity) {
    html += '&';
    return put_escaped(html, std::string_view(node.text).substr(1));
  }
  const bool is_link = node.kind == TextNode::Kind::link && is_safe_address(node.text);
  const std::string_view tag = is_link ? "a" : node.tag;
  if (!tag.empty()) {
    const auto put_attribute = [&](std::string_view name, std::string_view value) {
      html += fmt::format(" {}=\"", name);
      put_escaped(html, value);
      html += '"';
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
