#pragma once

#include <string>

#include "render/terminal.hpp"

namespace judge {

/// The input, then expected beside actual with the first difference marked, cut to a screenful.
std::string format_evidence(const Evidence& evidence, const Terminal& terminal,
                            bool has_answer = true);

/// All of that but the input.
std::string format_outputs(const Evidence& evidence, const Terminal& terminal,
                           bool has_answer = true);

/// The same for an assignment's test, with only the parts that have something to show.
std::string format_test_evidence(const Evidence& evidence, const Terminal& terminal);

/// A heading and the last `most_lines` of any bytes beneath it; nothing if there are none.
std::string format_tail(std::string_view heading, std::string_view bytes, std::size_t most_lines,
                        const Terminal& terminal);

}  // namespace judge
