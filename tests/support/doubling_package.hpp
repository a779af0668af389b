// A small package, "print twice the number", whose data is all generated.
#pragma once

#include <map>

#include "support/command.hpp"

namespace judge::test {

class DoublingPackage : public Folder {
 public:
  /// `secret` is what stands under the secret folder's `data:`, in flow style.
  explicit DoublingPackage(const std::string& secret = "[{a: echo.c 1}, {b: echo.c 2}]") {
    write("problem.yaml",
          "problem_format_version: 2025-09\nname: Double\nlimits: {time_limit: 2}\n");
    write("generators/echo.c", R"(#include <stdio.h>
#include "ending.h"
int main(int argc, char** argv) { printf("%s" ENDING, argv[argc - 1]); })");
    write("generators/ending.h", "#define ENDING \"\\n\"\n");
    write("input_validators/check.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
  long n, most = argc > 1 ? atol(argv[1]) : 1L << 40;
  if (scanf("%ld", &n) == 1 && n <= most) return 42;
  fputs("out of range", stderr);
  return 43;
})");
    multiply_by(2);
    set_secret(secret);
  }

  void multiply_by(int factor) const {
    write(solution,
          "#include <stdio.h>\nint main() { long n; scanf(\"%ld\", &n); printf(\"%ld\\n\", n * " +
              std::to_string(factor) + "); }\n");
  }
  void set_secret(const std::string& cases) const {
    write("generators/generators.yaml", "data:\n  secret:\n    data: " + cases + "\n");
  }

  Ran generate(const std::string& option = "--json") const {
    return run_judge({"generate", path(), option});
  }
  Ran run() const { return run_judge({"run", path(), *this / solution, "--json"}); }

  /// The files beneath data/, with their content.
  std::map<std::string, std::string> data() const {
    std::map<std::string, std::string> files;
    if (!fs::exists(path() / "data")) return files;
    for (const auto& entry : fs::recursive_directory_iterator(path() / "data")) {
      if (entry.is_directory()) continue;
      files[entry.path().lexically_relative(path() / "data")] = read_file(entry.path());
    }
    return files;
  }

  static constexpr const char* solution = "submissions/accepted/double.c";
};

}  // namespace judge::test
