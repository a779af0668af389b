// Test groups and their scores in version 2025-09 and its drafts.
#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/group_keys.hpp"
#include "problem/formats/icpc/legacy_groups.hpp"

namespace judge::icpc {
namespace {

std::optional<double> maximum_in(const Yaml& node) {
  if (lowercase(node.text()) == "unbounded") return std::nullopt;
  if (node.number() < 0) node.fail("a score cannot be negative");
  return node.number();
}

Aggregation aggregation_of(const DataFolder& folder, Aggregation fallback) {
  const Yaml& node = stated_aggregation(folder);
  if (!node) return fallback;
  const std::string word = lowercase(node.text());
  if (word == "pass-fail") return Aggregation::all_or_nothing;
  if (word == "sum") return Aggregation::sum;
  if (word == "min") return Aggregation::min;
  node.fail("expected pass-fail, sum or min");
}

class GroupBuilder {
 public:
  GroupBuilder(Problem& problem, Version version, std::span<const DataFolder> folders)
      : problem_(problem), folders_(folders) {
    follows_early_draft_ = std::ranges::none_of(folders, [&](const DataFolder& folder) {
      return folder.settings_file.filename() == "test_group.yaml" ||
             (version == Version::current && folder.settings_file.empty() &&
              folder.name == "secret");
    });
    infers_maximums_ = version == Version::draft || follows_early_draft_;
  }

  void build() {
    problem_.groups.push_back({.stops_at_rejection = !problem_.is_scoring, .max_score = 0});
    for (const auto& member : folders_[0].members) {
      const DataFolder& folder = folders_[member.index];
      const bool scores = problem_.is_scoring && lowercase(folder.name) == "secret";
      const std::size_t index = add(folder, scores ? 100 : 0, scores, Aggregation::sum);
      problem_.groups[0].members.push_back({true, index});
      if (scores) problem_.groups[0].max_score = problem_.groups[index].max_score;
    }
    const Yaml& total = stated_maximum(folders_[0]);
    if (total && maximum_in(total) != problem_.groups[0].max_score) {
      total.fail("the score is that of data/secret/; state its `max_score` there");
    }
    if (!problem_.is_scoring && std::ranges::none_of(problem_.groups, [](const TestGroup& group) {
          return group.static_check.has_value();
        })) {
      problem_.groups.clear();
    }
  }

 private:
  /// A folder without settings only organises cases, which belong to the group above it.
  void gather(const DataFolder& folder, std::vector<TestGroup::Member>& members) const {
    for (const auto& member : folder.members) {
      if (member.is_group && !follows_early_draft_ &&
          folders_[member.index].settings_file.empty()) {
        gather(folders_[member.index], members);
      } else {
        members.push_back(member);
      }
    }
  }

  std::size_t add(const DataFolder& folder, std::optional<double> share, bool scores,
                  Aggregation usual) {
    TestGroup group{.name = folder.name,
                    .aggregation = Aggregation::all_or_nothing,
                    .validator_score = ValidatorScore::ignored,
                    .max_score = share};
    gather(folder, group.members);
    read_static_check(group, folder.settings);
    if (scores) read_scoring(group, folder, usual);
    group.stops_at_rejection = group.aggregation == Aggregation::all_or_nothing ||
                               (group.aggregation == Aggregation::min &&
                                std::ranges::none_of(group.members, &TestGroup::Member::is_group));

    const std::optional<double> each = scores ? share_of_each(group, folder) : 0;
    for (auto& member : group.members) {
      if (member.is_group) {
        member.index = add(folders_[member.index], each, scores, Aggregation::all_or_nothing);
      } else {
        problem_.cases[member.index].points = each.value_or(0);
      }
    }
    if (scores) fit_maximum_to_subgroups(group, folder);
    finished_[group.name] = problem_.groups.size();
    problem_.groups.push_back(std::move(group));
    return problem_.groups.size() - 1;
  }

  void read_static_check(TestGroup& group, const Yaml& settings) const {
    const Yaml& draft = settings["static_validation"];
    const Yaml& score = draft.is_map() ? draft["score"] : settings["static_validation_score"];
    if (!score && !draft.is_map() && !(draft && draft.boolean())) {
      const Yaml& arguments = settings["static_validator_args"];
      if (!arguments.texts().empty())
        arguments.fail("add a `static_validation_score` to use these");
      return;
    }
    if (!problem_.static_validator) {
      (score ? score : draft).fail("there is no static validator; put it in static_validator/");
    }
    group.static_check = {
        words_of(draft.is_map() ? draft["args"] : settings["static_validator_args"]),
        score && score.text() != "pass-fail" ? std::optional(score.number()) : std::nullopt};
  }

  void read_scoring(TestGroup& group, const DataFolder& folder, Aggregation usual) const {
    group.aggregation = aggregation_of(folder, usual);
    group.min_score = 0;
    if (const Yaml& stated = stated_maximum(folder)) group.max_score = maximum_in(stated);
    // Where the lowest score counts, every case is out of all the points.
    if (group.aggregation == Aggregation::min && group.max_score && group.static_check &&
        group.static_check->points) {
      group.static_check->points = group.max_score;
    }
    if (group.aggregation == Aggregation::all_or_nothing) {
      if (!group.max_score) fail(folder, "a pass-fail group needs a `max_score`");
      group.validator_score = ValidatorScore::forbidden;
    } else if (!group.max_score) {
      group.validator_score = ValidatorScore::required;
    } else {
      group.validator_score =
          follows_early_draft_ ? ValidatorScore::share : ValidatorScore::bounded;
    }
    const Yaml& required = stated_prerequisites(folder);
    for (const std::string& name : required.texts()) {
      if (const auto found = finished_.find(name); found != finished_.end()) {
        group.prerequisites.push_back(found->second);
      } else if (name != "sample") {
        required.fail(
            fmt::format("no group \"{}\" comes before this one; name one such as sample "
                        "or secret/group1",
                        shorten(name, 60)));
      }
    }
  }

  /// The maximum of each member that states none.
  std::optional<double> share_of_each(const TestGroup& group, const DataFolder& folder) const {
    if (!group.max_score) return std::nullopt;
    double stated = group.static_check ? group.static_check->points.value_or(0) : 0;
    double sharers = 0;
    for (const auto& member : group.members) {
      if (member.is_group && stated_maximum(folders_[member.index])) {
        const Yaml& node = stated_maximum(folders_[member.index]);
        if (!maximum_in(node)) node.fail("only an unbounded group can hold an unbounded one");
        stated += node.number();
      } else if (!member.is_group || infers_maximums_ ||
                 group.aggregation == Aggregation::all_or_nothing) {
        ++sharers;
      } else {
        fail(folders_[member.index], "a group of a scoring problem needs a `max_score`");
      }
    }
    if (group.aggregation == Aggregation::min) return group.max_score;
    if (group.aggregation == Aggregation::sum && stated > *group.max_score + 1e-6) {
      fail(folder, fmt::format("its groups are worth {} in all, but its `max_score` is {}", stated,
                               *group.max_score));
    }
    return std::max(0.0, *group.max_score - stated) / std::max(1.0, sharers);
  }

  /// A default that nobody can reach would take a share off every mark.
  void fit_maximum_to_subgroups(TestGroup& group, const DataFolder& folder) const {
    if (!group.max_score || group.aggregation == Aggregation::all_or_nothing ||
        group.members.empty() ||
        !std::ranges::all_of(group.members, &TestGroup::Member::is_group)) {
      return;
    }
    double sum = group.static_check ? group.static_check->points.value_or(0) : 0;
    double least = *group.max_score;
    for (const auto& member : group.members) {
      const double worth = problem_.groups[member.index].max_score.value();
      sum += worth;
      least = std::min(least, worth);
    }
    const double best = group.aggregation == Aggregation::sum ? sum : least;
    if (best > *group.max_score - 1e-6) return;
    const std::string shortfall =
        fmt::format("the groups of data/{} give at most {:g} points", folder.name, best);
    if (stated_maximum(folder) || stated_maximum(folders_[0])) {
      problem_.warnings.push_back(fmt::format("{}, so nobody can reach its `max_score` of {:g}",
                                              shortfall, *group.max_score));
    } else {
      problem_.remarks.push_back(
          fmt::format("{}; state that as its `max_score`, or other judges will take {:g}",
                      shortfall, *group.max_score));
      group.max_score = best;
    }
  }

  [[noreturn]] void fail(const DataFolder& folder, std::string_view message) const {
    const fs::path place =
        folder.settings_file.empty() ? problem_.root / "data" / folder.name : folder.settings_file;
    throw Error("{}: {}", place.native(), message);
  }

  Problem& problem_;
  std::span<const DataFolder> folders_;
  /// In the days of testdata.yaml every folder was a group, and score.txt held a share.
  bool follows_early_draft_ = false;
  bool infers_maximums_ = false;
  std::map<std::string, std::size_t> finished_;
};

}  // namespace

void read_groups(Problem& problem, const Declared& declared, std::span<const DataFolder> folders) {
  const bool has_new_keys = std::ranges::any_of(folders, has_later_group_keys);
  const Yaml* legacy_key = first_legacy_key(declared.grading);
  for (const DataFolder& folder : folders) {
    check_group_keys(problem, folder);
    if (legacy_key == nullptr) legacy_key = first_legacy_key(folder.settings);
  }
  if (!has_new_keys && (declared.version == Version::legacy || legacy_key != nullptr)) {
    read_legacy_groups(problem, declared, folders);
    return;
  }
  if (legacy_key != nullptr) {
    legacy_key->fail(fmt::format(
        "`{}` is legacy grading, and cannot be mixed with `max_score` and the other later keys; "
        "use one kind throughout",
        legacy_key->text()));
  }
  GroupBuilder(problem, declared.version, folders).build();
}

}  // namespace judge::icpc
