#include "base/encoding.hpp"

#include "base/hash.hpp"
#include "base/version.hpp"

namespace judge {
namespace {

constexpr std::size_t checksum_size = 16;
// A number is written seven bits to a byte, lowest first, with this bit set if more follow.
constexpr std::uint64_t more_bit = 0x80;

std::string checksum_of(std::string_view body) {
  return Key(judge_version()).add("body", body).digest().substr(0, checksum_size);
}

}  // namespace

void Encoder::add_number(std::uint64_t number) {
  for (; number >= more_bit; number >>= 7U) bytes_ += static_cast<char>(number | more_bit);
  bytes_ += static_cast<char>(number);
}

std::uint64_t Decoder::number() {
  std::uint64_t number = 0;
  for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += 7) {
    const std::uint64_t byte = static_cast<unsigned char>(rest_.front());
    rest_.remove_prefix(1);
    number |= (byte & ~more_bit) << shift;
    if (byte < more_bit) return number;
  }
  has_overrun_ = true;
  return 0;
}

std::size_t Decoder::count() {
  const std::uint64_t count = number();
  if (count <= rest_.size()) return count;
  has_overrun_ = true;
  return 0;
}

std::string with_checksum(std::string_view body) { return checksum_of(body).append(body); }

std::optional<std::string_view> without_checksum(std::string_view bytes) {
  if (bytes.size() < checksum_size) return std::nullopt;
  const std::string_view body = bytes.substr(checksum_size);
  return bytes.starts_with(checksum_of(body)) ? std::optional(body) : std::nullopt;
}

}  // namespace judge
