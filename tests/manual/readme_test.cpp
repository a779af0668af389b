#include <re2/re2.h>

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

/// What stands in an example is neither a link nor a heading.
std::string prose_of(const fs::path& page) {
  std::string text = read_file(page);
  RE2::GlobalReplace(&text, "(?ms)^```.*?^```", "");
  return text;
}

/// The names by which links reach the page's headings.
std::vector<std::string> anchors_of(const fs::path& page) {
  const std::string text = prose_of(page);
  re2::StringPiece rest = text;
  std::vector<std::string> anchors;
  for (std::string heading; RE2::FindAndConsume(&rest, "\n#+ (.*)", &heading);) {
    RE2::GlobalReplace(&heading, R"([^\w -])", "");
    anchors.push_back(replace_all(lowercase(heading), " ", "-"));
  }
  return anchors;
}

TEST(Manual, ItsLinksLeadSomewhere) {
  std::vector<fs::path> pages{source_root() / "README.md", source_root() / "CHANGELOG.md"};
  for (const auto& entry : fs::recursive_directory_iterator(source_root() / "docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  for (const fs::path& page : pages) {
    const std::string text = prose_of(page);
    re2::StringPiece rest = text;
    for (std::string file, anchor;
         RE2::FindAndConsume(&rest, R"(\]\(([\w./-]*)#?([\w-]*)\))", &file, &anchor);) {
      const fs::path target = file.empty() ? page : page.parent_path() / file;
      if (!fs::exists(target)) {
        ADD_FAILURE() << page << " links to " << file;
      } else if (!anchor.empty()) {
        EXPECT_THAT(anchors_of(target), testing::Contains(anchor)) << page << " to " << file;
      }
    }
  }
}

}  // namespace
}  // namespace judge::test
