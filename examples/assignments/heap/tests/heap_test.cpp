#include <gtest/gtest.h>

#include <vector>

#include "heap.hpp"

namespace {

void fill(Heap& heap, const std::vector<int>& values) {
  for (const int value : values) heap.push(value);
}

std::vector<int> drain(Heap& heap) {
  std::vector<int> values(heap.size());
  for (int& value : values) value = heap.pop();
  return values;
}

TEST(Heap, CountsItsValues) {
  Heap heap;
  EXPECT_EQ(heap.size(), 0U);
  fill(heap, {4, 4, 1});
  EXPECT_EQ(heap.size(), 3U);
}

TEST(Heap, HasTheSmallestOnTop) {
  Heap heap;
  fill(heap, {7, -2, 5});
  EXPECT_EQ(heap.top(), -2);
}

TEST(Heap, PopsInOrder) {
  Heap heap;
  fill(heap, {5, 9, 1, 7, 3, 3, 8});
  EXPECT_EQ(drain(heap), (std::vector<int>{1, 3, 3, 5, 7, 8, 9}));
}

TEST(Heap, ThrowsWhenEmpty) {
  Heap heap;
  EXPECT_THROW(heap.top(), EmptyHeap);
  EXPECT_THROW(heap.pop(), EmptyHeap);
}

TEST(Heap, Grows) {
  Heap heap;
  for (int value = 100000; value > 0; --value) heap.push(value);
  ASSERT_EQ(heap.size(), 100000U);
  EXPECT_EQ(heap.top(), 1);
}

TEST(Heap, IsCopied) {
  Heap heap;
  fill(heap, {2, 1});
  Heap copy(heap);
  heap.pop();
  EXPECT_EQ(drain(copy), (std::vector<int>{1, 2}));
}

TEST(Heap, IsAssigned) {
  Heap heap;
  Heap other;
  fill(heap, {2, 1});
  fill(other, {9});
  other = heap;
  heap.pop();
  EXPECT_EQ(drain(other), (std::vector<int>{1, 2}));
}

}  // namespace
