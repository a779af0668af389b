#include "judging/assignment/runs/prompts.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_file.hpp"

namespace judge {
namespace {

/// Parts of `output`, in order: one for each wait, which may be empty.
std::vector<std::string_view> prompts_in(std::string_view output, const Outcome& run) {
  std::vector<std::string_view> prompts;
  for (std::size_t done = 0; const InputWait& wait : run.waits) {
    prompts.push_back(unfinished_line(output, done, wait));
    done = std::min<std::size_t>(wait.output_written, output.size());
  }
  return prompts;
}

}  // namespace

std::string text_between(std::string_view output, std::span<const std::string_view> prompts) {
  std::string text;
  std::size_t from = 0;
  for (const std::string_view prompt : prompts) {
    const std::size_t start = prompt.data() - output.data();
    text += output.substr(from, start - from);
    from = start + prompt.size();
  }
  text += output.substr(from);
  return text;
}

std::string whole_output_of(const Outcome& run) {
  return run.output ? run.output.read(run.output.size()) : "";
}

std::string_view unfinished_line(std::string_view output, std::size_t from, const InputWait& wait) {
  const std::string_view written = output.substr(0, wait.output_written).substr(from);
  return written.substr(written.rfind('\n') + 1);
}

Fd without_prompts(const Outcome& run) {
  if (run.waits.empty() && run.output) return snapshot_raw(run.output);
  const std::string output = whole_output_of(run);
  return Fd::sealed(text_between(output, prompts_in(output, run)));
}

std::optional<Fd> with_last_result(const Outcome& run) {
  if (run.waits.empty()) return std::nullopt;
  const std::string output = whole_output_of(run);
  std::vector<std::string_view> prompts = prompts_in(output, run);
  while (!prompts.empty() && prompts.back().empty()) prompts.pop_back();
  if (prompts.empty()) return std::nullopt;
  const std::string_view last = prompts.back();
  prompts.pop_back();
  // A question comes before input, is asked again, or is followed by its answer.
  const bool is_before_input = run.waits[prompts.size()].input_taken == 0 &&
                               (run.waits.size() == 1 || run.waits.back().input_taken > 0);
  const std::string_view rest(last.data() + last.size(), output.data() + output.size());
  if (is_before_input || std::ranges::count(prompts, last) > 0 || !trim(rest).empty())
    return std::nullopt;
  return Fd::sealed(text_between(output, prompts));
}

std::vector<Fd> readings_of(const Outcome& run, const TextRule& rule) {
  std::vector<Fd> readings;
  readings.push_back(without_prompts(run));
  if (run.waits.empty() || readings.front().size() == run.output.size()) return readings;
  if (auto longer = with_last_result(run)) readings.push_back(std::move(*longer));
  // A phrase could be found in a prompt, as "even" is in "Odd or even? ".
  if (rule.whole) readings.push_back(snapshot_raw(run.output));
  return readings;
}

// Dropping prompts adds nothing, so the last word that is expected must be there already.
bool may_pass_without_prompts(std::span<const TextRule> rules, const Outcome& run,
                              const CompareOptions& options) {
  if (run.output_size > most_retried_output) return false;
  const std::string output = lowercase(whole_output_of(run));
  return std::ranges::any_of(rules, [&](const TextRule& rule) {
    if (!rule.whole || options.numbers_only || options.absolute_tolerance) return true;
    if (Fd::open(*rule.whole).size() > most_retried_output) return false;
    const std::vector<std::string> words = split_words(lowercase(read_text(*rule.whole)));
    return words.empty() || output.find(words.back()) != std::string::npos;
  });
}

std::string unread_input(const Outcome& run, const fs::path& input) {
  const Fd typed = snapshot_text(input);
  std::string rest = typed.read(typed.size(), run.waits.empty() ? 0 : run.waits.back().input_taken);
  if (!run.waits.empty()) rest.erase(0, rest.find('\n'));
  return rest;
}

bool has_only_prompts(const Outcome& run) {
  if (run.waits.empty()) return false;
  const std::string output = whole_output_of(run);
  return !trim(output).empty() && trim(text_between(output, prompts_in(output, run))).empty();
}

std::string whole_dialogue_of(const Outcome& run, const fs::path& input) {
  const std::string output = whole_output_of(run);
  const Fd copy = snapshot_text(input);
  const std::string typed = copy.read(copy.size());
  std::string dialogue;
  std::size_t done = 0;
  for (const InputWait& wait : run.waits) {
    const std::string_view written =
        std::string_view(output).substr(0, wait.output_written).substr(done);
    done += written.size();
    dialogue += written;
    const std::string_view rest = std::string_view(typed).substr(wait.input_taken);
    if (!rest.empty()) dialogue.append(rest.substr(0, rest.find('\n'))) += '\n';
  }
  return dialogue + output.substr(done);
}

std::string dialogue_of(const Outcome& run, const fs::path& input) {
  return run.waits.empty() ? "" : both_ends(whole_dialogue_of(run, input), kib(3).count);
}

}  // namespace judge
