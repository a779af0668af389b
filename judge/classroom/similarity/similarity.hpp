// Students whose code is alike, for the teacher to look at. docs/copying.md describes it.
//
// It depends on the students' ids and files alone, and nothing but the teacher's report, summary
// and results.json depends on it.
#pragma once

#include <string>
#include <vector>

#include "classroom/grade.hpp"
#include "render/json.hpp"

namespace judge {

/// Most alike first. A problem whose files cannot be read has none, and a warning.
std::vector<SimilarPair> find_similar_pairs(Engine& engine, const Classroom& classroom);

Json similar_pairs_json(const Classroom& classroom);
/// A line for the summary; empty if there are none.
std::string similar_pairs_line(const Classroom& classroom);
/// A section for the report; empty if there are none. Its script must follow the report's.
std::string similar_pairs_html(const Classroom& classroom);
std::string_view similar_pairs_style();
std::string_view similar_pairs_script();

}  // namespace judge
