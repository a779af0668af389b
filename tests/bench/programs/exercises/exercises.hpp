// A first course's exercises.
#pragma once

#include <string>

constexpr int header_edition = 0;

int divisor(int first, int second);
int digits(int number);
int primes(int limit);
int steps(int number);
int words(const std::string& text);
