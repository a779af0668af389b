#include "render/output_file.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

TEST(OutputFile, AVerifyPageOfAnEarlierReleaseMayBeReplacedButNoOtherPage) {
  const Folder folder;
  const Cache cache(folder / "cache");
  const auto replace_page_titled = [&](const std::string& title) {
    const fs::path page = folder.write(
        "page.html",
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>" +
            title + "</title>\n<style>\n");
    require_replaceable(cache, page, OutputKind::verification_page);
  };
  EXPECT_NO_THROW(replace_page_titled("Verification"));
  EXPECT_THROW(replace_page_titled("Lab 2: class report"), Error);
}

}  // namespace
}  // namespace judge::test
