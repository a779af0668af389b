// The samples as files for a team, by names such as "1.in".
#pragma once

#include "setting/export/handout/handout_files.hpp"

namespace judge {

/// Inputs, answers and transcripts, as a statement shows them. An interactive problem's real files
/// are the jury's secret.
Locations sample_texts(const Problem& problem);
/// The files that a program finds beside it on a sample.
Locations sample_extras(const Problem& problem);

}  // namespace judge
