// The partials that show a result in any page, and the view that fills each: NAME_view() is for
// {{>NAME}}. A view is null where there is nothing to show, so include its partial in a section.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "judging/result.hpp"
#include "render/html/template.hpp"

namespace judge {

/// The partials of this file, and a page's `own`.
Partials result_partials(Partials own = {});

/// Names the verdict's colour in the style sheet, and stands for it in the heat map.
char verdict_letter(Verdict verdict);

/// An excerpt as pages show it. The views are into its text.
struct MarkedText {
  std::string_view before;
  std::string_view marked;
  std::string_view after;
  bool has_line_numbers = false;
};
MarkedText marked_text_of(const Excerpt& excerpt);

std::string data_url(std::string_view media_type, std::string_view bytes);
/// A data URL, or "" for no image.
std::string picture_address(const Picture& picture);

Json badge_view(Verdict verdict);
/// Null if `text` is blank.
Json block_view(std::string_view heading, std::string_view text);
/// With line numbers and the mark, if any.
Json excerpt_view(std::string_view heading, const Excerpt& excerpt);
/// One of a submission's files, or its start if it `continues`.
Json source_view(std::string_view name, std::string_view content, bool continues);
/// An img element, in which an SVG can neither run a script nor load anything. Null for no image.
Json picture_view(const Picture& picture);
/// The input, the two outputs side by side, and what else there is.
Json evidence_view(const Evidence& evidence);
/// A case's name, verdict, messages and evidence.
Json case_view(const CaseResult& test);

/// A line in the table of an assignment's tests.
struct TestRow {
  std::string name;
  Verdict verdict = Verdict::AC;
  std::optional<double> points;
  double max_points = 0;
  std::string remark;
};
/// Null if there are no rows.
Json tests_view(const std::vector<TestRow>& rows);
/// Null if there are no groups.
Json groups_view(const std::vector<GroupResult>& groups);
/// For the jury alone: the compiler's messages, the groups, and the place of the list that has
/// this number in the page's CaseLists.
Json result_view(const SubmissionResult& result, std::size_t case_list);

}  // namespace judge
