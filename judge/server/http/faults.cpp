#include "server/http/faults.hpp"

#include <cstdio>
#include <exception>

#include "base/text.hpp"

namespace judge::http {

bool run_guarded(const std::function<void()>& action) noexcept {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "judge: a request failed: %s\n", printable(error.what()).c_str());
    return false;
  }
}

}  // namespace judge::http
