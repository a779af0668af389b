// The build refuses an include that goes against the order of the modules.
#include "support/command.hpp"

namespace judge::test {
namespace {

Ran check_low_module(const std::string& line) {
  const Folder root{{"high/a.hpp", ""}, {"base/a.hpp", ""}, {"low/deep/a.cpp", line + "\n"}};
  return run_program({"cmake", "-DFOLDER=" + (root / "low").native(), "-DUSABLE=low;base", "-P",
                      source_root() / "cmake/CheckIncludes.cmake"});
}

TEST(Includes, MayGoOnlyToTheModulesBelow) {
  for (const char* line : {R"(#include "base/a.hpp")", "#include <sys/stat.h>"}) {
    EXPECT_EQ(check_low_module(line).exit_code, 0) << line;
  }
  for (const char* line : {R"(#include "high/a.hpp")", "#  include <high/a.hpp>",
                           R"(#include "base/../high/a.hpp")"}) {
    const Ran ran = check_low_module(line);
    EXPECT_EQ(ran.exit_code, 1) << line;
    EXPECT_THAT(ran.err, testing::HasSubstr("low/deep/a.cpp"));
  }
}

}  // namespace
}  // namespace judge::test
