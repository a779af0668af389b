// A first course's exercises.
#pragma once

int divisor(int first, int second);
int digits(int number);
int primes(int limit);
int steps(int number);
int words(const char* text);
