// A sliding view of a file, and the questions about 16 bytes at a time that comparing asks of it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/text_file.hpp"

namespace judge::comparing {

constexpr bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/// Each answer has one bit for each byte, the first byte's being the lowest.
class Block {
 public:
  static constexpr std::ptrdiff_t size = 16;
  static constexpr unsigned all = 0xffff;

  explicit Block(const char* bytes) { __builtin_memcpy(&lanes_, bytes, size); }

  unsigned spaces() const { return bits_of((lanes_ == ' ') | (lanes_ - '\t' <= '\r' - '\t')); }
  unsigned digits() const { return bits_of(lanes_ - '0' <= 9); }
  unsigned newlines() const { return bits_of(lanes_ == '\n'); }
  unsigned same_as(const Block& other) const { return bits_of(lanes_ == other.lanes_); }

 private:
  using Lanes = unsigned char __attribute__((vector_size(size)));
  using Answers = signed char __attribute__((vector_size(size)));

  static unsigned bits_of(Answers answers) {
#ifdef __SSE2__
    return _mm_movemask_epi8(reinterpret_cast<__m128i>(answers));
#else
    unsigned bits = 0;
    for (unsigned lane = 0; lane < size; ++lane) bits |= (answers[lane] & 1U) << lane;
    return bits;
#endif
  }

  Lanes lanes_;
};

/// The bytes in view are always followed by two Blocks of spaces, so a scan needs no bounds check.
class Window {
 public:
  /// How much is in view after top_up(), unless the file ends sooner.
  static constexpr std::ptrdiff_t reach = 4096;

  explicit Window(FileReader file) : file_(std::move(file)) { refill(); }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  const char* begin() const { return at_; }
  const char* end() const { return end_; }
  std::string_view view() const { return {at_, end_}; }
  /// The place of begin() in the file.
  std::uint64_t offset() const { return read_ - (end_ - at_); }
  void advance(std::size_t count) { at_ += count; }

  /// Returns false at the end of the file. Pointers into the window do not outlive the call.
  bool top_up() {
    if (end_ - at_ < reach && !exhausted_) refill();
    return at_ != end_;
  }

  /// The bytes in view up to the first white space.
  std::string_view token() const {
    for (const char* block = at_;; block += Block::size) {
      if (const unsigned spaces = Block(block).spaces()) {
        return {at_, block + std::countr_zero(spaces)};
      }
    }
  }

  /// Moves on to `target`, or to the end of the file, and returns the newlines passed.
  std::size_t skip_to(std::uint64_t target);

 private:
  static constexpr std::size_t capacity = kib(64).count;

  void refill();

  FileReader file_;
  // Left uninitialised: clearing it would cost more than comparing a small file.
  std::array<char, capacity + 2 * Block::size> buffer_;
  char* at_ = buffer_.data();
  char* end_ = buffer_.data();
  std::uint64_t read_ = 0;
  bool exhausted_ = false;
};

}  // namespace judge::comparing
