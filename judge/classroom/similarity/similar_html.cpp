#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/similarity/code_files.hpp"
#include "classroom/similarity/similarity.hpp"
#include "classroom/similarity/stretches.hpp"
#include "render/html/template.hpp"

namespace judge {
namespace {

constexpr std::string_view similar_list_template =
#include "classroom/similarity/embedded/similar_list.html.inc"
    ;
constexpr std::string_view similar_pair_template =
#include "classroom/similarity/embedded/similar_pair.html.inc"
    ;
constexpr std::string_view similar_style =
#include "classroom/similarity/embedded/similar.css.inc"
    ;
constexpr std::string_view similar_script =
#include "classroom/similarity/embedded/similar.js.inc"
    ;

constexpr std::size_t most_pairs_shown = 100;
/// No pair is begun once the pairs before it take this much of the page.
constexpr Bytes room_for_pairs = mib(4);
constexpr Bytes room_for_a_side = kib(48);
/// What a file or a block of lines costs of that, besides its text.
constexpr std::size_t markup_cost = 64;
constexpr std::size_t longest_line_shown = 2000;
constexpr std::size_t lines_of_context = 3;
constexpr std::size_t stretch_colours = 4;

/// Lines in a row that are in the same stretch, or in none.
struct LineBlock {
  std::size_t first_line = 0;
  std::size_t stretch = 0;
  bool is_left_out = false;
  std::vector<std::string> lines;
};

// One student's files. If they do not fit, only what is near a shared stretch is shown.
class SideView {
 public:
  SideView(std::span<const CodeFile> files, const LineStretches& stretches) {
    std::size_t size = 0;
    for (const CodeFile& file : files) {
      size += file.text.size() + std::ranges::count(file.text, '\n') + 8 * markup_cost;
    }
    shows_all_ = size < room_for_a_side.count * 2 / 3;
    for (std::size_t i = 0; i < files.size() && !is_full(); ++i) {
      if (shows_all_ || !stretches[i].empty()) add(files[i], stretches[i]);
    }
    is_partial_ = is_full() || files_.size() < files.size();
  }

  Json of(const std::string& student) const {
    return {{"student", student}, {"files", files_}, {"is_partial", is_partial_}};
  }

 private:
  bool is_full() const { return used_ >= room_for_a_side.count; }

  std::vector<LineBlock> blocks_of(std::string_view text, std::span<const std::size_t> stretches) {
    const auto stretch_at = [&](std::size_t line) {
      return line < stretches.size() ? stretches[line] : 0;
    };
    if (text.ends_with('\n')) text.remove_suffix(1);
    std::vector<LineBlock> blocks;
    std::size_t number = 0;
    for (std::string_view line : split(text, '\n')) {
      if (is_full()) break;
      const std::size_t stretch = stretch_at(++number);
      bool is_shown = shows_all_;
      for (std::size_t apart = 0; apart <= lines_of_context; ++apart) {
        is_shown = is_shown || stretch_at(number - apart) > 0 || stretch_at(number + apart) > 0;
      }
      if (blocks.empty() || blocks.back().stretch != stretch ||
          blocks.back().is_left_out == is_shown) {
        blocks.push_back({number, stretch, !is_shown});
        used_ += markup_cost;
      }
      if (!is_shown) continue;
      if (line.ends_with('\r')) line.remove_suffix(1);
      used_ += blocks.back().lines.emplace_back(shorten(line, longest_line_shown)).size() + 1;
    }
    return blocks;
  }

  void add(const CodeFile& file, std::span<const std::size_t> stretches) {
    used_ += markup_cost + file.name.size();
    Json blocks = Json::array();
    for (const LineBlock& block : blocks_of(file.text, stretches)) {
      blocks.push_back({{"first_line", block.first_line},
                        {"stretch", block.stretch > 0 ? Json(block.stretch) : Json()},
                        {"colour", block.stretch % stretch_colours},
                        {"is_left_out", block.is_left_out},
                        {"text", join(block.lines, "\n")}});
    }
    files_.push_back({{"name", file.name}, {"blocks", std::move(blocks)}});
  }

  Json files_ = Json::array();
  std::size_t used_ = 0;
  bool shows_all_ = true;
  bool is_partial_ = false;
};

std::string pair_label_of(const Student& student) {
  return label_of(student.full_name.value_or(student.name), student.id);
}

Json pair_row_view(const Classroom& classroom, const SimilarPair& pair) {
  const Student& a = classroom.students[pair.a];
  const Student& b = classroom.students[pair.b];
  return {{"key", classroom.qualified_name(pair.problem, a.file_name + "/" + b.file_name)},
          {"a", pair_label_of(a)},
          {"b", pair_label_of(b)},
          {"problem", classroom.problems.size() > 1 ? classroom.problems[pair.problem].name : ""},
          {"likeness", pair.score == 1 ? "Identical"
                                       : fmt::format("{}% alike", std::lround(pair.score * 100))}};
}

std::string pair_html(const Classroom& classroom, std::size_t place, const LanguageTable& languages,
                      const FingerprintSet& starter) {
  static const HtmlTemplate page(similar_pair_template);
  const SimilarPair& pair = classroom.similar[place];
  const Student& a = classroom.students[pair.a];
  const Student& b = classroom.students[pair.b];
  const std::vector<CodeFile> of_a = code_files_of(a.work[pair.problem], languages);
  const std::vector<CodeFile> of_b = code_files_of(b.work[pair.problem], languages);
  const SharedStretches shared = shared_stretches(of_a, of_b, starter);
  Json view = pair_row_view(classroom, pair);
  view["place"] = place;
  view["sides"] = Json::array({SideView(of_a, shared.a).of(pair_label_of(a)),
                               SideView(of_b, shared.b).of(pair_label_of(b))});
  return page.render(view);
}

}  // namespace

std::string similar_pairs_html(const Classroom& classroom) {
  if (classroom.similar.empty()) return "";
  static const HtmlTemplate list(similar_list_template);
  const LanguageTable languages(LanguageTable::user_file());
  std::map<std::size_t, FingerprintSet> starters;
  std::string pairs;
  Json rows = Json::array();
  for (const SimilarPair& pair : classroom.similar) {
    if (rows.size() == most_pairs_shown || pairs.size() >= room_for_pairs.count) break;
    if (!starters.contains(pair.problem))
      starters[pair.problem] = starter_fingerprints_of(classroom.problems[pair.problem], languages);
    pairs += pair_html(classroom, rows.size(), languages, starters[pair.problem]);
    rows.push_back(pair_row_view(classroom, pair));
  }
  const Json view{{"count", count_of(classroom.similar.size(), "pair")},
                  {"shown", rows.size() < classroom.similar.size() ? Json(rows.size()) : Json()},
                  {"is_served", classroom.is_served},
                  {"rows", rows}};
  return list.render(view) + pairs;
}

std::string_view similar_pairs_style() { return similar_style; }

std::string_view similar_pairs_script() { return similar_script; }

}  // namespace judge
