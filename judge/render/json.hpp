// The JSON forms that several commands share. docs/commands.md lists the fields.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "judging/result.hpp"

namespace judge {

using Json = nlohmann::ordered_json;

Json json_or_null(std::optional<double> number);
Json json_or_null(std::optional<Verdict> verdict);

Json json_of(const CaseResult& result);
/// The fields of a run.
Json json_of(const SubmissionResult& result);
/// One line. Bytes that are not UTF-8 become U+FFFD, and all but plain ASCII is escaped.
std::string json_text(const Json& value);

}  // namespace judge
