#include "toolchain/project/notebook.hpp"

#include <rapidcheck.h>

#include "toolchain/coursework/coursework.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using Notebooks = Coursework;

std::string notebook_of(const std::vector<nlohmann::json>& sources,
                        const std::string& output = "") {
  nlohmann::json cells = {{{"cell_type", "markdown"}, {"source", "Not code ("}}};
  for (const nlohmann::json& source : sources) {
    cells.push_back({{"cell_type", "code"}, {"outputs", {{{"text", output}}}}, {"source", source}});
  }
  return nlohmann::json{{"cells", cells}}.dump();
}

TEST_F(Notebooks, OnlyWhatIsNotPythonIsNeutralised) {
  const std::string notebook = notebook_of({
      "%matplotlib inline\n!echo it's \\\n  more\npip install numpy\nfiles = !ls\nlen?",
      "%timeit -n 3 max(1,\n    2)",
      "%%bash\necho (",
      Words{"%%time\n", "n = (7\n", "  % 4\n", "  != 0)\n", "text = '''\n", "!kept'''"},
      "  if n:\n    %cd /\n  %time m = 5 % 3\r\n",
      "display(files, n, text.strip(), m)",
  });
  EXPECT_EQ(output_of({.source = folder_with({{"a.ipynb", notebook}}) / "a.ipynb"}),
            "None True !kept 2");
}

TEST_F(Notebooks, LinesKeepTheirNumbers) {
  const Words pieces = {
      "\n", "%", "%%", "!", "%time ", "%timeit ", "x = ", "(", ")", "'", "'''", "\\", " ", "?"};
  EXPECT_TRUE(rc::check([&] {
    const std::string cell =
        join(*rc::gen::container<Words>(rc::gen::elementOf(pieces)), "") + "\n";
    RC_ASSERT(std::ranges::count(plain_python(cell), '\n') == std::ranges::count(cell, '\n'));
  }));
}

TEST_F(Notebooks, ANotebookAndAScriptStandForEachOther) {
  BuildRequest request = request_for(
      {{"Untitled.ipynb", notebook_of({"print(__file__[-8:])"}, std::string(mib(33).count, 'x'))},
       {".ipynb_checkpoints/stats.ipynb", notebook_of({"print(0)"})}},
      {.submit = {"stats.py"}});
  request.code_limit = kib(1);
  EXPECT_EQ(output_of(request), "stats.py");
  EXPECT_EQ(
      output_of(request_for({{"lab.py", "print(1)"}, {"b.py", "2"}}, {.submit = {"lab.ipynb"}})),
      "1");
}

TEST_F(Notebooks, OneThatCannotBeReadSaysWhy) {
  const auto reason = [&](const std::string& text) {
    return output_of(request_for({{"a.ipynb", text}}, {.submit = {"a.py"}}));
  };
  EXPECT_THAT(reason("{\"cells\":\n[\n<<<<<<< HEAD"), HasSubstr("a.ipynb is damaged"));
  EXPECT_THAT(reason("[1]"), HasSubstr("does not have a notebook's cells"));
  EXPECT_THAT(reason(std::string(100'000, '[')), HasSubstr("too deeply nested"));
  EXPECT_THAT(reason(R"({"cells": [], "metadata": {"kernelspec": {"language": "R"}}})"),
              HasSubstr("is a notebook in R"));
}

}  // namespace
}  // namespace judge::test
