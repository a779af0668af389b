#include "render/statement/source/formula_signs.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>
#include <vector>

#include "base/text.hpp"
#include "render/statement/source/source.hpp"

namespace judge {
namespace {

constexpr std::string_view formula_bar = "\uE000";
constexpr std::string_view plain_dollar = "\uE001";

struct SignRun {
  std::size_t start = 0;
  std::size_t end = 0;
  std::size_t size() const { return end - start; }
};

// Those that are neither escaped nor in a span of code.
std::vector<SignRun> dollar_runs(std::string_view text) {
  const auto run_at = [&](std::size_t at) {
    return SignRun{at, std::min(text.find_first_not_of(text[at], at), text.size())};
  };
  std::vector<SignRun> dollars;
  std::set<std::size_t> never_closed;
  for (std::size_t at = 0; (at = text.find_first_of("$`\\", at)) != text.npos;) {
    if (text[at] == '\\') {
      at += 2;
      continue;
    }
    const SignRun run = run_at(at);
    if (text[at] == '$') dollars.push_back(run);
    if (text[at] == '`' && !never_closed.contains(run.size())) {
      at = run.end;
      while ((at = text.find('`', at)) != text.npos && run_at(at).size() != run.size()) {
        at = run_at(at).end;
      }
      if (at != text.npos) {
        at += run.size();
        continue;
      }
      never_closed.insert(run.size());
    }
    at = run.end;
  }
  return dollars;
}

bool encloses_formula(std::string_view text, SignRun opening, SignRun closing) {
  static const RE2 command(R"(\\[a-zA-Z])");
  // What is around an opening sign in "5$ or 6$", and around a closing one in "$5 or $6",
  // "$HOME/$USER", "${a} and $(b)", or "$ make" on two lines.
  static const RE2 ends_price(R"((?s)\d\$[\s.,;)].*)", RE2::Latin1);
  static const RE2 begins_anew(R"((?s).\$\d|[\s/:=(",-]\$[a-zA-Z{(\\?#@]|\n\$ )", RE2::Latin1);
  const std::string_view inside = text.substr(opening.end, closing.start - opening.end);
  if (opening.size() > 1 || inside.size() == 1 || RE2::PartialMatch(inside, command)) return true;
  return !RE2::FullMatch(text.substr(closing.start - 1, 3), begins_anew) &&
         (opening.start == 0 || !RE2::FullMatch(text.substr(opening.start - 1, 3), ends_price));
}

void put_paragraph(std::string& hidden, std::string_view text) {
  const std::vector<SignRun> runs = dollar_runs(text);
  std::size_t done = 0;
  for (auto run = runs.begin(); run != runs.end(); ++run) {
    const std::size_t start = run->start;
    hidden += text.substr(done, start - done);
    auto next = run + 1;
    // A displayed formula may hold text with formulas of its own.
    while (run->size() == 2 && next != runs.end() && next->size() == 1) ++next;
    const bool is_formula =
        next != runs.end() && next->size() == run->size() && encloses_formula(text, *run, *next);
    if (is_formula) run = next;
    done = run->end;
    const std::string_view piece = text.substr(start, done - start);
    if (is_formula && piece.find('\n') == piece.npos) {
      hidden += replace_all(piece, "|", formula_bar);
    } else {
      hidden += piece == "$" ? plain_dollar : piece;
    }
  }
  hidden += text.substr(done);
}

}  // namespace

std::string with_formula_signs_hidden(std::string_view markdown) {
  std::string hidden;
  CodeFences fences;
  std::size_t start = 0;
  for (std::size_t at = 0; at < markdown.size();) {
    const std::size_t end = std::min(markdown.find('\n', at), markdown.size() - 1) + 1;
    const std::string_view line = markdown.substr(at, end - at);
    if (fences.take(line) != CodeFences::Line::prose || trim(line).empty()) {
      put_paragraph(hidden, markdown.substr(start, at - start));
      hidden += line;
      start = end;
    }
    at = end;
  }
  put_paragraph(hidden, markdown.substr(start));
  return hidden;
}

std::string with_formula_signs_shown(std::string_view text) {
  return replace_all(replace_all(text, formula_bar, "|"), plain_dollar, "$");
}

std::vector<std::string_view> split_at_formulas(std::string_view title) {
  static const RE2 formula(R"(\$([^\s$](?:[^$]*[^\s$])?)\$(?:\D|$))");
  std::vector<std::string_view> pieces;
  for (re2::StringPiece tex; RE2::PartialMatch(title, formula, &tex);) {
    const auto start = static_cast<std::size_t>(tex.data() - title.data());
    pieces.insert(pieces.end(), {title.substr(0, start - 1), title.substr(start, tex.size())});
    title.remove_prefix(start + tex.size() + 1);
  }
  pieces.push_back(title);
  return pieces;
}

}  // namespace judge
