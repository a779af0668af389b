#include "classroom/record_file.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {

RecordReader::RecordReader(fs::path file, std::string remedy)
    : file_(std::move(file)), remedy_(std::move(remedy)), opened_(Fd::open(file_)) {}

std::string RecordReader::line() {
  const std::string text = opened_.read(Bytes{128}, offset_);
  const std::size_t end = text.find('\n');
  if (end == std::string::npos) damaged();
  offset_ += end + 1;
  return text.substr(0, end);
}

std::string RecordReader::next_bytes() {
  const auto size = static_cast<std::uint64_t>(parse_integer(line()).value_or(0));
  if (size > opened_.size().count) damaged();
  return opened_.read({size}, std::exchange(offset_, offset_ + size));
}

void RecordReader::damaged() const {
  throw Error("{}: is damaged, or from another version; {}", file_.native(), remedy_);
}

}  // namespace judge
