#pragma once

#include <cstddef>

#include "empty_heap.hpp"

class Heap {
 public:
  Heap();
  Heap(const Heap& other);
  Heap& operator=(const Heap& other);
  ~Heap();

  std::size_t size() const;
  void push(int value);
  /// The smallest value.
  int top() const;
  /// Takes out the smallest value, and returns it.
  int pop();
};
