// The parts that all HTML pages share. A page is one file that loads nothing. Every function here
// takes raw text and returns markup.
#pragma once

#include <string>
#include <string_view>

#include "judging/result.hpp"
#include "render/json.hpp"

namespace judge {

/// Safe between tags and within a quoted attribute.
std::string escape_html(std::string_view bytes);

/// A page with no script, which may not run one either.
std::string plain_page(std::string_view title, std::string_view body_markup);

/// A page with a heat map, in two halves. `script` finds `data` in the constant of that name.
std::string report_start(std::string_view title);
std::string report_end(const Json& data, std::string_view script);

/// A row of the heat map: for each case its verdict's first letter, or '-' if it has none.
std::string heat_letters(const std::vector<std::string>& case_names,
                         const SubmissionResult& result);

std::string badge_html(Verdict verdict);
/// Nothing if `text` is empty.
std::string block_html(std::string_view heading, std::string_view text);
/// With line numbers and the mark, if any.
std::string excerpt_html(std::string_view heading, const Excerpt& excerpt);
/// The input, the two outputs side by side, and what else there is.
std::string evidence_html(const Evidence& evidence);
/// For the jury alone: the compiler's messages, the first failure in full, and the next few.
std::string result_html(const SubmissionResult& result);
/// Nothing if there are no groups.
std::string groups_html(const std::vector<GroupResult>& groups);

}  // namespace judge
