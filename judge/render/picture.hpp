#pragma once

#include "render/terminal.hpp"

namespace judge {

/// The picture's text, if it fits the terminal. Of its escape codes only colours take effect.
std::string format_picture(const Picture& picture, const Terminal& terminal);

/// An img element, in which an SVG can neither run a script nor load anything.
std::string picture_html(const Picture& picture);

}  // namespace judge
