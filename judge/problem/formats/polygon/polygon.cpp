#include "problem/formats/polygon/polygon.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/polygon/graders.hpp"
#include "problem/human_languages.hpp"

namespace judge {
namespace {

using XmlNode = pugi::xml_node;

std::optional<Expectation> expectation_of_tag(const std::string& tag) {
  static const std::map<std::string, VerdictCodes> failures{
      {"main", {}},
      {"accepted", {}},
      {"wrong-answer", {"WA"}},
      {"presentation-error", {"WA"}},
      {"time-limit-exceeded", {"TLE"}},
      {"memory-limit-exceeded", {"MLE"}},
      {"runtime-error", {"RTE"}},
      {"time-limit-exceeded-or-memory-limit-exceeded", {"TLE", "MLE"}},
      {"rejected", {"WA", "TLE", "RTE"}}};
  Expectation rule{.origin = "its tag " + tag};
  if (tag == "time-limit-exceeded-or-accepted") {
    rule.permitted = {"AC", "TLE"};
    return rule;
  }
  const auto found = failures.find(tag);
  if (found == failures.end()) return std::nullopt;
  rule.permitted = rule.sufficient = rule.required = found->second;
  rule.permitted->insert("AC");
  if (rule.required.empty()) rule.time_bound = Expectation::TimeBound::lower;
  if (tag == "time-limit-exceeded") rule.time_bound = Expectation::TimeBound::upper;
  return rule;
}

/// For a type such as "cpp.g++17", where the file's extension would not tell.
std::optional<std::string> language_of_type(std::string_view type) {
  if (type == "python.2" || type == "python.pypy2") return "python2";
  if (type == "cpp.g++") return "cpp11";
  for (const std::string year : {"11", "14", "17", "23"}) {
    if (type.ends_with("g++" + year)) return "cpp" + year;
  }
  return std::nullopt;
}

bool has_named(XmlNode list, std::string_view name) {
  return !list.find_child(
                  [&](XmlNode item) { return lowercase(item.attribute("name").value()) == name; })
              .empty();
}

class PolygonReader {
 public:
  explicit PolygonReader(const fs::path& root)
      : problem_{.name = root.filename(),
                 .format = "Polygon",
                 .layout = {.is_loose = false,
                            .has_case_index = true,
                            .submissions_folder = root / "submissions"},
                 .root = root},
        file_(*icpc::find_inside(root, "problem.xml")),
        text_(read_text(file_, mib(16))) {}

  Problem read() {
    pugi::xml_document document;
    const auto parsed = document.load_buffer(text_.data(), text_.size());
    if (!parsed)
      fail_at(parsed.offset, fmt::format("this is not valid XML: {}", parsed.description()));
    const XmlNode top = document.child("problem");
    const XmlNode judging = top.child("judging");
    const XmlNode testset = judging.find_child_by_attribute("testset", "name", "tests");
    if (!testset) fail(judging, "there is no <testset name=\"tests\">; is this a Polygon package?");
    if (judging.attribute("run-count").as_int(1) != 1) {
      fail(judging, "Polygon problems with a run-count above 1 are not supported");
    }
    problem_.input_file = stream_file(judging, "input-file", "stdin");
    problem_.output_file = stream_file(judging, "output-file", "stdout");
    problem_.limits.time = Seconds(number_in(testset, "time-limit", 86'400'000) / 1000);
    problem_.limits.memory = {static_cast<std::uint64_t>(number_in(testset, "memory-limit", 1e12))};
    problem_.limits.output = mib(256);
    problem_.time_rule.is_binding = false;
    gives_percentages_ = judging.attribute("treat-points-from-checker-as-percent").as_bool();
    note_unknown(judging,
                 "cpu-name cpu-speed input-file output-file run-count "
                 "treat-points-from-checker-as-percent testset");
    note_unknown(testset,
                 "name time-limit memory-limit test-count input-path-pattern output-path-pattern "
                 "answer-path-pattern tests groups");
    if (fs::exists(problem_.root / "problem.yaml")) {
      problem_.warnings.emplace_back("problem.yaml is not used, because there is a problem.xml");
    }
    read_names(top);
    read_tests(testset);
    read_examples(top.child("statements"));
    read_groups(testset);
    read_resources(top.child("files").child("resources"));
    read_assets(top.child("assets"));
    return std::move(problem_);
  }

 private:
  std::string where(std::ptrdiff_t offset) const {
    const auto before = std::string_view(text_).substr(0, std::max<std::ptrdiff_t>(offset, 0));
    return fmt::format("{}:{}", file_.native(), std::ranges::count(before, '\n') + 1);
  }
  [[noreturn]] void fail_at(std::ptrdiff_t offset, std::string_view message) const {
    throw Error("{}: {}", where(offset), message);
  }
  [[noreturn]] void fail(XmlNode node, std::string_view message) const {
    fail_at(node.offset_debug(), message);
  }

  /// Warns, once for each name, of attributes and elements that are not among the `known` words.
  void note_unknown(XmlNode node, std::string_view known) {
    const auto note = [&](const std::string& name) {
      if (name.empty() || std::ranges::count(split(known, ' '), name) > 0) return;
      if (!unknown_names_.insert(name).second) return;
      problem_.warnings.push_back(fmt::format("{}: `{}` of <{}> is unknown, and is not used",
                                              where(node.offset_debug()), name, node.name()));
    };
    for (const pugi::xml_attribute attribute : node.attributes()) note(attribute.name());
    for (const XmlNode child : node.children()) note(child.name());
  }

  double number_in(XmlNode parent, const char* name, double most) const {
    const auto value = parse_number(trim(parent.child_value(name)));
    if (!value || *value < 1 || *value > most) {
      fail(parent, fmt::format("<{}> must hold a number from 1 to {}", name, most));
    }
    return *value;
  }

  double points_of(XmlNode node) const {
    const auto value = parse_number(node.attribute("points").as_string("0"));
    if (!value || *value < 0) fail(node, "`points` must be a number such as 10 or 2.5");
    return *value;
  }

  std::optional<std::string> stream_file(XmlNode judging, const char* key,
                                         std::string_view standard) const {
    std::string name = judging.attribute(key).value();
    if (name.empty() || name == standard) return std::nullopt;
    if (name.starts_with('.') || name.find('/') != std::string::npos) {
      fail(judging, fmt::format("`{}` must be a plain file name", key));
    }
    return name;
  }

  fs::path file_named(XmlNode node, const std::string& name, std::string_view remedy) const {
    const auto path = icpc::find_inside(problem_.root, name);
    if (name.empty() || !path) fail(node, fmt::format("\"{}\" is missing; {}", name, remedy));
    return *path;
  }

  /// Fills in a pattern such as tests/%02d.a.
  fs::path numbered_file(XmlNode testset, const char* key, std::size_t number) const {
    const std::string pattern(trim(testset.child_value(key)));
    const std::size_t start = pattern.find('%');
    const std::size_t end = pattern.find('d', start);
    if (end == std::string::npos || end - start > 3) {
      fail(testset, fmt::format("<{}> must be a pattern such as tests/%02d", key));
    }
    const auto width = parse_integer(pattern.substr(start + 1, end - start - 1)).value_or(1);
    const std::string name = fmt::format("{}{:0{}}{}", pattern.substr(0, start), number,
                                         std::max(width, 1LL), pattern.substr(end + 1));
    return file_named(testset, name, "download the full package, which has every test");
  }

  void read_names(XmlNode top) {
    problem_.name = top.attribute("short-name").as_string(problem_.name.c_str());
    const XmlNode names = top.child("names");
    const XmlNode english = names.find_child_by_attribute("name", "language", "english");
    problem_.title = (english ? english : names.child("name"))
                         .attribute("value")
                         .as_string(problem_.name.c_str());
    for (const XmlNode statement : top.child("statements").children("statement")) {
      const std::string language = statement.attribute("language").value();
      if (const auto path = icpc::find_inside(problem_.root, statement.attribute("path").value())) {
        problem_.statements.emplace(human_language_code(language).value_or(language), *path);
      }
    }
    for (const auto& entry : icpc::visible_entries(problem_.root / "statement-sections")) {
      const auto legend = icpc::find_inside(problem_.root, entry.path() / "legend.tex");
      if (!legend) continue;
      const std::string language = entry.path().filename();
      fs::path& known = problem_.statements[human_language_code(language).value_or(language)];
      if (known.extension() != ".tex") known = *legend;
    }
  }

  void read_tests(XmlNode testset) {
    const auto count = static_cast<std::size_t>(number_in(testset, "test-count", 1e6));
    XmlNode node = testset.child("tests").child("test");
    for (std::size_t number = 1; number <= count; ++number, node = node.next_sibling("test")) {
      TestCase test{.input = numbered_file(testset, "input-path-pattern", number),
                    .answer = numbered_file(testset, "answer-path-pattern", number),
                    .is_sample = node.attribute("sample").as_bool(),
                    .description = node.attribute("description").value(),
                    .points = points_of(node),
                    .whole_share = gives_percentages_ ? 100.0 : 1.0};
      note_unknown(node, "method cmd sample group points description from-file");
      test.name = test.input.lexically_relative(problem_.root);
      test.full_feedback = test.is_sample;
      auto& arguments = test.input_validator_arguments[""] = {"--testset", "tests"};
      const std::string& group = group_of_case_.emplace_back(node.attribute("group").value());
      if (!group.empty()) arguments.insert(arguments.end(), {"--group", group});
      problem_.is_scoring = problem_.is_scoring || test.points > 0;
      problem_.cases.push_back(std::move(test));
    }
    if (node) fail(node, "there are more tests than <test-count> says; correct it");
  }

  /// The samples as the statement prints them, which the setter may have written by hand.
  void read_examples(XmlNode statements) {
    const XmlNode english = statements.find_child_by_attribute("language", "english");
    const std::string language =
        (english ? english : statements.first_child()).attribute("language").as_string("english");
    std::vector<fs::path> inputs;
    for (const char* folder : {"statements", "statement-sections"}) {
      if (!inputs.empty()) break;
      for (const auto& entry : icpc::visible_entries(problem_.root / folder / language)) {
        if (name_matches(entry.path(), {"example.*[0-9]"})) inputs.push_back(entry.path());
      }
    }
    auto input = inputs.begin();
    for (TestCase& test : problem_.cases) {
      if (!test.is_sample || input == inputs.end()) continue;
      test.shown.input = icpc::find_inside(problem_.root, *input);
      test.shown.answer = icpc::find_inside(problem_.root, input->native() + ".a");
      ++input;
    }
  }

  void read_groups(XmlNode testset) {
    auto& groups = problem_.groups;
    const auto rule = gives_percentages_ ? ValidatorScore::share : ValidatorScore::absolute;
    groups.push_back({.validator_score = rule});
    std::map<std::string, std::size_t> index_of{{"", 0}};
    for (std::size_t index = 0; index < problem_.cases.size(); ++index) {
      const auto [found, is_new] = index_of.emplace(group_of_case_[index], groups.size());
      if (is_new) {
        groups[0].members.push_back({true, groups.size()});
        groups.push_back({.name = found->first, .validator_score = rule});
      }
      groups[found->second].members.push_back({false, index});
    }
    for (const XmlNode node : testset.child("groups").children("group")) {
      const auto found = index_of.find(node.attribute("name").value());
      if (found != index_of.end() && found->second != 0) read_group(node, found->second, index_of);
    }
    if (!problem_.is_scoring) groups.clear();
  }

  void read_group(XmlNode node, std::size_t index,
                  const std::map<std::string, std::size_t>& index_of) {
    TestGroup& group = problem_.groups[index];
    note_unknown(node, "name points points-policy feedback-policy dependencies");
    const std::string_view policy = node.attribute("points-policy").as_string("each-test");
    if (policy == "complete-group") {
      score_as_a_whole(node, group);
    } else if (policy != "each-test") {
      fail(node, "`points-policy` must be complete-group or each-test");
    }
    for (const XmlNode dependency : node.child("dependencies").children("dependency")) {
      const auto found = index_of.find(dependency.attribute("group").value());
      if (found == index_of.end() || found->second == 0) continue;
      if (found->second >= index) fail(dependency, "a group can depend only on earlier groups");
      group.prerequisites.push_back(found->second);
    }
  }

  /// The group earns the least share of its points that the checker gives to any of its tests.
  void score_as_a_whole(XmlNode node, TestGroup& group) {
    double total = 0;
    for (const auto& member : group.members) total += problem_.cases[member.index].points;
    if (points_of(node) > 0) total = points_of(node);
    group.max_score = total;
    group.aggregation = Aggregation::min;
    group.validator_score = total > 0 ? ValidatorScore::share : ValidatorScore::ignored;
    group.stops_at_rejection = true;
    if (total == 0) return;
    problem_.is_scoring = true;
    for (const auto& member : group.members) {
      TestCase& test = problem_.cases[member.index];
      if (!gives_percentages_) test.whole_share = test.points > 0 ? test.points : total;
      test.points = total;
    }
  }

  void read_resources(XmlNode resources) {
    std::vector<SolutionResource> for_solutions;
    for (const XmlNode file : resources.children("file")) {
      const fs::path name = file.attribute("path").value();
      if (name.extension() == ".h" || name.extension() == ".hpp") {
        if (const auto path = icpc::find_inside(problem_.root, name)) headers_.push_back(*path);
      }
      if (!file.child("assets").child("asset")) continue;
      note_unknown(file, "path type for-types stages assets");
      const fs::path path = file_named(file, name, "download the package again");
      for (const char* asset : {"checker", "interactor", "validator"}) {
        if (has_named(file.child("assets"), asset)) resources_of_[asset].push_back(path);
      }
      if (!has_named(file.child("assets"), "solution")) continue;
      if (file.child("stages").child("stage") && !has_named(file.child("stages"), "compile")) {
        fail(file,
             "a solution's resource for the stage `run` alone is not supported; add the stage "
             "`compile`");
      }
      for_solutions.push_back(
          {path, file.attribute("for-types").value(), where(file.offset_debug())});
    }
    include_solution_resources(problem_, for_solutions);
  }

  ProgramSource source_of(XmlNode asset) const {
    const XmlNode node = asset.child("source");
    const std::string name = node.attribute("path").value();
    ProgramSource source{.name = fs::path(name).filename(),
                         .location = file_named(asset, name, "download the package again")};
    source.language = language_of_type(node.attribute("type").value());
    return source;
  }

  Validator validator_of(XmlNode asset) {
    Validator validator{source_of(asset), Protocol::testlib};
    validator.source.companions = headers_;
    std::ranges::copy(resources_of_[asset.name()], std::back_inserter(validator.source.companions));
    return validator;
  }

  void read_assets(XmlNode assets) {
    if (!assets.child("checker")) fail(assets, "there is no <checker>; choose one in Polygon");
    note_unknown(assets, "checker interactor validators solutions programs");
    if (std::string_view(assets.child("checker").attribute("type").as_string("testlib")) !=
        "testlib") {
      fail(assets.child("checker"), "only a checker of the type testlib can be run");
    }
    problem_.output_validators.push_back(validator_of(assets.child("checker")));
    if (const XmlNode node = assets.child("interactor")) problem_.interactor = validator_of(node);
    for (const XmlNode node : assets.child("validators").children("validator")) {
      problem_.input_validators.push_back(validator_of(node));
    }
    for (const XmlNode node : assets.child("solutions").children("solution")) {
      const std::string tag = node.attribute("tag").value();
      if (tag == "do-not-run") continue;
      JurySubmission submission{.source = source_of(node),
                                .is_accepted = tag == "main" || tag == "accepted",
                                .is_model = tag == "main"};
      submission.source.name = tag + "/" + submission.source.name;
      if (const auto rule = expectation_of_tag(tag)) submission.expectations.push_back(*rule);
      problem_.submissions.push_back(std::move(submission));
    }
    std::ranges::sort(problem_.submissions, {},
                      [](const JurySubmission& submission) { return submission.source.name; });
  }

  Problem problem_;
  fs::path file_;
  std::string text_;
  std::vector<std::string> group_of_case_;
  std::vector<fs::path> headers_;
  /// By the kind of program that they are built with, such as "checker".
  std::map<std::string, std::vector<fs::path>> resources_of_;
  std::set<std::string> unknown_names_;
  bool gives_percentages_ = false;
};

}  // namespace

Problem load_polygon(const fs::path& root) { return PolygonReader(root).read(); }

}  // namespace judge
