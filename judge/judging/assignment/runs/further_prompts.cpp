#include "judging/assignment/runs/further_prompts.hpp"

#include <algorithm>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/assignment/runs/prompt_wording.hpp"
#include "judging/assignment/runs/prompts.hpp"
#include "judging/assignment/runs/started_run.hpp"
#include "toolchain/warm_start.hpp"

namespace judge {
namespace {

constexpr const char* rest_file = "rest";
constexpr const char* unread_file = "unread";
constexpr const char* doubtful_file = "doubtful";

bool is_small_dialogue(const PassRunner& runner, const Outcome& run) {
  return !run.waits.empty() && run.output_size <= most_retried_output &&
         Fd::open(runner.test.input).size() <= most_retried_input;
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

Outcome run_again(const PassRunner& runner, const Outcome& usual, const Fd& input) {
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

// Its own waits, and those with one word to a line if it then prints just the same.
WordByWord type_word_by_word(const PassRunner& runner, const Outcome& run) {
  const std::string input = read_text(runner.test.input);
  WordByWord found;
  const auto add = [&](const Outcome& one, const fs::path& typed) {
    found.waits.insert(found.waits.end(), one.waits.begin(), one.waits.end());
    found.unread_words = std::max(found.unread_words, split_words(unread_input(one, typed)).size());
  };
  add(run, runner.test.input);
  std::string tried = input;
  for (const Splits splits : {Splits::every_line, Splits::lines_of_numbers}) {
    const std::string typed = one_word_to_a_line(input, splits);
    if (typed == input || std::exchange(tried, typed) == typed) continue;
    const Fd file = Fd::sealed(typed);
    const Outcome apart = run_again(runner, run, file);
    if (apart.stop == Stop::none && whole_output_of(apart) == whole_output_of(run))
      add(apart, file.path());
  }
  std::ranges::sort(found.waits, {}, &InputWait::output_written);
  return found;
}

/// A part of the output that comes just before a wait.
struct Asking {
  std::string_view text;
  /// without_prompts() drops it, whatever its words.
  bool is_plain_prompt = false;
  bool is_before_any_input = false;
  /// It is a whole line, and something else asks at the same wait: a "> ", or the line above.
  bool shares_wait = false;

  bool is_opening_prompt() const {
    return is_before_any_input && (is_plain_prompt || may_be_prompt(text));
  }
};

// The last that is not blank, to the end of `lines`. Empty if there is none.
std::string_view last_line_of(std::string_view lines) {
  if (trim(lines).empty()) return {};
  return lines.substr(lines.rfind('\n', lines.find_last_not_of(" \t\r\n")) + 1);
}

std::vector<Asking> askings_in(std::string_view output, const Outcome& run,
                               std::span<const InputWait> waits) {
  std::vector<Asking> askings;
  for (std::size_t done = 0; const InputWait& wait : waits) {
    const std::string_view unfinished = unfinished_line(output, done, wait);
    const std::size_t start = unfinished.data() - output.data();
    const std::string_view lines = output.substr(done, start - done);
    const bool is_first = wait.output_written == run.waits.front().output_written;
    // The last whole line asks if no more than a "> " follows it, or if it opens with a request.
    const std::string_view line = last_line_of(lines);
    const bool has_no_words = unfinished.find_first_not_of(" \t>:?-") == std::string_view::npos;
    if (!line.empty() && (has_no_words || (is_first && is_request(line)))) {
      const std::string_view above = last_line_of(lines.substr(0, lines.size() - line.size()));
      askings.push_back({line, false, is_first, !trim(unfinished).empty() || may_be_prompt(above)});
    }
    const bool is_usual =
        std::ranges::binary_search(run.waits, wait.output_written, {}, &InputWait::output_written);
    if (!unfinished.empty()) askings.push_back({unfinished, is_usual, is_first});
    done = start + unfinished.size();
  }
  return askings;
}

// Without all that may be a prompt, except for what is part of `kept`.
Fd students_reading(std::string_view output, std::span<const Asking> askings, std::string_view kept,
                    const CompareOptions& options) {
  const auto folded = [&](std::string_view text) {
    return options.case_sensitive ? std::string(text) : lowercase(text);
  };
  const std::string compared = folded(kept);
  const auto first = std::ranges::find_if(askings, &Asking::is_opening_prompt);
  const Asking opening = first == askings.end() ? Asking() : *first;
  const auto is_prompt = [&](const Asking& asking) {
    if (!may_be_prompt(asking.text) || looks_like_complaint(asking.text, opening.text))
      return false;
    // A line beside a prompt is more often a message, such as one that a missing `break` prints.
    return !asking.shares_wait || opening.shares_wait || trim(asking.text).ends_with('?') ||
           asks_alike(asking.text, opening.text, {});
  };
  std::vector<std::string_view> prompts;
  for (const Asking& asking : askings) {
    if (asking.is_plain_prompt ||
        (is_prompt(asking) && compared.find(folded(trim(asking.text))) == std::string::npos))
      prompts.push_back(asking.text);
  }
  return Fd::sealed(text_between(output, prompts));
}

}  // namespace

void record_further_prompts(const PassRunner& runner, const Outcome& run, bool counts_more,
                            const fs::path& folder) {
  // In a program that begins by reading, such text is a label.
  if (!is_small_dialogue(runner, run) || run.waits.front().output_written == 0) return;
  const std::vector<std::string> typed = plain_words_of(read_text(runner.test.input));
  const std::string output = whole_output_of(run);
  std::vector<std::string_view> prompts;
  // The opening prompts and the latest like them, from which a number may count up.
  std::vector<std::string_view> openings;
  std::string_view latest;
  std::string_view doubtful;
  const WordByWord apart = type_word_by_word(runner, run);
  for (const Asking& asking : askings_in(output, run, apart.waits)) {
    const auto is_like = [&](std::string_view earlier) {
      return !earlier.empty() && asks_alike(asking.text, earlier, typed);
    };
    const bool is_sure = asking.is_before_any_input
                             ? asking.is_opening_prompt()
                             : is_like(latest) || std::ranges::any_of(openings, is_like);
    if (is_sure && asking.is_before_any_input) openings.push_back(asking.text);
    if (is_sure) latest = asking.text;
    if (is_sure || asking.is_plain_prompt) {
      prompts.push_back(asking.text);
    } else if (doubtful.empty() && looks_like_prompt(asking.text, latest)) {
      doubtful = trim(asking.text);
    }
  }
  const std::string rest = text_between(output, prompts);
  if (rest.size() < without_prompts(run).size().count && (counts_more || !trim(rest).empty())) {
    write_file(folder / rest_file, rest);
    write_file(folder / unread_file, std::to_string(apart.unread_words));
  }
  if (!doubtful.empty()) write_file(folder / doubtful_file, doubtful);
}

std::string compared_prompt_of(const TestCase& test) {
  const auto* run = test.as<RunTest>();
  const auto* call = test.as<CallTest>();
  const bool ignores_prompts = (run && run->ignores_prompts) || (call && call->ignores_prompts);
  if (!ignores_prompts || !test.model_record || !fs::exists(*test.model_record / doubtful_file) ||
      CompareOptions::parse(test.output_validator_arguments).numbers_only) {
    return "";
  }
  return read_text(*test.model_record / doubtful_file);
}

bool FurtherReadings::keep(std::vector<TextRule> rules, const CompareOptions& options) {
  // What must not be printed could be dropped, as in "Invalid, try again: ".
  const auto forbids_text = [](const TextRule& rule) { return !rule.lacks.empty(); };
  if (!is_small_dialogue(runner_, run_) || std::ranges::any_of(rules, forbids_text)) return false;
  const std::optional<fs::path>& record = runner_.test.model_record;
  const bool has_rest = record && fs::exists(*record / rest_file);
  if (has_rest) rules.push_back({.whole = *record / rest_file});
  if (!may_pass_without_prompts(rules, run_, options)) return false;

  if (!word_by_word_) word_by_word_ = type_word_by_word(runner_, run_);
  // The rest does not show that the model asked again, so the student must have read as far.
  if (has_rest && std::cmp_greater(word_by_word_->unread_words,
                                   parse_integer(read_text(*record / unread_file)).value_or(0)))
    rules.pop_back();
  const std::string output = whole_output_of(run_);
  const std::vector<Asking> askings = askings_in(output, run_, word_by_word_->waits);
  const Fd shortest = students_reading(output, askings, "", options);
  return std::ranges::any_of(rules, [&](const TextRule& rule) {
    if (!check_text(rule, shortest, options)) return true;
    if (!rule.whole) return false;
    std::vector<Fd> readings = readings_of(run_, rule);
    const std::string kept = Fd::open(*rule.whole).read(most_retried_output);
    readings.push_back(students_reading(output, askings, kept, options));
    return !check_readings({&rule, 1}, readings, options);
  });
}

}  // namespace judge
