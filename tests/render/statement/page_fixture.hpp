// A small problem, and the page that `judge statement` makes of it.
#pragma once

#include "support/command.hpp"

namespace judge::test {

inline constexpr std::string_view square =
    R"(<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8"/></svg>)";

inline void write_shown_problem(const Folder& folder, const fs::path& root,
                                const std::string& title) {
  folder.write(root / "problem.yaml",
               "problem_format_version: 2025-09\nname: " + title +
                   "\nlimits: {time_limit: 1.5, memory: 256}\nconstants: {most: 100}\n");
  folder.write(root / "data/sample/1.in", "21\n");
  folder.write(root / "data/sample/1.ans", "42\n");
  folder.write(root / "data/secret/1.in", "confidential\n");
  folder.write(root / "data/secret/1.ans", "confidential\n");
}

class Page : public testing::Test {
 protected:
  Page() { write_shown_problem(folder, "p", "Double"); }

  Ran make(std::vector<std::string> more = {}, const std::string& problem = "p") {
    more.insert(more.begin(), {"statement", problem, "--out", "out.html"});
    return run_judge(more, {.directory = fs::canonical(folder.path())});
  }

  Ran make_of(const std::string& ending, std::string_view text) {
    folder.write("p/statement/problem.en." + ending, text);
    return make();
  }

  /// Of the page, without its styles and scripts.
  std::string body() const {
    const std::string page = folder.read("out.html");
    const std::size_t start = page.find("<main>");
    return page.substr(start, page.find("</main>") - start);
  }

  Folder folder;
};

}  // namespace judge::test
