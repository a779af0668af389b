#include "render/html/template.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

namespace judge::test {
namespace {

TEST(HtmlTemplate, EscapesTextAndMakesItPrintable) {
  EXPECT_EQ(HtmlTemplate("<p>{{text}}</p>").render({{"text", "<a b=\"c\" d='e'>&é\x1b\xff"}}),
            "<p>&lt;a b=&quot;c&quot; d=&apos;e&apos;&gt;&amp;é\\x1b\\xff</p>");
}

TEST(HtmlTemplate, NeverTakesTheViewForATemplate) {
  const HtmlTemplate page("{{>part}} {{part}}", {{"part", "<b>{{text}}</b>\n"}});
  EXPECT_EQ(page.render({{"text", "{{part}}"}, {"part", "{{text}}"}}), "<b>{{part}}</b> {{text}}");
  EXPECT_THROW(HtmlTemplate("{{ >part}}").render({{"part", "<script>"}}), std::logic_error);
}

TEST(HtmlTemplate, SkipsASectionWithNothingToShow) {
  const HtmlTemplate page("{{#value}}[{{.}}]{{/value}}");
  for (const Json& nothing : {Json(), Json(false), Json(""), Json::array()}) {
    EXPECT_EQ(page.render({{"value", nothing}}), "") << nothing;
  }
  EXPECT_EQ(page.render({{"value", 0}}), "[0]");
  EXPECT_EQ(page.render({{"value", {"a", "b", "c"}}}), "[a][b][c]");
}

TEST(HtmlTemplate, RefusesAMistakeInsteadOfLeavingAGap) {
  EXPECT_THROW(HtmlTemplate("{{#open}}"), std::logic_error);
  EXPECT_THROW(HtmlTemplate("{{>unknown}}"), std::logic_error);
  EXPECT_THROW(HtmlTemplate("{{nmae}}").render({{"name", "Ann"}}), std::logic_error);
}

}  // namespace
}  // namespace judge::test
