#include "render/picture.hpp"

#include "render/html/result_views.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

std::string picture_html(const Picture& picture) {
  return HtmlTemplate("{{>picture}}", result_partials()).render(picture_view(picture));
}

using testing::HasSubstr;
using testing::Not;

class Visualizer : public testing::Test {
 protected:
  Ran run(const std::string& submission) {
    return run_judge({"run", folder_ / "echo", folder_.write("submission.py", submission),
                      "--picture", folder_ / "saved"});
  }

  void give(const std::string& kind, const std::string& script) {
    folder_.write("echo/" + kind + "_visualizer/draw.py", "import sys\n" + script);
  }

  Folder folder_{
      {"echo/problem.yaml", "problem_format_version: 2025-09\nname: Echo\nlimits: {time_limit: 5}"},
      {"echo/data/secret/1.in", "question\n"},
      {"echo/data/secret/1.ans", "answer\n"},
      {"echo/data/secret/1.yaml", "input_visualizer_args: [in]\noutput_visualizer_args: [out]"}};
};

TEST_F(Visualizer, OfOutputGetsTheFilesTheOutputAndItsArguments) {
  give("output",
       "_, given, answer, feedback, argument = sys.argv\n"
       "text = open(given).read() + open(answer).read() + sys.stdin.read() + argument\n"
       "open(feedback + 'teamimage.png', 'w').write(text)");
  EXPECT_EQ(run("print('guess')").exit_code, 1);
  EXPECT_EQ(folder_.read("saved"), "question\nanswer\nguess\nout");
}

TEST_F(Visualizer, OfInputHasNoFeedbackFolderAndOnlyItsOwnImageCounts) {
  folder_.write("echo/data/secret/1.files/a.png", "given to the submission");
  give("input",
       "_, given, answer, argument = sys.argv\n"
       "open('testcase.svg', 'w').write(open(given).read() + open(answer).read() + argument)");
  EXPECT_EQ(run("raise SystemExit(3)").exit_code, 1);
  EXPECT_EQ(folder_.read("saved"), "question\nanswer\nin");
}

TEST_F(Visualizer, ThatFailsLeavesTheVerdictAlone) {
  give("output", "sys.exit('out of ink')");
  const Ran ran = run("print('guess')");
  EXPECT_EQ(ran.exit_code, 1) << ran;
  EXPECT_THAT(ran.out, HasSubstr("Wrong answer"));
  EXPECT_THAT(ran.err, HasSubstr("out of ink"));
}

TEST_F(Visualizer, IsNotRunForAnAcceptedSubmission) {
  give("output", "sys.exit('out of ink')");
  const Ran ran = run("print('answer')");
  EXPECT_EQ(ran.exit_code, 0) << ran;
  EXPECT_THAT(ran.err, Not(HasSubstr("out of ink")));
}

TEST_F(Visualizer, DrawsHiddenCasesForTheTeacherButOnlyOpenOnesForStudents) {
  give("input", "open('testcase.svg', 'w').write(open(sys.argv[1]).read())");
  folder_.write("echo/data/sample/1.in", "sample\n");
  folder_.write("echo/data/sample/1.ans", "sample\n");
  folder_.write("class/ada.py", "print('sample')");
  folder_.write("class/bob.py", "print('neither')");
  const Ran ran =
      run_judge({"grade", folder_ / "echo", folder_ / "class", "--out", folder_ / "out"});
  ASSERT_EQ(ran.exit_code, 0) << ran;
  const auto picture_of = [](const char* input) {
    return HasSubstr(picture_address({.image = input, .media_type = "image/svg+xml"}));
  };
  EXPECT_THAT(folder_.read("out/report.html"), picture_of("question\n"));
  EXPECT_THAT(folder_.read("out/feedback/ada.html"), Not(HasSubstr("<img")));
  EXPECT_THAT(folder_.read("out/feedback/bob.html"), picture_of("sample\n"));
}

TEST(PictureText, KeepsColoursButNoOtherEscapeCode) {
  const Picture picture{.text = "\x1b[41ma\x1b[2J\x1b]0;title\n"};
  EXPECT_EQ(format_picture(picture, {.coloured = true}), "\x1b[41ma\\x1b[2J\\x1b]0;title\x1b[0m\n");
  EXPECT_EQ(format_picture(picture, {}), "a\\x1b[2J\\x1b]0;title\n");
}

TEST(PictureText, IsLeftOutIfWiderThanTheTerminal) {
  const Picture picture{.text = "\x1b[41mabcd\n"};
  EXPECT_EQ(format_picture(picture, {.width = 4}), "abcd\n");
  EXPECT_EQ(format_picture(picture, {.width = 3}), "");
}

TEST(PictureHtml, IsAnImageAndNeverMarkup) {
  EXPECT_THAT(picture_html({.image = "<script>", .media_type = "image/svg+xml"}),
              HasSubstr("src=\"data:image/svg+xml;base64,PHNjcmlwdD4=\">"));
}

}  // namespace
}  // namespace judge::test
