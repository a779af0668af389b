#include "heap.hpp"

Heap::Heap() {}

Heap::Heap(const Heap& other) {}

Heap& Heap::operator=(const Heap& other) { return *this; }

Heap::~Heap() {}

std::size_t Heap::size() const { return 0; }

void Heap::push(int value) {}

int Heap::top() const { return 0; }

int Heap::pop() { return 0; }
