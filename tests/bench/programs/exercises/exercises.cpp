#include "exercises.hpp"

#include <set>
#include <sstream>
#include <string>
#include <vector>

int edition = 0;

int divisor(int first, int second) { return second == 0 ? first : divisor(second, first % second); }

int digits(int number) {
  int sum = 0;
  for (const char digit : std::to_string(number)) sum += digit - '0';
  return sum;
}

int primes(int limit) {
  std::vector<bool> crossed(limit + 1);
  int count = 0;
  for (int number = 2; number <= limit; ++number) {
    if (crossed[number]) continue;
    ++count;
    for (int multiple = number; multiple <= limit; multiple += number) crossed[multiple] = true;
  }
  return count;
}

int steps(int number) {
  int count = 0;
  for (; number > 1; ++count) number = number % 2 == 1 ? 3 * number + 1 : number / 2;
  return count;
}

int words(const std::string& text) {
  std::istringstream stream(text);
  std::set<std::string> seen;
  for (std::string word; stream >> word;) seen.insert(word);
  return static_cast<int>(seen.size());
}
