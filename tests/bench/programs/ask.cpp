// An interactor that asks as many questions as its input file says.
// NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): contest programs use scanf
#include <cstdio>

int main(int argc, char** argv) {
  std::FILE* const input = argc > 1 ? std::fopen(argv[1], "r") : nullptr;
  int questions = 0;
  if (input == nullptr || std::fscanf(input, "%d", &questions) != 1) return 1;
  for (; questions > 0; --questions) {
    std::printf("%d\n", questions);
    std::fflush(stdout);
    if (int reply = 0; std::scanf("%d", &reply) != 1 || reply != -questions) return 43;
  }
  std::puts("0");
  std::fflush(stdout);
  char extra = 0;
  return std::scanf(" %c", &extra) == 1 ? 43 : 42;
}
// NOLINTEND(bugprone-unchecked-string-to-number-conversion)
