#include <re2/re2.h>

#include <regex>

#include "base/text.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

TEST(Readme, ItsCommandsEndAsItSays) {
  const Folder folder;
  for (const char* name : {"examples", "problems"})
    fs::create_directory_symlink(source_root() / name, folder / name);
  const std::string readme = read_file(source_root() / "README.md");
  int commands = 0;
  for (const std::string_view line : split(readme, '\n')) {
    std::vector<std::string> words = split_words(line.substr(0, line.find('#')));
    if (words.empty() || (words[0] != "judge" && words[0] != "scripts/judge")) continue;
    words.erase(words.begin());
    const Ran ran = run_judge(words, {.directory = folder.path()});
    EXPECT_EQ(ran.exit_code, line.find("exits with 1") == std::string_view::npos ? 0 : 1)
        << line << '\n'
        << ran;
    ++commands;
  }
  EXPECT_GE(commands, 8);
  for (const char* made : {"marks/grades.csv", "marks/report.html", "sum.zip"})
    EXPECT_TRUE(fs::exists(folder / made)) << made;
}

TEST(Manual, ItsLinksLeadSomewhere) {
  std::vector<fs::path> pages{source_root() / "README.md"};
  for (const auto& entry : list_folder(source_root() / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  const std::regex link(R"(\]\(([\w./-]+)[#)])");
  for (const fs::path& page : pages) {
    std::string text = read_file(page);
    // What stands in an example is no link.
    RE2::GlobalReplace(&text, "(?ms)^```.*?^```", "");
    for (std::sregex_iterator it(text.begin(), text.end(), link), end; it != end; ++it) {
      EXPECT_TRUE(fs::exists(page.parent_path() / it->str(1)))
          << page << " links to " << it->str(1);
    }
  }
}

}  // namespace
}  // namespace judge::test
