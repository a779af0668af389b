#include "testdata/plan/entry_reader.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/keys.hpp"

namespace judge {
namespace {

using Keys = std::vector<std::string_view>;

Keys joined(Keys first, const Keys& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// `type`, `visualizer`, `testdata.yaml`, `parallel` and `gitignore_generated` are older keys.
const Keys inherited_keys = {"solution", "random_salt", "retries", "type", "visualizer"};
const Keys keys_that_make_a_case =
    joined({"generate", "copy", "count", "match"},
           {case_file_kinds.begin(), case_file_kinds.begin() + inline_kinds});
const Keys case_entry_keys = joined(keys_that_make_a_case, inherited_keys);
const Keys folder_entry_keys =
    joined({"data", "include", "test_group.yaml", "testdata.yaml"}, inherited_keys);
const Keys root_entry_keys =
    joined(folder_entry_keys, {"generators", "version", "parallel", "gitignore_generated"});

std::vector<long long> count_range(const Yaml& count) {
  const std::string_view text = count.text();
  const std::size_t dots = text.find("..=");
  const bool is_range = dots != std::string_view::npos;
  const auto low = is_range ? parse_integer(text.substr(0, dots)) : 1;
  const auto high = parse_integer(is_range ? text.substr(dots + 3) : text);
  if (!low || !high || *low > *high) {
    count.fail("count must be a number from 1 up, a list of numbers, or a range such as 3..=7");
  }
  if (static_cast<std::uint64_t>(*high) - *low >= GenerationPlan::case_limit) {
    count.fail(fmt::format("count goes past the limit of {} cases", GenerationPlan::case_limit));
  }
  std::vector<long long> values(*high - *low + 1);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = *low + static_cast<long long>(i);
  return values;
}

std::vector<long long> count_list(const Yaml& count) {
  std::vector<long long> values;
  std::set<long long> seen;
  for (const Yaml& item : count.items()) {
    values.push_back(item.integer());
    if (!seen.insert(values.back()).second) item.fail("this value is in the count twice");
  }
  if (values.empty()) count.fail("count needs at least one value");
  return values;
}

std::string link_target(const Yaml& link, const std::string& kind) {
  link.allow_only({"link"});
  if (!kind.ends_with(".statement") && !kind.ends_with(".download")) {
    link.fail(fmt::format("{} must be text; write it in quotes, or after a |", kind));
  }
  const std::string side = kind.substr(0, kind.find('.'));
  const std::string other = side + (kind.ends_with(".download") ? ".statement" : ".download");
  const std::string target = link["link"] ? link["link"].text() : "";
  if (target != side && target != other) {
    link.fail(fmt::format("{} can be a link only to {} or {}", kind, side, other));
  }
  return target;
}

void read_patterns(const Yaml& match, CaseRule& rule) {
  const auto add = [&](const char* kind, const Yaml& patterns) {
    for (const std::string& pattern : patterns.texts()) rule.patterns.emplace(kind, pattern);
  };
  if (!match.is_map()) return add("in", match);
  match.allow_only({"in", "ans"});
  add("in", match["in"]);
  add("ans", match["ans"]);
}

}  // namespace

EntryReader::EntryReader(std::string_view source,
                         const std::map<std::string, std::string>& constants,
                         std::vector<std::string>& unknown_keys)
    : lines_(split(source, '\n')), constants_(constants), unknown_keys_(unknown_keys) {}

bool EntryReader::is_case(const Yaml& entry) {
  if (entry.is_list()) entry.fail("expected a case or a folder; a list belongs under \"data:\"");
  const auto has = [&](std::string_view key) { return entry.has(key); };
  return !entry.is_map() || std::ranges::any_of(keys_that_make_a_case, has);
}

CountValues EntryReader::counts_of(const Yaml& entry) {
  if (!entry.is_map() || !entry["count"]) return {{1, ""}};
  const Yaml& count = entry["count"];
  const std::vector<long long> values = count.is_list() ? count_list(count) : count_range(count);
  const auto [low, high] = std::ranges::minmax(values);
  const bool consecutive = static_cast<std::uint64_t>(high) - low == values.size() - 1;
  const std::size_t width =
      consecutive ? std::max(std::to_string(low).size(), std::to_string(high).size()) : 1;
  CountValues counts;
  for (const long long value : values) {
    counts.emplace_back(value, fmt::format("-{:0{}}", value, width));
  }
  return counts;
}

InheritedSettings EntryReader::settings_of(const Yaml& entry, InheritedSettings inherited) {
  if (const Yaml& solution = entry["solution"]) {
    inherited.solution = fs::path(solution.text()).relative_path().lexically_normal();
    inherited.solution_where = solution.where();
    if (!solution.text().starts_with('/') || inherited.solution->empty() ||
        *inherited.solution->begin() == "..") {
      solution.fail("write the solution's path within the package, as /submissions/accepted/a.cpp");
    }
  } else if (entry.has("solution")) {
    inherited.solution = fs::path();
  }
  if (const Yaml& salt = entry["random_salt"]) inherited.salt = salt.text();
  if (const Yaml& retries = entry["retries"]) {
    if (retries.integer() < 1 || retries.integer() > 1'000'000) {
      retries.fail("retries is the number of attempts in all, from 1 to 1000000");
    }
    inherited.attempts = static_cast<int>(retries.integer());
  }
  return inherited;
}

fs::path EntryReader::generators_path(const Yaml& at, const std::string& path) {
  const fs::path normal = fs::path(path).lexically_normal();
  if (normal.empty() || normal.is_absolute() || *normal.begin() == "..") {
    at.fail(fmt::format("\"{}\" must be a path beneath generators/", shorten(path, 60)));
  }
  return "generators" / normal;
}

CaseRule EntryReader::rule_of(const Yaml& entry, const InheritedSettings& inherited) const {
  CaseRule rule{.where = entry.where(), .settings = inherited, .is_manual = entry.is_null()};
  const auto copy_from = [&](const Yaml& path) {
    rule.copy = generators_path(path, path.text());
    if (rule.copy->extension() == ".in") rule.copy->replace_extension();
  };
  if (entry.is_scalar()) {
    if (entry.text().ends_with(".in") && split_words(entry.text()).size() == 1) {
      copy_from(entry);
    } else {
      rule.command = expand_constants(entry.text(), constants_);
    }
  }
  if (!entry.is_map()) return rule;

  check_keys(entry, case_entry_keys);
  rule.settings = settings_of(entry, inherited);
  if (const Yaml& command = entry["generate"])
    rule.command = expand_constants(command.text(), constants_);
  if (const Yaml& copy = entry["copy"]) copy_from(copy);
  read_files(entry, rule);
  read_patterns(entry["match"], rule);
  const auto has = [&](const char* kind) { return rule.texts.contains(kind); };
  if (!rule.command && !rule.copy && !has("in") && !has("in.statement") && !has("interaction")) {
    entry.fail("this case has no input; give it \"in\", \"generate\" or \"copy\"");
  }
  return rule;
}

void EntryReader::read_files(const Yaml& entry, CaseRule& rule) const {
  for (const std::string_view key : std::span(case_file_kinds).first(inline_kinds)) {
    const std::string kind(key);
    const Yaml& value = entry[kind];
    if (value.is_list()) {
      value.fail(fmt::format("{} must be text; write it in quotes, or after a |", kind));
    } else if (value.is_scalar()) {
      const bool unfinished = !value.text().empty() && !value.text().ends_with('\n');
      rule.texts[kind] = value.text() + (unfinished ? "\n" : "");
    } else if (value.is_map() && kind == "yaml") {
      rule.texts[kind] = file_text_of(value);
    } else if (value.is_map()) {
      rule.links[kind] = link_target(value, kind);
    }
  }
  for (const auto& [kind, target] : rule.links) {
    if (rule.links.contains(target)) entry[kind].fail("a link cannot lead to another link");
  }
}

void EntryReader::check_folder_keys(const Yaml& entry, bool is_root) const {
  // A case whose only key is misspelt looks like a folder.
  const bool may_be_case = !is_root && !entry.has("data");
  check_keys(entry, is_root       ? root_entry_keys
                    : may_be_case ? joined(folder_entry_keys, keys_that_make_a_case)
                                  : folder_entry_keys);
}

void EntryReader::check_keys(const Yaml& entry, std::span<const std::string_view> known) const {
  const std::vector<std::string> messages = entry.unknown_keys(known);
  auto message = messages.begin();
  for (const auto& [key, value] : entry.entries()) {
    if (std::ranges::find(known, key.text()) != known.end()) continue;
    icpc::refuse_misplaced_setting(key);
    if (!did_you_mean(key.text(), known).empty()) throw Error("{}", *message);
    unknown_keys_.push_back(*message++);
  }
}

std::string EntryReader::file_text_of(const Yaml& map) const {
  std::string canonical = map.dump();
  const std::size_t indent = map.column() - 1;
  std::string text;
  for (std::size_t i = map.line() - 1; i < lines_.size(); ++i) {
    if (!text.empty() && lines_[i].find_first_not_of(' ') < indent) break;
    text.append(lines_[i].substr(std::min(indent, lines_[i].size()))) += '\n';
  }
  text = std::string(trim(text)) + '\n';
  try {
    if (Yaml::parse(text, "").dump() == canonical) return text;
  } catch (const Error&) {
    return canonical;  // Its lines do not stand alone, as when they use an alias.
  }
  return canonical;
}

}  // namespace judge
