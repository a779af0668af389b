#include "base/yaml.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <unordered_set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"

namespace judge {
namespace {

// No UTF-8 text has this byte.
constexpr char hidden_question_mark = '\xff';

// Within braces the parser ends a text at "?", as in {hint: Why?}, although YAML allows it there.
// So it sees only those that can mark a key.
std::string with_question_marks_hidden(std::string text) {
  char last = '\n';
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at - 1] != ' ' && text[at - 1] != '\t') last = text[at - 1];
    if (text[at] != '?') continue;
    const bool may_mark_key = std::string_view("\n-{[,:").find(last) != std::string_view::npos &&
                              (text[at + 1] == ' ' || text[at + 1] == '\n');
    if (!may_mark_key) text[at] = hidden_question_mark;
  }
  return text;
}

constexpr std::string_view key_letters = "abcdefghijklmnopqrstuvwxyz_";

// The parser often notices a slip only in the line after it.
std::string advice_on_line(std::string_view text, int index) {
  const std::vector<std::string_view> lines = split(text, '\n');
  std::string advice = "A text needs quotes if it has \": \" in it, or begins with a symbol";
  std::string shown;
  for (int at = std::max(index - 1, 0); at <= index && at < std::ssize(lines); ++at) {
    shown += fmt::format("\n{:>5}| {}", at + 1, shorten(lines[at], 200));
    const std::string_view line = trim(lines[at]);
    const std::string_view word = line.substr(0, line.find_first_not_of(key_letters));
    if (!word.empty() && line.find(": ") == std::string_view::npos && !line.ends_with(':'))
      advice = fmt::format("Line {} may lack a colon and a space after `{}`", at + 1, word);
    if (std::ranges::count(line, '{') > std::ranges::count(line, '}'))
      advice = fmt::format("Line {} may lack a closing }}", at + 1);
    // These two cannot be seen.
    if (lines[at].find('\t') < lines[at].find_first_not_of(" \t"))
      advice = fmt::format("Line {} is indented with a tab; use spaces", at + 1);
    if (lines[at].find("\u00a0") != std::string_view::npos)
      advice = fmt::format("Line {} has a no-break space; type its spaces again", at + 1);
  }
  return fmt::format(". {}:{}", advice, shown);
}

}  // namespace

// Builds the tree from the parser's events, so that a limit is met before the memory is spent.
class Yaml::Builder : public YAML::EventHandler {
 public:
  explicit Builder(const std::string& name) : file_(std::make_shared<std::string>(name)) {
    root.file_ = file_;
  }

  Yaml root;

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    open(mark, Kind::null, anchor);
    close();
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Yaml& node = open(mark, Kind::scalar, anchor);
    node.text_ = value;
    std::ranges::replace(node.text_, hidden_question_mark, '?');
    node.quoted_ = tag == "!";
    spend({0, value.size()}, node);
    close();
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Yaml& node = open(mark, Kind::null, YAML::NullAnchor);
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end()) node.fail("an alias stands inside the value that it names");
    spend(target->second.cost, node);
    reach(target->second.height, node);
    node = target->second.node;
    close();
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open(mark, Kind::list, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open(mark, Kind::map, anchor);
  }
  void OnMapEnd() override {
    pair_up(open_.back().node);
    close();
  }

  static void emit(const Yaml& node, YAML::Emitter& out) {
    if (node.is_map()) {
      out << YAML::BeginMap;
      for (const auto& [key, value] : node.entries_) {
        emit(key, out << YAML::Key);
        emit(value, out << YAML::Value);
      }
      out << YAML::EndMap;
    } else if (node.is_list()) {
      out << YAML::BeginSeq;
      for (const Yaml& item : node.items_) emit(item, out);
      out << YAML::EndSeq;
    } else if (node.is_null()) {
      out << YAML::Null;
    } else {
      out << (node.quoted_ ? YAML::DoubleQuoted : YAML::Auto) << node.text_;
    }
  }

 private:
  struct Cost {
    std::size_t nodes = 0;
    std::size_t bytes = 0;
  };
  struct Part {
    Yaml node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    Cost cost;  // While open, what had been spent before it; once closed, its own.
    int height = 0;
  };

  Yaml& open(const YAML::Mark& mark, Kind kind, YAML::anchor_t anchor) {
    Yaml& node = open_.emplace_back(Part{.anchor = anchor, .cost = spent_}).node;
    node.kind_ = kind;
    node.line_ = mark.line + 1;
    node.column_ = mark.column + 1;
    node.file_ = file_;
    reach(0, node);
    spend({1, 0}, node);
    return node;
  }

  void close() {
    Part part = std::move(open_.back());
    open_.pop_back();
    if (part.anchor != YAML::NullAnchor) {
      part.cost = {spent_.nodes - part.cost.nodes, spent_.bytes - part.cost.bytes};
      spend(part.cost, part.node);
      anchors_[part.anchor] = part;
    }
    if (open_.empty()) {
      root = std::move(part.node);
      return;
    }
    open_.back().height = std::max(open_.back().height, part.height + 1);
    open_.back().node.items_.push_back(std::move(part.node));
  }

  void reach(int height, const Yaml& at) {
    open_.back().height = height;
    if (std::ssize(open_) + height > depth_limit) {
      at.fail(fmt::format("nesting goes past the limit of {} levels", depth_limit));
    }
  }

  void spend(Cost cost, const Yaml& at) {
    spent_ = {spent_.nodes + cost.nodes, spent_.bytes + cost.bytes};
    if (spent_.nodes > node_limit || spent_.bytes > 4 * size_limit.count) {
      at.fail(fmt::format("with its aliases expanded, the file passes the limit of {} values or {}",
                          node_limit, to_string(Bytes{4 * size_limit.count})));
    }
  }

  // {limit: 1,5} is valid YAML, with a limit of 1 and a key "5".
  static void refuse_number_cut_at_comma(const Yaml& before, const Yaml& key) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    if (before.text_.empty() || key.text_.empty() || key.line_ != before.line_ ||
        key.column_ != before.column_ + std::ssize(before.text_) + 1 ||
        !is_digit(before.text_.back()) || !is_digit(key.text_.front())) {
      return;
    }
    key.fail(fmt::format(
        "within braces a comma ends a value, which cuts \"{},{}\" short; write a number as in 1.5 "
        "or 1000, and put a text in quotes",
        shorten(before.text_, 40), shorten(key.text_, 40)));
  }

  // Turns the alternating keys and values gathered in items_ into entries.
  static void pair_up(Yaml& map) {
    std::vector<Yaml> parts = std::exchange(map.items_, {});
    std::unordered_set<std::string> seen;
    std::vector<Yaml> merged;
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
      Yaml& key = parts[i];
      Yaml& value = parts[i + 1];
      if (value.is_null() && !map.entries_.empty())
        refuse_number_cut_at_comma(map.entries_.back().value, key);
      // The parser places an empty value at the next token, which may be lines away.
      if (value.is_null()) value.line_ = key.line_;
      if (key.is_null()) key.kind_ = Kind::scalar;  // `~:` counts as the key "".
      if (key.text() == "<<" && !key.quoted_) {
        merged = value.is_list() ? std::move(value.items_) : std::vector{std::move(value)};
      } else if (seen.insert(key.text_).second) {
        map.entries_.push_back({std::move(key), std::move(value)});
      } else {
        key.fail(fmt::format("the key \"{}\" appears twice; remove one", key.text_));
      }
    }
    for (const Yaml& source : merged) {
      for (const Entry& entry : source.entries()) {
        if (seen.insert(entry.key.text_).second) map.entries_.push_back(entry);
      }
    }
  }

  std::shared_ptr<const std::string> file_;
  std::vector<Part> open_;
  std::map<YAML::anchor_t, Part> anchors_;
  Cost spent_;
};

Yaml Yaml::load(const fs::path& file) { return parse(read_text(file, size_limit), file); }

Yaml Yaml::parse(std::string_view text, const std::string& name) {
  // YAML takes a lone CR for a line end, but the parser does not.
  const std::string lines = replace_all(replace_all(text, "\r\n", "\n"), "\r", "\n");
  std::istringstream stream{with_question_marks_hidden(lines)};
  Builder builder(name);
  try {
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    if (Builder next(name); parser.HandleNextDocument(next) && next.root) {
      next.root.fail("this starts a second YAML document; remove the \"---\" line before it");
    }
  } catch (const YAML::Exception& error) {
    throw Error("{}:{}: this is not valid YAML: {}; check the indentation and quotes{}", name,
                error.mark.line + 1, error.msg, advice_on_line(lines, error.mark.line));
  }
  return std::move(builder.root);
}

const std::string& Yaml::text() const {
  if (!is_scalar()) fail("expected a single value here, such as a word or a number");
  return text_;
}

double Yaml::number() const {
  if (const auto value = parse_number(text())) return *value;
  fail(fmt::format("expected a number such as 2 or 0.5, not \"{}\"", shorten(text_, 40)));
}

long long Yaml::integer() const {
  if (const auto value = parse_integer(text())) return *value;
  fail(fmt::format("expected a whole number, not \"{}\"", shorten(text_, 40)));
}

bool Yaml::boolean() const {
  if (bool value = false; YAML::convert<bool>::decode(YAML::Node(text()), value)) return value;
  fail(fmt::format("expected true or false, not \"{}\"", shorten(text_, 40)));
}

std::vector<std::string> Yaml::texts() const {
  std::vector<std::string> result;
  for (const Yaml& item : as_list()) result.push_back(item.text());
  return result;
}

const std::vector<Yaml>& Yaml::items() const {
  if (!is_list() && !is_null()) fail("expected a list here, with \"- \" before each item");
  return items_;
}

const std::vector<Yaml::Entry>& Yaml::entries() const {
  if (!is_map() && !is_null()) fail("expected lines of the form \"key: value\" here");
  return entries_;
}

std::span<const Yaml> Yaml::as_list() const {
  return is_scalar() ? std::span(this, 1) : std::span(items());
}

bool Yaml::has(std::string_view key) const {
  return std::ranges::any_of(entries(), [&](const Entry& entry) { return entry.key.text_ == key; });
}

const Yaml& Yaml::operator[](std::string_view key) const {
  for (const Entry& entry : entries()) {
    if (entry.key.text_ == key) return entry.value;
  }
  static const Yaml absent;
  return absent;
}

std::vector<std::string> Yaml::unknown_keys(std::span<const std::string_view> known) const {
  std::vector<std::string> messages;
  for (const auto& [key, value] : entries()) {
    if (std::ranges::find(known, key.text_) != known.end()) continue;
    const std::string before_colon = key.text_.substr(0, key.text_.find(':'));
    std::string remedy = std::ranges::find(known, before_colon) != known.end()
                             ? "; put a space after the colon"
                             : did_you_mean(key.text_, known);
    if (remedy.empty()) {
      remedy =
          "; the keys here are " + join(std::vector<std::string>(known.begin(), known.end()), ", ");
    }
    messages.push_back(
        fmt::format("{}: unknown key \"{}\"{}", key.where(), shorten(key.text_, 60), remedy));
  }
  return messages;
}

void Yaml::allow_only(std::initializer_list<std::string_view> known) const {
  const auto messages = unknown_keys(known);
  if (!messages.empty()) throw Error("{}", messages.front());
}

std::string Yaml::where() const { return file_ ? fmt::format("{}:{}", *file_, line_) : "YAML"; }

void Yaml::fail(std::string_view message) const { throw Error("{}: {}", where(), message); }

std::string Yaml::dump() const {
  YAML::Emitter out;
  Builder::emit(*this, out);
  return std::string(out.c_str()) + '\n';
}

}  // namespace judge
