#include "judging/assignment/runs/further_prompts.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/assignment/runs/prompt_wording.hpp"
#include "judging/assignment/runs/prompts.hpp"
#include "judging/assignment/runs/started_run.hpp"
#include "toolchain/warm_start.hpp"

namespace judge {
namespace {

bool is_small_dialogue(const PassRunner& runner, const Outcome& run) {
  return !run.waits.empty() && run.output_size <= kib(64) &&
         Fd::open(runner.test.input).size() <= kib(4);
}

enum class Splits { every_line, lines_of_numbers };

std::string one_word_to_a_line(std::string_view input, Splits splits) {
  const auto is_number = [](const std::string& word) { return parse_number(word).has_value(); };
  std::vector<std::string> lines;
  for (const std::string_view line : split(input, '\n')) {
    const std::vector<std::string> words = split_words(line);
    const bool is_split =
        words.size() > 1 && (splits == Splits::every_line || std::ranges::all_of(words, is_number));
    lines.push_back(is_split ? join(words, "\n") : std::string(line));
  }
  return join(lines, "\n");
}

Outcome run_again(const PassRunner& runner, const Outcome& usual, std::string_view typed) {
  const Fd input = Fd::sealed(typed);
  TestCase test = runner.test;
  test.input = input.path();
  // A program that wants several words on a line may now ask without end. One that started warm
  // needs time for a fresh start.
  RunRules rules = runner.rules;
  rules.time = std::min(rules.time, 2 * usual.cpu + Seconds(usual.is_warm ? 1 : 0.1));
  RunExtras extras = runner.extras;
  // A warm start is tied to its output limit, and only a JVM's is worth more than a low one.
  if (!usual.is_warm || runner.program.warm->forks()) {
    rules.output = usual.output_size + usual.errors_size + kib(4);
    extras.starts_fresh = true;
  }
  const CaseOptions quiet = unobserved(runner.options);
  const PassRunner again{runner.case_judge, runner.program,   test, rules, quiet,
                         runner.feedback,   std::move(extras)};
  return again.run().run;
}

/// One run's output, and where in it the program asked for input.
class Dialogue {
 public:
  Dialogue(const PassRunner& runner, const Outcome& run)
      : runner_(runner),
        run_(run),
        input_(read_text(runner.test.input)),
        output_(whole_output_of(run)),
        waits_(run.waits) {}

  bool begins_with_prompt() const {
    const std::string_view unfinished = unfinished_line(output_, 0, waits_.front());
    return !trim(unfinished).empty() || SurePrompts(input_).includes(line_before(unfinished, 0));
  }

  /// Finds where it waits when given one word to a line, provided that it prints just the same.
  void type_word_by_word() {
    std::string tried = input_;
    for (const Splits splits : {Splits::every_line, Splits::lines_of_numbers}) {
      const std::string typed = one_word_to_a_line(input_, splits);
      if (typed == input_ || std::exchange(tried, typed) == typed) continue;
      const Outcome apart = run_again(runner_, run_, typed);
      if (apart.stop != Stop::none || whole_output_of(apart) != output_) continue;
      waits_.insert(waits_.end(), apart.waits.begin(), apart.waits.end());
    }
    std::ranges::sort(waits_, {}, &InputWait::output_written);
  }

  struct Reading {
    std::string rest;
    std::string doubtful;
  };

  enum class Drops { sure_prompts, likely_prompts };

  Reading read(Drops drops) const {
    SurePrompts sure(input_);
    Reading reading;
    std::vector<std::string_view> prompts;
    const auto drop = [&](std::string_view text) {
      prompts.push_back(text);
      sure.add(text);
    };
    const auto drop_if_prompt = [&](std::string_view text) {
      if (sure.includes(text) || (drops == Drops::likely_prompts && may_be_prompt(text))) {
        drop(text);
      } else if (reading.doubtful.empty() && may_be_prompt(text)) {
        reading.doubtful = trim(text);
      }
    };
    std::size_t done = 0;
    for (const InputWait& wait : waits_) {
      const std::string_view unfinished = unfinished_line(output_, done, wait);
      if (const auto line = line_before(unfinished, done); !line.empty()) drop_if_prompt(line);
      if (is_usual(wait)) {
        drop(unfinished);
      } else {
        drop_if_prompt(unfinished);
      }
      done = offset_of(unfinished) + unfinished.size();
    }
    reading.rest = text_between(output_, prompts);
    return reading;
  }

 private:
  std::size_t offset_of(std::string_view part) const { return part.data() - output_.data(); }

  bool is_usual(const InputWait& wait) const {
    return std::ranges::binary_search(run_.waits, wait.output_written, {},
                                      &InputWait::output_written);
  }

  // With its newline. Empty if the unfinished line has words of its own, and not just a "> ".
  std::string_view line_before(std::string_view unfinished, std::size_t from) const {
    const std::string_view lines =
        std::string_view(output_).substr(0, offset_of(unfinished)).substr(from);
    if (trim(lines).empty() || unfinished.find_first_not_of(" \t>:?-") != std::string_view::npos)
      return {};
    return lines.substr(lines.rfind('\n', lines.find_last_not_of(" \t\r\n")) + 1);
  }

  const PassRunner& runner_;
  const Outcome& run_;
  std::string input_;
  std::string output_;
  std::vector<InputWait> waits_;
};

}  // namespace

ModelsPrompts models_further_prompts(const PassRunner& runner, const Outcome& run) {
  if (!is_small_dialogue(runner, run)) return {};
  Dialogue dialogue(runner, run);
  // In a program that does not begin by asking, such text is a label.
  if (!dialogue.begins_with_prompt()) return {};
  dialogue.type_word_by_word();
  const auto [rest, doubtful] = dialogue.read(Dialogue::Drops::sure_prompts);
  ModelsPrompts found{.doubtful = doubtful};
  if (rest.size() < without_prompts(run).size().count) found.rest = rest;
  return found;
}

bool FurtherReadings::keep(std::span<const TextRule> rules, const CompareOptions& options) {
  // What must not be printed could be dropped, as in "Invalid, try again: ".
  const auto forbids_text = [](const TextRule& rule) { return !rule.lacks.empty(); };
  if (!is_small_dialogue(runner_, run_) || std::ranges::any_of(rules, forbids_text) ||
      !may_pass_without_prompts(rules, run_, options)) {
    return false;
  }
  if (readings_.empty()) {
    Dialogue dialogue(runner_, run_);
    dialogue.type_word_by_word();
    for (const auto drops : {Dialogue::Drops::sure_prompts, Dialogue::Drops::likely_prompts})
      readings_.push_back(Fd::sealed(dialogue.read(drops).rest));
  }
  return !check_readings(rules, readings_, options);
}

}  // namespace judge
