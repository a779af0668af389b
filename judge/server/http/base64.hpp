#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge::http {

/// White space is skipped. Nothing if the rest is not base64.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace judge::http
