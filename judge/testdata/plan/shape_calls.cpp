#include "testdata/plan/shape_calls.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/package.hpp"
#include "testdata/input_check.hpp"
#include "testdata/input_shape.hpp"

namespace judge {
namespace {

constexpr std::string_view large_option = "--large=";

// Comments, quotes and layout play no part.
void add_tree(const Yaml& node, Key& key) {
  if (node.is_scalar()) {
    key.add("text", node.text());
  } else if (node.is_list()) {
    for (const Yaml& item : node.items()) add_tree(item, key.add("item", ""));
  } else {
    for (const auto& [name, value] : node.entries()) add_tree(value, key.add("key", name.text()));
  }
  key.add("end", "");
}

}  // namespace

ShapeCalls::ShapeCalls(const Problem& problem, IsShipped is_shipped)
    : problem_(problem), is_shipped_(std::move(is_shipped)) {
  const auto file = icpc::find_inside(problem.root, shape::package_path);
  if (!file) return;
  shape_ = shape::load_for(problem);
  Key key("shape as written 1");
  add_tree(Yaml::parse(expand_constants(read_text(*file), problem.constants), *file), key);
  shape_digest_ = key.digest();
}

bool ShapeCalls::apply_settings(const std::string& name, std::optional<std::string_view> planned,
                                TestCase& settings) const {
  const fs::path file = problem_.root / "data" / name;
  if (is_shipped_(name)) {
    icpc::require_inside(file, problem_.root);
    icpc::apply_case_settings(problem_, {}, read_text(file, Yaml::size_limit), file, settings);
    return true;
  }
  if (planned) icpc::apply_case_settings(problem_, {}, *planned, file, settings);
  return planned.has_value();
}

void ShapeCalls::narrow(GeneratorCall& call, std::uint32_t seed, const TestCase& settings) const {
  Key key("shape call 1");
  key.add("shape", shape_digest_)
      .add_each("argument", call.arguments)
      .add("seed", std::to_string(seed));
  if (std::erase(call.arguments, whole_option) == 0) {
    call.narrowing = narrowing_of(*shape_, problem_, settings);
    // All of them, since which ones narrow is for each release to say.
    key.add_each("group", shape_arguments_of(settings));
  }
  call.shape_step = key.digest();
}

void ShapeCalls::narrow_suite(GeneratorCall& suite) const {
  const std::vector<std::string> words = std::exchange(suite.arguments, {});
  for (const std::string& word : std::span(words).subspan(1)) {
    if (word.starts_with(large_option)) {
      suite.most_large = parse_integer(word.substr(large_option.size()));
      if (suite.most_large >= 0) continue;
    }
    (clearly_narrows(*shape_, word) ? suite.narrowing : suite.arguments).push_back(word);
  }
  if (!std::exchange(suite.uses_seed, true)) suite.arguments.emplace_back("{seed}");
  suite.is_of_suite = true;
}

const std::vector<shape::SuiteCase>& ShapeCalls::cases_of(const GeneratorCall& suite) {
  if (!suites_.contains(suite.narrowing)) {
    suites_.emplace(suite.narrowing, shape::suite(narrowed(*shape_, suite.narrowing)));
  }
  return suites_.at(suite.narrowing);
}

std::vector<std::string> ShapeCalls::members_of(const GeneratorCall& suite) {
  std::vector<std::string> names;
  long long large = 0;
  for (const shape::SuiteCase& member : cases_of(suite)) {
    if (member.is_full && suite.most_large && ++large > suite.most_large) continue;
    names.push_back(member.name);
  }
  return names;
}

GeneratorCall ShapeCalls::call_of_member(const GeneratorCall& suite, const std::string& member) {
  GeneratorCall call = suite;
  call.text += ' ' + member;
  call.shape_step = step_of_member(suite, member);
  const auto& cases = cases_of(suite);
  const auto known = std::ranges::find(cases, member, &shape::SuiteCase::name);
  const auto own = split_words(known == cases.end() ? "" : known->arguments);
  call.arguments.insert(call.arguments.begin(), own.begin(), own.end());
  return call;
}

std::string ShapeCalls::step_of_member(const GeneratorCall& suite, const std::string& member) {
  return Key("suite member 1").add("suite", suite.shape_step).add("member", member).digest();
}

}  // namespace judge
