// The legacy format and BAPCtools take no statements in Markdown.
#pragma once

#include <string>
#include <string_view>

namespace judge {

/// The body of a problem.tex, from CommonMark with tables and $ maths.
std::string tex_of_statement(std::string_view title, std::string_view markdown);

}  // namespace judge
