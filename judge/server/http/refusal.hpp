#pragma once

#include <string_view>

#include "base/error.hpp"

namespace judge::http {

/// A request is malformed or beyond a limit. The message is a sentence for its sender.
class Refusal : public Error {
 public:
  Refusal(unsigned status, std::string_view reason) : Error("{}", reason), status_(status) {}

  unsigned status() const { return status_; }

 private:
  unsigned status_;
};

}  // namespace judge::http
