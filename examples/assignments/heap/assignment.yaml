title: Heap
submit: [heap.hpp, heap.cpp]
build: {flags: -std=c++17}
tests:
  - {suite: tests/heap_test.cpp, points: 70}
  - {check: memory, points: 20}
  - {check: warnings, points: 10}
  - {call: "heap.top()", setup: "Heap heap; heap.push(5); heap.push(3);", points: 0, visible: true}
