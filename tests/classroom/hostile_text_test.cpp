// Whatever text is in a field, a page has the same markup, and shows that text.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/text.hpp"
#include "classroom/report/class_report.hpp"
#include "classroom/report/feedback.hpp"
#include "setting/verify/report/report.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

/// Makes a distinct text for each field around one payload, and remembers them all.
struct FieldTexts {
  std::string payload;
  std::vector<std::string> made;

  std::string operator()(std::string_view field, std::string_view forbidden_bytes = "") {
    std::string text = fmt::format("[{} {}]", field, payload);
    std::erase_if(text, [&](char c) { return forbidden_bytes.find(c) != std::string_view::npos; });
    return made.emplace_back(std::move(text));
  }
};

rc::Gen<std::string> hostile_payloads() {
  const auto trap = rc::gen::element<std::string>(
      "<", ">", "\"", "'", "&", "&lt;", "&#60;", "<b>", "<!--", "</script>", "</template>",
      "</pre>", "</title>", "\" onload=\"", "{{name}}", "{{{name}}}", "{{>block}}", "{{#name}}",
      "{{=| |=}}", "\\", "\n", "\r", "\x1b[2J", "\xff", "\xc3", "\u2028", std::string(1, '\0'));
  const auto any_byte = rc::gen::container<std::string>(1, rc::gen::arbitrary<char>());
  const auto piece = rc::gen::weightedOneOf<std::string>({{4, trap}, {1, any_byte}});
  return rc::gen::map(rc::gen::container<std::vector<std::string>>(8, piece),
                      [](const std::vector<std::string>& pieces) { return join(pieces, ""); });
}

// Each "<...>", without the values of its attributes.
std::string tags_of(std::string_view page) {
  std::string tags;
  bool in_tag = false;
  bool in_value = false;
  for (const char c : page) {
    in_tag = in_tag || c == '<';
    if (in_tag && c == '"') in_value = !in_value;
    if (in_tag && (!in_value || c == '"')) tags += c;
    if (c == '>' && !in_value) in_tag = false;
  }
  return tags;
}

// The page with its entities read, and then the strings of its scripts' data.
std::string text_of(const std::string& page) {
  std::string text = page;
  for (const auto& [entity, character] :
       {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}, {"&amp;", "&"}}) {
    text = replace_all(text, entity, character);
  }
  std::string_view previous;
  for (const std::string_view line : split(page, '\n')) {
    const std::string_view opening = std::exchange(previous, line);
    if (opening.find("<script type=\"application/json\"") == opening.npos) continue;
    const auto data = nlohmann::json::parse(line);
    for (const auto& value : data.flatten()) {
      if (value.is_string()) text += value.get<std::string>();
    }
  }
  return text;
}

void expect_text_to_stay_text(std::string (*pages_with)(FieldTexts&)) {
  FieldTexts harmless{.payload = "harmless"};
  const std::string tags = tags_of(pages_with(harmless));
  EXPECT_TRUE(rc::check([&] {
    FieldTexts hostile{.payload = *hostile_payloads()};
    const std::string pages = pages_with(hostile);
    RC_ASSERT(tags_of(pages) == tags);
    RC_ASSERT(printable(pages) == pages);
    const std::string shown = text_of(pages);
    std::erase_if(hostile.made, [&](const std::string& text) {
      return shown.find(printable(text)) != shown.npos;
    });
    RC_ASSERT(hostile.made == std::vector<std::string>());
  }));
}

SubmissionResult failed_result(FieldTexts& text) {
  const std::string before = text("output before the mark");
  const std::string marked = text("marked output");
  const Evidence evidence{
      .input = {.text = text("input")},
      .expected = {.text = text("answer")},
      .actual = {.text = before + marked + text("output after the mark"),
                 .mark = before.size(),
                 .mark_length = marked.size()},
      .errors = text("standard error"),
      .picture = Picture{.image = text.payload, .media_type = text("media type")}};
  return {.verdict = Verdict::WA,
          .diagnostics = text("diagnostics"),
          .cases = {{.name = text("first case"),
                     .verdict = Verdict::WA,
                     .message = text("first message"),
                     .evidence = evidence},
                    {.name = text("second case"),
                     .verdict = Verdict::RTE,
                     .message = text("second message")}},
          .groups = {{.name = text("group")}}};
}

std::string class_pages(FieldTexts& text) {
  using namespace std::string_view_literals;
  const Folder folder;
  SubmissionResult result = failed_result(text);
  result.cases[0].team_message = text("team message");
  result.cases[1].evidence = Evidence{.transcript = text("transcript")};
  Problem problem{.name = text("problem"), .title = text("title")};
  for (const CaseResult& judged : result.cases) {
    TestCase& test = problem.cases.emplace_back();
    test.name = judged.name;
    test.shown.input = test.input;
    test.hint = text(fmt::format("hint {}", problem.cases.size()));
    test.full_feedback = true;
  }

  Work judged{.folder = folder / "work", .files = {text("file", "/\0"sv)}};
  folder.write("work/" + judged.files[0], text("source", "\r\0"sv));
  judged.set_result(result);
  Work broken{.folder = folder / "broken"};
  broken.set_result({.verdict = Verdict::JE, .message = text("judge error")});
  Work unread;
  unread.set_judge_error(text("intake error"));
  const Work empty{.status = Status::no_program, .why_not_judged = text("why not judged")};

  Classroom classroom{.request = {.problems = std::vector<fs::path>(4, "p")},
                      .problems = std::vector(4, problem)};
  classroom.students = {{.id = text("id"),
                         .name = text("name"),
                         .full_name = text("full name"),
                         .notes = {text("note")},
                         .work = {judged, broken, unread, empty}}};
  // This list cuts its lines short, so the text need not appear whole.
  classroom.gradebook = {.handed_in_nothing = {{.id = text.payload, .name = text.payload}}};
  const std::vector<FeedbackRules> rules(classroom.problems.begin(), classroom.problems.end());
  std::string pages =
      feedback_html(classroom, classroom.students[0], feedback_for(classroom.students[0], rules));
  write_report_html(classroom, [&](std::string_view piece) { pages += piece; });
  return pages;
}

std::string verify_page(FieldTexts& text) {
  Verification problem{
      .title = text("title"),
      .failure = text("failure"),
      .case_names = {text("case")},
      .checks = {{.name = text("passed check"), .summary = text("summary")},
                 {.name = text("check"), .errors = {text("error")}, .warnings = {text("warning")}}},
      .submissions = {{{.result = failed_result(text)}, text("submission"), {text("breach")}},
                      {{.why_skipped = text("why skipped")}, text("skipped submission")}}};
  return verify_html({&problem, 1});
}

TEST(HostileText, StaysTextInFeedbackAndTheClassReport) { expect_text_to_stay_text(class_pages); }

TEST(HostileText, StaysTextInTheVerifyReport) { expect_text_to_stay_text(verify_page); }

}  // namespace
}  // namespace judge::test
