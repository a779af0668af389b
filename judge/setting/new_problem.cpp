#include "setting/new_problem.hpp"

#include <array>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> new_problem_files{{
    {"problem.yaml", R"(problem_format_version: 2025-09
name: "<name>"
uuid: <uuid>
limits:
  time_limit: 1
  memory: 256
)"},
    {"statement/problem.en.md", R"(Tell the story here. For now, the task is to add up some numbers.

## Input

The first line holds $N$ ($1 \le N \le 100\,000$).
The second holds $N$ integers, each from $-10^9$ to $10^9$.

## Output

Print their sum.
)"},
    {"generators/input.yaml",
     R"(# What a valid input is. The generator, the validator and the shrinker all come from this.
- line: {N: 1..100000}
- line: {A: {array: N, of: -1e9..1e9}}
)"},
    {"generators/generators.yaml",
     R"(# `judge generate` writes data/ from this file. Answers come from the accepted solution.
data:
  sample:
    data:
      - "":
          in: |
            3
            1 2 3
  secret:
    data:
      - suite: input.yaml suite
)"},
    {"submissions/accepted/solution.cpp", R"(#include <cstdio>

int main() {
  int count = 0;
  if (std::scanf("%d", &count) != 1) return 1;
  long long sum = 0;
  for (int i = 0; i < count; i++) {
    int value = 0;
    if (std::scanf("%d", &value) != 1) return 1;
    sum += value;
  }
  std::printf("%lld\n", sum);
}
)"},
}};

}  // namespace

std::string name_of_new_folder(const fs::path& folder) {
  if (folder.empty()) return {};
  return (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
}

std::vector<std::string> write_new_folder(const fs::path& folder, const NewFiles& files) {
  if (fs::exists(fs::symlink_status(folder)) &&
      !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error("{} is there already; choose another name", folder.native());
  }
  std::vector<std::string> written;
  for (const auto& [file, text] : files) {
    write_file(folder / file, text);
    written.push_back(file);
  }
  return written;
}

std::vector<std::string> write_new_problem(const fs::path& folder) {
  const std::string name = name_of_new_folder(folder);
  if (name.empty() ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos) {
    throw Error("\"{}\" cannot name a package; use only a-z and 0-9, or add --assignment LANGUAGE",
                name);
  }
  const std::string uuid = to_string(boost::uuids::random_generator()());
  NewFiles files;
  for (const auto& [file, text] : new_problem_files)
    files.emplace_back(file, replace_all(replace_all(text, "<name>", name), "<uuid>", uuid));
  return write_new_folder(folder, files);
}

}  // namespace judge
