#include "heap.hpp"

#include <algorithm>
#include <utility>

Heap::Heap() = default;

Heap::Heap(const Heap& other)
    : values_(new int[other.capacity_]), size_(other.size_), capacity_(other.capacity_) {
  std::copy_n(other.values_, size_, values_);
}

Heap& Heap::operator=(const Heap& other) {
  Heap copy(other);
  std::swap(values_, copy.values_);
  std::swap(size_, copy.size_);
  std::swap(capacity_, copy.capacity_);
  return *this;
}

Heap::~Heap() { delete[] values_; }

std::size_t Heap::size() const { return size_; }

void Heap::push(int value) {
  if (size_ == capacity_) {
    const std::size_t doubled = std::max<std::size_t>(4, 2 * capacity_);
    int* larger = new int[doubled];
    std::copy_n(values_, size_, larger);
    delete[] values_;
    values_ = larger;
    capacity_ = doubled;
  }
  std::size_t at = size_++;
  for (; at > 0 && value < values_[(at - 1) / 2]; at = (at - 1) / 2) {
    values_[at] = values_[(at - 1) / 2];
  }
  values_[at] = value;
}

int Heap::top() const {
  if (size_ == 0) throw EmptyHeap();
  return values_[0];
}

int Heap::pop() {
  const int smallest = top();
  values_[0] = values_[--size_];
  for (std::size_t at = 0, child = 1; child < size_; at = child, child = 2 * at + 1) {
    if (child + 1 < size_ && values_[child + 1] < values_[child]) ++child;
    if (values_[at] <= values_[child]) break;
    std::swap(values_[at], values_[child]);
  }
  return smallest;
}
