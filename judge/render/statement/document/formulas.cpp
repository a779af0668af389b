#include <re2/re2.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"
#include "render/statement/document/document.hpp"
#include "render/statement/html.hpp"
#include "render/statement/tools.hpp"

namespace judge {
namespace {

constexpr std::string_view formula_checker =
#include "render/statement/embedded/formula_options.js.inc"
// The checker uses those options.
#include "render/statement/document/embedded/check_formulas.js.inc"
    ;

// Most statements have nothing harder than "1 \le a_i \le 10^{9}", which is not worth starting
// node.
bool is_plainly_right(const std::string& tex) {
  static const RE2 pattern([] {
    const std::string symbol =
        R"((?:[-+*/=<>()\[\]|.,:;!a-zA-Z0-9\s]|\\[,; {}]|\\(?:leq?|geq?|neq?|lt|gt|in|times|cdot|[lc]?dots|ell|pm|min|max|sum|bmod|to)\b))";
    const std::string script = R"((?:[a-zA-Z0-9]|\{)" + symbol + R"(*\}))";
    return fmt::format(R"((?:{0}|[a-zA-Z0-9)](?:_{1}(?:\^{1})?|\^{1}(?:_{1})?))*)", symbol, script);
  }());
  return RE2::FullMatch(tex, pattern);
}

void gather_formulas(const TextNode& node, std::vector<const TextNode*>& formulas) {
  const bool is_formula =
      node.kind == TextNode::Kind::formula || node.kind == TextNode::Kind::display_formula;
  if (is_formula && !is_plainly_right(node.text)) formulas.push_back(&node);
  for (const TextNode& child : node.children) gather_formulas(child, formulas);
}

}  // namespace

void check_formulas(Engine& engine, StatementDocument& document) {
  std::vector<const TextNode*> formulas;
  gather_formulas(document.body, formulas);
  if (formulas.empty()) return;
  Json list = Json::array();
  for (const TextNode* node : formulas) {
    list.push_back(Json::array({node->text, node->kind == TextNode::Kind::display_formula}));
  }
  const fs::path katex = fs::canonical(katex_folder() / "katex.min.js");
  const ToolReply reply =
      call_tool(engine, {.arguments = {"node", "-e", std::string(formula_checker), katex},
                         .package = "nodejs",
                         .input = json_text(list),
                         .readable = {katex}});
  const Json faults = Json::parse(reply.output, nullptr, false);
  if (!faults.is_array() || faults.size() != formulas.size()) {
    throw MissingTool("node cannot run KaTeX: {}", shorten(reply.failure.value_or(""), 200));
  }
  for (std::size_t index = 0; index < formulas.size(); ++index) {
    if (faults[index].get<std::string>().empty()) continue;
    document.doubt(formulas[index]->where,
                   fmt::format("the formula ${}$ cannot be typeset: {}",
                               shorten(join(split_words(formulas[index]->text), " "), 60),
                               faults[index].get<std::string>()),
                   "correct it");
  }
}

}  // namespace judge
