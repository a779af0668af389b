#include "setting/new/problem_list.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/yaml.hpp"
#include "problem/contest.hpp"
#include "setting/yaml_text.hpp"

namespace judge {
namespace {

// Other tools would read an id such as 2048 or no as a number or a truth value.
std::string as_yaml_text(const std::string& text) {
  const bool is_safe = RE2::FullMatch(text, "[A-Za-z][A-Za-z0-9_-]*") &&
                       !RE2::FullMatch(text, "(?i)true|false|null|yes|no|on|off");
  return is_safe ? text : yaml_quoted(text);
}

std::string next_label(const std::vector<Contest::Entry>& entries) {
  std::string label = "A";
  if (!entries.empty()) {
    label = std::ranges::max(entries, comes_before, &Contest::Entry::label).label;
  }
  while (std::ranges::count(entries, label, &Contest::Entry::label) > 0) label = label_after(label);
  return label;
}

std::string newline_in(std::string_view text) {
  if (text.find("\r\n") != text.npos) return "\r\n";
  return text.find('\n') == text.npos && text.find('\r') != text.npos ? "\r" : "\n";
}

/// The text of problems.yaml, to which entries are added.
class ProblemListText {
 public:
  explicit ProblemListText(const fs::path& file)
      : name_(file), text_(read_file(file, Yaml::size_limit)), newline_(newline_in(text_)) {
    if (text_.starts_with(byte_order_mark)) mark_ = byte_order_mark;
    text_.erase(0, mark_.size());
    if (!text_.empty() && !text_.ends_with(newline_.back())) text_ += newline_;
  }

  std::string text() const { return mark_ + text_; }
  std::size_t size() const { return items_in(text_).size(); }

  // Where a list ends is the parser's to say, so places are tried from the end of the file.
  void add(const std::string& id, const std::string& label) {
    const std::vector<Yaml> items = items_in(text_);
    std::vector<std::string> fields{"id: " + as_yaml_text(id), "label: " + as_yaml_text(label)};
    if (const auto last = greatest_ordinal(items))
      fields.push_back(fmt::format("ordinal: {}", *last + 1));
    const std::string lines = lines_of(fields, items);
    const std::string braced = "{" + join(fields, ", ") + "}";
    const auto insert = [&](std::size_t place, const std::string& addition) {
      const std::string changed = std::string(text_).insert(place, addition);
      if (!has_one_more(changed, items, id)) return false;
      text_ = changed;
      return true;
    };
    int tries = 0;
    for (std::size_t place = text_.size() + 1; place-- > 0 && tries < most_tries;) {
      if (place == 0 || text_[place - 1] == newline_.back()) {
        ++tries;
        if (insert(place, lines)) return;
      }
      if (text_[place] != ']') continue;
      ++tries;
      const std::size_t end = text_.find_last_not_of(" \t\r\n", place - 1) + 1;
      for (const char* comma : {", ", "", " "}) {
        if (insert(end, comma + braced) || insert(place, comma + braced)) return;
      }
    }
    throw Error("{}: cannot tell where its list ends", name_);
  }

 private:
  static constexpr int most_tries = 200;

  std::vector<Yaml> items_in(const std::string& text) const {
    const Yaml list = Yaml::parse(text, name_);
    return listed_items(list);
  }

  static std::optional<long long> greatest_ordinal(const std::vector<Yaml>& items) {
    std::optional<long long> greatest;
    for (const Yaml& item : items) {
      if (item["ordinal"]) greatest = std::max(greatest, std::optional(item["ordinal"].integer()));
    }
    return greatest;
  }

  // Indented as the last entry is, and on one line if that one is.
  std::string lines_of(const std::vector<std::string>& fields,
                       const std::vector<Yaml>& items) const {
    std::string indent;
    std::string brace;
    const std::vector<std::string_view> lines = split(text_, newline_.back());
    const std::size_t last = items.empty() ? 0 : items.back().line();
    for (std::size_t line = std::min(last, lines.size()); line > 0; --line) {
      if (RE2::PartialMatch(std::string(lines.at(line - 1)), R"(^( *)-(?:\s+|$)(\{?))", &indent,
                            &brace))
        break;
    }
    return indent + "- " +
           (brace.empty() ? join(fields, newline_ + indent + "  ")
                          : "{" + join(fields, ", ") + "}") +
           newline_;
  }

  bool has_one_more(const std::string& text, const std::vector<Yaml>& before,
                    const std::string& id) const try {
    const std::vector<Yaml> after = items_in(text);
    return after.size() == before.size() + 1 && after.back()["id"].text() == id &&
           std::ranges::equal(before, std::span(after).first(before.size()), {}, &Yaml::dump,
                              &Yaml::dump);
  } catch (const Error&) {
    return false;
  }

  std::string name_;
  std::string text_;
  std::string newline_;
  std::string mark_;
};

}  // namespace

std::optional<ListedProblem> list_in_contest(const fs::path& package) {
  const fs::path location = fs::canonical(package);
  fs::path root = location.parent_path();
  if (root.filename() == "problems" && !has_contest_files(root)) root = root.parent_path();
  ListedProblem listed{.list = root / "problems.yaml"};
  if (!fs::exists(listed.list)) return std::nullopt;

  const std::string id = location.filename();
  std::vector<Contest::Entry> entries = read_contest(root, MissingProblems::kept).problems;
  ProblemListText list(listed.list);
  if (list.size() == 0) {
    // An empty list stands for all packages, which must not drop out now.
    std::erase_if(entries, [&](const Contest::Entry& entry) { return entry.location == location; });
    for (std::size_t index = 0; index < entries.size(); ++index) {
      entries[index].label = index == 0 ? "A" : label_after(entries[index - 1].label);
      list.add(entries[index].id(), entries[index].label);
    }
  }
  if (const auto found = std::ranges::find(entries, id, &Contest::Entry::id);
      found != entries.end()) {
    if (found->location != location) throw Error("the contest has another problem named {}", id);
    return ListedProblem{listed.list, found->label, false};
  }
  listed.label = next_label(entries);
  list.add(id, listed.label);
  rewrite_file(listed.list, list.text());
  return listed;
}

}  // namespace judge
