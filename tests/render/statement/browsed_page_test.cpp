#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "page_fixture.hpp"
#include "sandbox/host.hpp"
#include "support/browser.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

class BrowsedPage : public Page {
 protected:
  void SetUp() override {
    if (!Browser::obstacle().empty()) GTEST_SKIP() << Browser::obstacle();
  }
};

TEST_F(BrowsedPage, TypesetsFormulasFitsAPhoneAndRefreshesWhenWatched) {
  folder.write("p/data/sample/1.in", std::string(200, '7'));
  ASSERT_EQ(make_of("md", "Before").exit_code, 0);
  fs::remove(folder / "out.html");
  setenv("JUDGE_CACHE_DIR", shared_cache().c_str(), 1);
  struct Watching {
    int pid;
    ~Watching() {
      kill(pid, SIGTERM);
      wait_for(pid);
    }
  };
  const Watching watching{start_with_channel(
      {judge_program(), "statement", folder / "p", "--out", folder / "out.html", "--watch"},
      Fd::sealed())};
  Browser browser;
  for (int tries = 0; tries < 600 && !fs::exists(folder / "out.html"); ++tries) usleep(100'000);
  browser.call("Emulation.setDeviceMetricsOverride",
               {{"width", 360}, {"height", 640}, {"deviceScaleFactor", 1}, {"mobile", false}});
  browser.open(folder / "out.html");
  EXPECT_THAT(browser.text_of("main"), HasSubstr("Before"));

  browser.navigate_by(
      [&] { folder.write("p/statement/problem.en.md", "{{nextsample}}\n{{nextsample}}"); });
  EXPECT_THAT(browser.text_of("main"), HasSubstr("problem.en.md:2: no sample is left"));

  browser.navigate_by([&] {
    folder.write("p/statement/problem.en.md",
                 "The $i$-th: $$\\sum_{i=1}^n \\frac{\\mbox{a}}{2}$$ $\\href{javascript:a}{b}$");
  });
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('.formula .katex').length"), 3);
  EXPECT_EQ(browser.evaluate("document.querySelectorAll('main a').length"), 0);
  browser.wait_until("[...document.fonts].some((font) => font.status === 'loaded')");
  EXPECT_LE(browser.evaluate("document.documentElement.scrollWidth"), 360);
  EXPECT_THAT(browser.complaints(), IsEmpty());
}

}  // namespace
}  // namespace judge::test
