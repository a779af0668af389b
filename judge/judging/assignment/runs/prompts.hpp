// What `prompts: ignore` makes of a run with RunExtras::types_input. A prompt is the text left on
// an unfinished line when the program waits for input. Any other run has no waits, and so none.
#pragma once

#include "judging/assignment/runs/text_rule.hpp"
#include "sandbox/run.hpp"

namespace judge {

/// Beyond these sizes, a program is not run again to see whether prompts are why it fails.
inline constexpr Bytes most_retried_input = kib(4);
inline constexpr Bytes most_retried_output = kib(64);

std::string whole_output_of(const Outcome& run);

/// The part of that `output`, from an offset on, that was on an unfinished line at the wait.
std::string_view unfinished_line(std::string_view output, std::size_t from, const InputWait& wait);

/// `output` without `prompts`, which are parts of it, in order.
std::string text_between(std::string_view output, std::span<const std::string_view> prompts);

/// The output, as a sealed in-memory file.
Fd without_prompts(const Outcome& run);

/// The same, but with what the last wait left unfinished, if that may well be a result: as when a
/// program prints its answer with no newline, and then waits for a key.
std::optional<Fd> with_last_result(const Outcome& run);

/// The forms of the output, any one of which may keep the rule. The first is without_prompts().
std::vector<Fd> readings_of(const Outcome& run, const TextRule& rule);

/// False if no form of the output could keep any of the rules, or if it is too long.
bool may_pass_without_prompts(std::span<const TextRule> rules, const Outcome& run,
                              const CompareOptions& options);

/// The lines of the text file `input` that it did not ask for.
std::string unread_input(const Outcome& run, const fs::path& input);

/// Whether it printed something, but nothing besides prompts.
bool has_only_prompts(const Outcome& run);

/// The output with each line of the text file `input` where it was typed.
std::string whole_dialogue_of(const Outcome& run, const fs::path& input);
/// Both its ends, as Evidence::dialogue. Empty if the program never waited.
std::string dialogue_of(const Outcome& run, const fs::path& input);

}  // namespace judge
