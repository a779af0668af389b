#include "judging/compare/window.hpp"

#include <algorithm>
#include <cstring>

namespace judge::comparing {

void Window::refill() {
  const std::size_t kept = end_ - at_;
  std::memmove(buffer_.data(), at_, kept);
  at_ = buffer_.data();
  end_ = at_ + kept;
  while (end_ - at_ < reach && !exhausted_) {
    const std::size_t count = file_.read({end_, at_ + capacity});
    end_ += count;
    read_ += count;
    exhausted_ = count == 0;
  }
  std::memset(end_, ' ', 2 * Block::size);
}

std::size_t Window::skip_to(std::uint64_t target) {
  std::size_t newlines = 0;
  while (offset() < target && top_up()) {
    char* const stop = at_ + std::min<std::uint64_t>(target - offset(), end_ - at_);
    for (; stop - at_ >= Block::size; at_ += Block::size) {
      newlines += std::popcount(Block(at_).newlines());
    }
    newlines += std::count(std::exchange(at_, stop), stop, '\n');
  }
  top_up();
  return newlines;
}

}  // namespace judge::comparing
