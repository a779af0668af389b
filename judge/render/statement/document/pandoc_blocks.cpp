#include "render/statement/document/pandoc_blocks.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace judge {
namespace {

// A row lists no cell for a column that a cell above it reaches into. `rows_covered` says, for each
// column, how many more rows that holds for.
void add_rows(TextNode& section, const Json& rows, const Json& columns, std::string_view tag,
              std::vector<std::size_t>& rows_covered, const PandocConverter& all) {
  for (const Json& row : rows) {
    TextNode& cells = section.add(TextNode::element("tr"));
    std::size_t column = 0;
    for (const Json& cell : row.at(1)) {
      while (column < columns.size() && rows_covered[column] > 0) ++column;
      std::string align = cell.at(1).at("t");
      if (align == "AlignDefault" && column < columns.size()) align = columns[column].at(0).at("t");
      TextNode& node = cells.add(TextNode::element(tag, all(cell.at(4)),
                                                   align == "AlignCenter"  ? "centre"
                                                   : align == "AlignRight" ? "right"
                                                                           : ""));
      if (cell.at(2) != 1) node.attributes["rowspan"] = cell[2].dump();
      if (cell.at(3) != 1) node.attributes["colspan"] = cell[3].dump();
      const std::size_t end = std::min(column + cell[3].get<std::size_t>(), columns.size());
      for (; column < end; ++column) rows_covered[column] = cell[2].get<std::size_t>();
    }
    for (std::size_t& left : rows_covered) left -= left > 0 ? 1 : 0;
  }
}

}  // namespace

TextNode pandoc_table(const Json& content, const PandocConverter& all) {
  const Json& columns = content.at(2);
  TextNode node = TextNode::element("table");
  if (const Json& caption = content.at(1).at(1); !caption.empty())
    node.add(TextNode::element("caption", all(caption)));
  // One section, since a cell of the first row may reach into the second.
  TextNode& body = node.add(TextNode::element("tbody"));
  std::vector<std::size_t> rows_covered(columns.size());
  add_rows(body, content.at(3).at(1), columns, "th", rows_covered, all);
  for (const Json& part : content.at(4)) {
    add_rows(body, part.at(2), columns, "th", rows_covered, all);
    add_rows(body, part.at(3), columns, "td", rows_covered, all);
  }
  add_rows(body, content.at(5).at(1), columns, "td", rows_covered, all);
  return node;
}

TextNode pandoc_list(const std::string& type, const Json& content, const PandocConverter& all) {
  if (type == "DefinitionList") {
    TextNode node = TextNode::element("dl");
    for (const Json& item : content) {
      node.add(TextNode::element("dt", all(item.at(0))));
      for (const Json& blocks : item.at(1)) node.add(TextNode::element("dd", all(blocks)));
    }
    return node;
  }
  const bool is_ordered = type == "OrderedList";
  TextNode node = TextNode::element(is_ordered ? "ol" : "ul");
  if (is_ordered) {
    static const std::map<std::string, std::string> styles = {
        {"LowerAlpha", "a"}, {"UpperAlpha", "A"}, {"LowerRoman", "i"}, {"UpperRoman", "I"}};
    node.attributes["start"] = content.at(0).at(0).dump();
    const std::string style = content[0].at(1).at("t");
    if (styles.contains(style)) node.attributes["type"] = styles.at(style);
  }
  for (const Json& item : is_ordered ? content.at(1) : content)
    node.add(TextNode::element("li", all(item)));
  return node;
}

}  // namespace judge
