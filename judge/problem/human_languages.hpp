// The languages in which statements are written.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge {

/// "en" for "english", as Polygon and task-maker call it. A code such as "pt-BR" stays as it is.
/// Nothing if the word is neither.
std::optional<std::string> human_language_code(std::string_view word);

}  // namespace judge
