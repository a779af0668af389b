#include "exercises.h"

#include <stdlib.h>
#include <string.h>

int edition = 0;

int divisor(int first, int second) { return second == 0 ? first : divisor(second, first % second); }

int digits(int number) {
  int sum = 0;
  for (; number > 0; number /= 10) sum += number % 10;
  return sum;
}

int primes(int limit) {
  char* crossed = calloc(limit + 1, 1);
  int count = 0;
  for (int number = 2; number <= limit; ++number) {
    if (crossed[number]) continue;
    ++count;
    for (int multiple = number; multiple <= limit; multiple += number) crossed[multiple] = 1;
  }
  free(crossed);
  return count;
}

int steps(int number) {
  int count = 0;
  for (; number > 1; ++count) number = number % 2 == 1 ? 3 * number + 1 : number / 2;
  return count;
}

int words(const char* text) {
  char* copy = strdup(text);
  char** seen = (char**)calloc(strlen(text) + 1, sizeof(char*));
  int count = 0;
  for (char* word = strtok(copy, " "); word != NULL; word = strtok(NULL, " ")) {
    int index = 0;
    while (index < count && strcmp(seen[index], word) != 0) ++index;
    if (index == count) seen[count++] = word;
  }
  free((void*)seen);
  free(copy);
  return count;
}
