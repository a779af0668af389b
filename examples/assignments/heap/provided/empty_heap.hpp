#pragma once

#include <stdexcept>

struct EmptyHeap : std::out_of_range {
  EmptyHeap() : std::out_of_range("the heap is empty") {}
};
