#pragma once

#include "render/terminal.hpp"

namespace judge {

/// The picture's text, if it fits the terminal. Of its escape codes only colours take effect.
std::string format_picture(const Picture& picture, const Terminal& terminal);

}  // namespace judge
