#pragma once

#include <re2/re2.h>

#include <string>

namespace judge::test {

/// Blanks how far beyond a limit a run got, which no two runs agree on.
inline std::string without_measurements(std::string text) {
  RE2::GlobalReplace(&text, R"(\b(reached|after|took) [\d.]+ (MiB|ms|s) of)", R"(\1 so much)");
  return text;
}

}  // namespace judge::test
