// A file of encoded values, each after a line with its size, so that one is in memory at a time.
#pragma once

#include <string>

#include "base/encoding.hpp"
#include "base/fd.hpp"

namespace judge {

template <typename Value>
void write_record(const Fd& file, const Value& value) {
  const std::string bytes = encode(value);
  file.write(std::to_string(bytes.size()) + '\n' + bytes);
}

class RecordReader {
 public:
  /// `remedy` ends the message of the Error that a damaged file causes.
  RecordReader(fs::path file, std::string remedy);

  /// A short line of plain text.
  std::string line();

  template <typename Value>
  Value next() {
    std::optional<Value> value = decode<Value>(next_bytes());
    if (!value) damaged();
    return std::move(*value);
  }

  [[noreturn]] void damaged() const;

 private:
  std::string next_bytes();

  fs::path file_;
  std::string remedy_;
  Fd opened_;
  std::uint64_t offset_ = 0;
};

}  // namespace judge
