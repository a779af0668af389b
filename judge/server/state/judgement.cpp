#include "server/state/judgement.hpp"

#include "server/state/record.hpp"

namespace judge::server {

template <>
inline constexpr std::array field_names<Excerpt>{"text", "first_line", "mark", "mark_length",
                                                 "continues"};
template <>
inline constexpr std::array field_names<Picture>{"image", "media_type", "file", "text"};
template <>
inline constexpr std::array field_names<NamedExcerpt>{"name", "content"};
template <>
inline constexpr std::array field_names<Evidence>{"input",      "expected", "actual",     "errors",
                                                  "transcript", "picture",  "invocation", "files",
                                                  "compared",   "dialogue", "report"};
template <>
inline constexpr std::array field_names<CaseResult>{"name",
                                                    "verdict",
                                                    "cpu",
                                                    "wall",
                                                    "peak_memory",
                                                    "message",
                                                    "team_message",
                                                    "score",
                                                    "score_multiplier",
                                                    "evidence",
                                                    "points",
                                                    "max_points",
                                                    "would_pass_with",
                                                    "remembered",
                                                    "was_warm"};
template <>
inline constexpr std::array field_names<GroupResult>{"name", "verdict", "score", "max_score"};
template <>
inline constexpr std::array field_names<SubmissionResult>{
    "verdict", "score", "max_score", "message", "language", "diagnostics", "cases", "groups"};
template <>
inline constexpr std::array field_names<TestSummary>{"name",      "verdict", "points", "max_points",
                                                     "is_hidden", "limit",   "advice", "hint"};
template <>
inline constexpr std::array field_names<Feedback>{"diagnostics", "tests",  "released",    "hidden",
                                                  "hints",       "groups", "group_rules", "advice"};
template <>
inline constexpr std::array field_names<Explanation>{"file",  "line",    "code",
                                                     "cause", "callers", "test"};
template <>
inline constexpr std::array field_names<NamedFile>{"name", "content"};
template <>
inline constexpr std::array field_names<Judgement>{
    "notes",       "status",  "why_not_judged", "language",       "test_points", "test_maximum",
    "files",       "was_run", "feedback",       "problem_digest", "judge_error", "result",
    "explanation", "advice",  "own_output",     "subtasks"};
template <>
inline constexpr std::array field_names<Adjustment>{"hand_points",    "marked_submission",
                                                    "override_mark",  "extension_days",
                                                    "extra_attempts", "comment"};

std::string record_of(const Judgement& judgement) { return cbor_of(judgement); }
std::string record_of(const Adjustment& adjustment) { return cbor_of(adjustment); }
Judgement judgement_in(std::string_view record) { return value_in<Judgement>(record); }
Adjustment adjustment_in(std::string_view record) { return value_in<Adjustment>(record); }

std::optional<Status> status_named(std::string_view name) {
  for (int number = 0; number <= static_cast<int>(Status::overridden); ++number) {
    if (to_string(static_cast<Status>(number)) == name) return static_cast<Status>(number);
  }
  return std::nullopt;
}

}  // namespace judge::server
