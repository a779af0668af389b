#include "render/statement/pdf/tex_log.hpp"

#include <gmock/gmock.h>

namespace judge::test {
namespace {

// A statement can write what it likes to the log, with \typeout.
TEST(TexLog, NumbersOfAnyLengthAreRead) {
  TexSources sources{.file = "problem.tex"};
  sources.text.append("text\n", {sources.file, 1});
  const std::string number(30, '9');
  EXPECT_THROW(throw_tex_failure({.log = "! Unicode character x (U+" + number + ")"}, sources),
               StatementMistake);
  const TexRun run{.log = "Float too large for page by 70pt on input line " + number};
  EXPECT_THAT(warnings_in(run, sources), testing::SizeIs(1));
}

}  // namespace
}  // namespace judge::test
