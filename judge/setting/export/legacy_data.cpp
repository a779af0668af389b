// data/ in the legacy form, in which every folder is a group and only groups have settings.
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "setting/export/contents.hpp"
#include "setting/yaml_text.hpp"

namespace judge {
namespace {

[[noreturn]] void refuse_as_legacy(std::string_view where, std::string_view what) {
  throw Error("data/{}: the legacy format cannot express {}; export as 2025-09", where, what);
}

class LegacyData {
 public:
  LegacyData(const Problem& problem, PackageContents& contents)
      : problem_(problem), contents_(contents) {}

  void write() {
    contents_.move("data", original_);
    if (problem_.is_scoring) {
      add_group(problem_.groups.front());
    } else {
      for (const TestCase& test : problem_.cases) add_case(test, test.name);
    }
    contents_.drop(original_);
    for (const auto& [folder, flags] : flags_) settings_[folder] += flags;
    for (const auto& [folder, text] : settings_) {
      contents_.put_text(fs::path("data") / folder / "testdata.yaml", text);
    }
  }

 private:
  // All flags are always stated, or a folder would inherit its parent's.
  std::string flags_of(const TestCase& test) {
    if (!test.arguments.empty() || test.files) refuse_as_legacy(test.name, "arguments or files");
    return fmt::format("input_validator_flags: {}\noutput_validator_flags: {}\n",
                       yaml_quoted(input_flags_of(test)),
                       yaml_quoted(as_flags(test, test.output_validator_arguments)));
  }

  static std::string as_flags(const TestCase& test, const std::vector<std::string>& arguments) {
    std::string flags = join(arguments, " ");
    if (split_words(flags) != arguments)
      refuse_as_legacy(test.name, "a validator argument that holds a space");
    return flags;
  }

  std::string input_flags_of(const TestCase& test) {
    const auto& by_name = test.input_validator_arguments;
    if (by_name.empty()) return {};
    const auto is_program = [](const Validator& validator) {
      return validator.source.location.extension() != ".yaml";
    };
    const bool is_for_all =
        by_name.contains("") || std::ranges::count_if(problem_.input_validators, is_program) == 1;
    if (by_name.size() == 1 && is_for_all) return as_flags(test, by_name.begin()->second);
    contents_.warnings.emplace_back("arguments for single input validators are left out");
    return {};
  }

  void add_case(const TestCase& test, const std::string& name, bool is_borrowed = false) {
    const std::string folder = fs::path(name).parent_path();
    const std::string flags = flags_of(test);
    const std::string& shared = flags_.emplace(folder, flags).first->second;
    const auto output_part = [](const std::string& lines) {
      return lines.substr(lines.find('\n'));
    };
    if (is_borrowed ? output_part(shared) != output_part(flags) : shared != flags) {
      refuse_as_legacy(test.name, "validator arguments that differ within a folder");
    }
    if (!names_.insert(name).second) refuse_as_legacy(name, "two cases that would get this name");
    if (test.is_sample && !is_borrowed && !problem_.is_dialogue() && hides_its_files(test)) {
      if (test.shown.input != test.input || test.shown.answer->extension() != ".out") {
        refuse_as_legacy(test.name, "a sample that is shown otherwise than it is judged");
      }
      contents_.warnings.push_back(
          fmt::format("{} will show its .ans, and not its .out", test.name));
    }
    const std::string base = "data/" + name;
    contents_.put_case_file(base + ".in", test.input);
    contents_.put_case_file(base + ".ans", *test.answer);
    if (!test.hint.empty()) contents_.put_text(base + ".hint", test.hint + "\n");
    if (!test.description.empty()) contents_.put_text(base + ".desc", test.description + "\n");
    for (const char* ending : {".interaction", ".png", ".jpg", ".jpeg", ".svg"}) {
      if (!is_borrowed) contents_.move(original_ + "/" + test.name + ending, base + ending);
    }
  }

  // The usual recipe: a subtask is the minimum over its cases, and what is above it a sum.
  void add_group(const TestGroup& group) {
    const bool is_subtask = group.aggregation != Aggregation::sum;
    const bool has_validator = problem_.interactor || !problem_.output_validators.empty();
    std::optional<double> each;
    for (const TestGroup::Member& member : group.members) {
      if (member.is_group) {
        if (group.aggregation == Aggregation::all_or_nothing) {
          refuse_as_legacy(group.name, "a pass-fail group of groups");
        }
        add_group(problem_.groups[member.index]);
        continue;
      }
      const TestCase& test = problem_.cases[member.index];
      const bool is_whole = group.aggregation == Aggregation::all_or_nothing;
      if (has_validator && !is_whole)
        refuse_as_legacy(group.name, "scores that a validator may give");
      each = is_whole ? group.max_score : test.points;
      add_case(test,
               group.name + "/" + replace_all(test.name.substr(group.name.size() + 1), "/", "-"));
    }
    for (const std::size_t required : group.prerequisites) {
      if (!is_subtask || !each) refuse_as_legacy(group.name, "require_pass for such a group");
      borrow_cases(problem_.groups[required], group.name);
    }
    const char* flags = group.name.empty() ? "ignore_sample"
                        : is_subtask       ? "first_error min"
                                           : "first_error accept_if_any_accepted";
    settings_[group.name] =
        fmt::format("on_reject: {}\ngrader_flags: {}\naccept_score: {}\nrange: 0 {}\n",
                    is_subtask && each ? "break" : "continue", flags, each.value_or(0),
                    group.max_score ? fmt::format("{}", *group.max_score) : "inf");
  }

  // A subtask depends on another by holding its cases too.
  void borrow_cases(const TestGroup& from, const std::string& folder) {
    for (const std::size_t required : from.prerequisites)
      borrow_cases(problem_.groups[required], folder);
    for (const TestGroup::Member& member : from.members) {
      if (member.is_group) {
        borrow_cases(problem_.groups[member.index], folder);
        continue;
      }
      const TestCase& test = problem_.cases[member.index];
      const std::string name = folder + "/" + replace_all(test.name, "/", "-");
      if (!names_.contains(name)) add_case(test, name, true);
    }
  }

  const Problem& problem_;
  PackageContents& contents_;
  /// Where the old data waits. No file of a package has a hidden name.
  const std::string original_ = ".data";
  std::set<std::string> names_;
  std::map<std::string, std::string> flags_;
  std::map<std::string, std::string> settings_;
};

}  // namespace

void convert_data_to_legacy(const Problem& problem, PackageContents& contents) {
  const auto has_legacy_rules = [](const TestGroup& group) {
    return group.verdict_rule != VerdictRule::first_error || group.may_forgive() || !group.counts;
  };
  if (std::ranges::any_of(problem.groups, has_legacy_rules)) {
    throw Error("{} mixes a later version with legacy grading, which cannot be converted",
                problem.name);
  }
  LegacyData(problem, contents).write();
}

}  // namespace judge
