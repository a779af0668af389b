#include "problem/formats/library_checker/info.hpp"

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"

namespace judge::library_checker {
namespace {

class InfoReader {
 public:
  explicit InfoReader(const fs::path& file) : file_(file) {}

  Info read() && {
    const toml::table top = parse();
    note_unknown_keys(top, "title timelimit forum checker verifier tests solutions params");
    info_.title = value_at<std::string>(top, "title", "a text in quotes");
    const auto seconds = value_at<double>(top, "timelimit", "a number of seconds");
    if (!seconds || !(*seconds > 0 && *seconds <= 86'400)) {
      fail(seconds ? top.at("timelimit") : top,
           "Library Checker needs a line such as timelimit = 5.0");
    }
    info_.time_limit = Seconds(*seconds);
    info_.checker = path_at(top, "checker").value_or("checker.cpp");
    info_.verifier = path_at(top, "verifier").value_or("verifier.cpp");
    for (const toml::table* entry : entries_at(top, "tests")) read_tests(*entry);
    if (info_.tests.empty()) fail(top, "Library Checker needs at least one entry [[tests]]");
    for (const toml::table* entry : entries_at(top, "solutions")) read_solution(*entry);
    if (const toml::node* params = top.get("params")) read_params(*params);
    return std::move(info_);
  }

 private:
  toml::table parse() const {
    try {
      return toml::parse(read_text(file_, mib(1)));
    } catch (const toml::parse_error& error) {
      throw Error("{}:{}: this is not valid TOML: {}", file_.native(), error.source().begin.line,
                  error.description());
    }
  }

  std::string where(const toml::node& node) const {
    return fmt::format("{}:{}", file_.filename().native(), node.source().begin.line);
  }
  [[noreturn]] void fail(const toml::node& node, std::string_view message) const {
    throw Error("{}/{}: {}", file_.parent_path().native(), where(node), message);
  }

  void note_unknown_keys(const toml::table& table, std::string_view known) {
    const std::vector<std::string_view> keys = split(known, ' ');
    for (const auto& [key, node] : table) {
      if (std::ranges::count(keys, key.str()) > 0) continue;
      info_.warnings.push_back(fmt::format("{}: `{}` is unknown, and is not used{}", where(node),
                                           key.str(), did_you_mean(key.str(), keys)));
    }
  }

  template <typename Value>
  std::optional<Value> value_at(const toml::table& table, std::string_view key,
                                std::string_view kind) const {
    const toml::node* node = table.get(key);
    if (node == nullptr) return std::nullopt;
    if (auto value = node->value<Value>()) return value;
    fail(*node, fmt::format("`{}` must be {}", key, kind));
  }

  bool is_set(const toml::table& table, std::string_view key) const {
    return value_at<bool>(table, key, "true or false").value_or(false);
  }

  std::optional<fs::path> path_at(const toml::table& table, std::string_view key) const {
    const auto text = value_at<std::string>(table, key, "a file's name in quotes");
    if (!text) return std::nullopt;
    fs::path path = fs::path(*text).lexically_normal();
    if (path.empty() || path.is_absolute() || path.native().starts_with('.')) {
      fail(table.at(key), fmt::format("`{}` must name a file within the problem's folder", key));
    }
    return path;
  }

  fs::path name_of(const toml::table& entry) const {
    const auto name = path_at(entry, "name");
    if (!name) fail(entry, "this entry needs a line such as name = \"small.cpp\"");
    return *name;
  }

  std::vector<const toml::table*> entries_at(const toml::table& top, std::string_view key) const {
    std::vector<const toml::table*> entries;
    const toml::node* list = top.get(key);
    if (list == nullptr) return entries;
    const std::string remedy = fmt::format("start each entry with a line [[{}]]", key);
    if (!list->is_array()) fail(*list, remedy);
    for (const toml::node& entry : *list->as_array()) {
      if (!entry.is_table()) fail(entry, remedy);
      entries.push_back(entry.as_table());
    }
    return entries;
  }

  void read_tests(const toml::table& entry) {
    constexpr std::int64_t most = 10'000;
    note_unknown_keys(entry, "name number");
    const fs::path name = name_of(entry);
    if (name.extension() != ".cpp" && name.extension() != ".in") {
      fail(entry, "the `name` of tests must end in .cpp or .in");
    }
    const auto count = value_at<std::int64_t>(entry, "number", "a whole number");
    if (!count || *count < 0 || *count > most) {
      fail(entry, fmt::format("this entry needs a `number` of tests, from 0 to {}", most));
    }
    info_.tests.push_back({where(entry), name, static_cast<std::size_t>(*count)});
  }

  void read_solution(const toml::table& entry) {
    note_unknown_keys(entry, "name expect wrong allow_wa allow_tle allow_re function");
    Info::Solution solution{
        .where = where(entry), .name = name_of(entry), .is_function = is_set(entry, "function")};
    const std::string expected = value_at<std::string>(entry, "expect", "a verdict in quotes")
                                     .value_or(is_set(entry, "wrong") ? "WA" : "AC");
    if (expected == "WA" || expected == "TLE" || expected == "RE") {
      solution.required = {expected == "RE" ? "RTE" : expected};
    } else if (expected != "AC" && !expected.empty()) {
      fail(entry.at("expect"), "`expect` must be \"AC\", \"WA\", \"TLE\" or \"RE\"");
    }
    solution.permitted = solution.required;
    solution.permitted.insert("AC");
    for (const auto& [key, verdict] :
         {std::pair("allow_wa", "WA"), {"allow_tle", "TLE"}, {"allow_re", "RTE"}}) {
      if (is_set(entry, key)) solution.permitted.insert(verdict);
    }
    info_.solutions.push_back(std::move(solution));
  }

  void read_params(const toml::node& params) {
    if (!params.is_table()) fail(params, "put the parameters under a line [params]");
    for (const auto& [key, node] : *params.as_table()) {
      std::string value;
      if (node.is_integer()) value = fmt::format("(long long){}", node.as_integer()->get());
      if (node.is_floating_point()) value = fmt::format("{:#}", node.as_floating_point()->get());
      if (node.is_string()) value = '"' + node.as_string()->get() + '"';
      if (value.empty()) fail(node, fmt::format("`{}` must be a number or a text", key.str()));
      info_.params_header += fmt::format("#define {} {}\n", key.str(), value);
      info_.params[std::string(key.str())] =
          node.is_string() ? node.as_string()->get() : replace_all(value, "(long long)", "");
    }
  }

  const fs::path& file_;
  Info info_;
};

}  // namespace

Info read_info(const fs::path& file) { return InfoReader(file).read(); }

}  // namespace judge::library_checker
