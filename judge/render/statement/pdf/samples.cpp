#include "render/statement/pdf/samples.hpp"

#include <algorithm>
#include <vector>

#include "render/statement/pdf/tex_text.hpp"

namespace judge {
namespace {

// These follow from the widths in statement.cls.
constexpr std::size_t columns_of_pair = 80;
constexpr std::size_t columns_of_page = 84;
constexpr std::size_t columns_of_turn = 48;
// Leaves room for a cell's label.
constexpr std::size_t narrowest_cell = 26;
constexpr std::size_t rows_kept_whole = 16;

// `shape` is the argument of the class's JudgeFrame.
std::string frame(std::string_view shape, std::vector<std::string> left,
                  std::vector<std::string> right = {}) {
  constexpr std::size_t rows_kept_at_an_end = 3;
  const std::size_t rows = std::max(left.size(), right.size());
  left.resize(rows);
  right.resize(rows);
  std::string tex = fmt::format("\\begin{{JudgeFrame}}{{{}}}\n", shape);
  for (std::size_t row = 0; row < rows; ++row) {
    if (rows > rows_kept_whole && std::min(row, rows - row) >= rows_kept_at_an_end) {
      tex += "\\JudgeMayBreak";
    }
    tex += fmt::format("\\JudgeRow{{{}}}{{{}}}\n", left[row], right[row]);
  }
  return tex + "\\end{JudgeFrame}\n";
}

std::string labels(std::size_t columns, std::string_view left, std::string_view right = "") {
  return fmt::format("\\JudgeLabels{{{}}}{{{}}}{{{}}}\n", columns, left, right);
}

std::string numbered(std::string_view word, std::size_t number) {
  return fmt::format("{} {}", tex_of_text(word), number);
}

std::string tex_of_interaction(const Statement::Sample& sample, std::size_t number,
                               const StatementWords& words) {
  std::string tex =
      fmt::format("\\JudgeTurnLabels{{{}}}{{{}}}{{{}}}\n", tex_of_text(words.read),
                  numbered(words.sample_interaction, number), tex_of_text(words.write));
  std::size_t lines = 0;
  for (const auto& turn : sample.interaction) lines += std::ranges::count(turn.text, '\n');
  const char* gap = lines > rows_kept_whole ? "\\JudgeMayBreak\\JudgeGap\n" : "\\JudgeGap\n";
  int pass = 0;
  for (const Statement::Sample::Turn& turn : sample.interaction) {
    if (&turn != &sample.interaction.front()) tex += gap;
    if (turn.pass != pass) {
      pass = turn.pass;
      tex += fmt::format("\\JudgeTurnLabels{{}}{{{}}}{{}}\n", numbered(words.pass, pass));
    }
    tex += frame(turn.is_read ? "l" : "r", Listing(turn.text).rows(columns_of_turn));
  }
  return tex;
}

std::string tex_of_files(const Statement::Sample& sample, std::size_t number,
                         const StatementWords& words) {
  const Listing input(sample.input.value_or(""));
  const Listing answer(sample.answer.value_or(""));
  const std::string input_label = numbered(words.sample_input, number);
  const std::string answer_label = numbered(words.sample_output, number);
  const std::size_t left = std::max(input.width(), narrowest_cell);
  const std::size_t right = std::max(answer.width(), narrowest_cell);
  if (sample.input && sample.answer && left + right <= columns_of_pair) {
    const std::size_t columns = std::clamp(columns_of_pair / 2, left, columns_of_pair - right);
    return labels(columns, input_label, answer_label) +
           frame(std::to_string(columns), input.rows(left), answer.rows(right));
  }
  const auto alone = [](std::string_view label, const Listing& listing) {
    return labels(columns_of_pair, label) + frame("w", listing.rows(columns_of_page));
  };
  return (sample.input ? alone(input_label, input) : "") +
         (sample.input && sample.answer ? "\\JudgeMayBreak\\JudgeGap\n" : "") +
         (sample.answer ? alone(answer_label, answer) : "");
}

}  // namespace

std::string tex_of_sample(const Statement::Sample& sample, std::size_t number,
                          const StatementWords& words) {
  const auto write = sample.interaction.empty() ? tex_of_files : tex_of_interaction;
  return "\\begin{JudgeSample}\n" + write(sample, number, words) + "\\end{JudgeSample}\n";
}

std::string tex_of_listing(std::string_view code) {
  std::string tex = "\\begin{JudgeCode}\n";
  for (const std::string& row : Listing(code).rows(columns_of_pair)) {
    tex += "\\mbox{" + row + "}\\par\n";
  }
  return tex + "\\end{JudgeCode}\n\n";
}

std::string_view table_environment(std::size_t rows, bool is_long) {
  return is_long || rows > rows_kept_whole ? "JudgeLongTable" : "JudgeTable";
}

std::string tex_of_subtasks(const Statement& statement) {
  if (statement.subtasks.empty()) return "";
  const StatementWords& words = statement.words;
  std::string body = fmt::format("\\textbf{{{}}} & \\textbf{{{}}} \\\\ \\hline\n",
                                 tex_of_text(words.subtask), tex_of_text(words.points));
  for (const Statement::Subtask& subtask : statement.subtasks) {
    body += fmt::format("{{}}{} & {:g} \\\\\n", tex_of_prose(subtask.name), subtask.points);
  }
  return fmt::format("\\section*{{{0}}}\n\\begin{{{1}}}{{lr}}\n{2}\\end{{{1}}}\n",
                     tex_of_text(words.subtasks), table_environment(statement.subtasks.size()),
                     body);
}

}  // namespace judge
