// The submission that answers ask.cpp.
// NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): contest programs use scanf
#include <cstdio>

int main() {
  for (int question = 0; std::scanf("%d", &question) == 1 && question != 0;) {
    std::printf("%d\n", -question);
    std::fflush(stdout);
  }
}
// NOLINTEND(bugprone-unchecked-string-to-number-conversion)
