// What surrounds the body of every HTML page. A page is one file that loads nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judging/result.hpp"
#include "render/json.hpp"

namespace judge {

/// The start of a page that has no script, and may not run one either.
std::string plain_page_start(std::string_view title);

/// The start and the end of a page with a heat map. `script` must be our own. It finds `data`, with
/// its strings made printable, in the constant of that name.
std::string report_start(std::string_view title);
std::string report_end(Json data, std::string_view script);

/// The same in parts, for a server whose policy allows no style or script within a page. The script
/// finds `data` in the element that report_data() makes.
std::string report_style();
std::string report_data(Json data);
std::string report_script(std::string_view script);

/// JSON that may stand in a script element, with its strings made printable.
std::string json_for_script(Json data);

/// A row of the heat map: for each case its verdict's letter, or '-' if it has none.
std::string heat_map_row(const std::vector<std::string>& case_names,
                         const SubmissionResult& result);

}  // namespace judge
