// What DOMjudge adds to the format: domjudge-problem.ini and .timelimit.
#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/package.hpp"

namespace judge::icpc {
namespace {

constexpr auto ini_keys = std::to_array<std::string_view>(
    {"name", "timelimit", "special_run", "special_compare", "externalid", "probid", "cid",
     "short-name", "color", "points", "allow_submit", "allow_judge"});

/// The first file to state a limit wins.
void offer_time_limit(Problem& problem, std::string_view text, const std::string& where) {
  const auto value = parse_number(text);
  if (!value || *value < 0.001 || *value > 86400) {
    throw Error("{}: expected a time limit in seconds, such as 2 or 0.5, not \"{}\"", where,
                shorten(text, 40));
  }
  if (!problem.limits.time) problem.limits.time = Seconds(*value);
  if (problem.limits.time != Seconds(*value)) {
    problem.warnings.push_back(
        fmt::format("{}: this time limit gives way to the {} stated elsewhere; remove one", where,
                    to_string(*problem.limits.time)));
  }
}

/// What is between the quotes, or else what comes before a comment.
std::string_view ini_value(std::string_view text) {
  if (text.starts_with('"') || text.starts_with('\'')) {
    return text.substr(1, text.find(text[0], 1) - 1);
  }
  return trim(text.substr(0, std::min(text.find(';'), text.find(" #"))));
}

void read_ini_file(Problem& problem, Declared& declared, const fs::path& file) {
  const std::string text = replace_all(read_text(file, mib(1)), "\r", "\n");
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (trim(line).find_first_not_of(";#[") != 0) continue;
    const std::size_t equals = line.find('=');
    const std::string key = lowercase(trim(line.substr(0, equals)));
    if (equals == std::string_view::npos || std::ranges::count(ini_keys, key) == 0) {
      problem.warnings.push_back(
          fmt::format("{}:{}: \"{}\" is not used, as it is not of the form KEY = VALUE with a key "
                      "that DOMjudge "
                      "reads{}",
                      file.native(), number, shorten(trim(line), 60), did_you_mean(key, ini_keys)));
      continue;
    }
    const std::string_view value = ini_value(trim(line.substr(equals + 1)));
    if (value.empty()) continue;
    if (key == "timelimit") {
      offer_time_limit(problem, value, fmt::format("{}:{}", file.native(), number));
    } else if (key == "name" && problem.title.empty()) {
      problem.title = value;
    } else if (key == "special_compare" && lowercase(value) == "float" &&
               !fs::exists(problem.root / "output_validators")) {
      // DOMjudge shipped this one until 2019.
      declared.validator_arguments.insert(declared.validator_arguments.begin(),
                                          {"float_tolerance", "1e-7"});
    } else if ((key == "special_compare" && value != "compare") ||
               (key == "special_run" && value != "run")) {
      // These name programs on the server. Without a copy in the package nothing can be judged.
      if (!fs::exists(problem.root / "output_validators") &&
          !fs::exists(problem.root / "output_validator")) {
        throw Error("{}:{}: \"{}\" is a program on a DOMjudge server; put it in output_validators/",
                    file.native(), number, shorten(value, 40));
      }
      declared.has_validator = true;
      declared.is_interactive = declared.is_interactive || key == "special_run";
    }
  }
}

}  // namespace

void read_domjudge_files(Problem& problem, Declared& declared) {
  if (const auto file = find_inside(problem.root, "domjudge-problem.ini")) {
    read_ini_file(problem, declared, *file);
  }
  if (const auto file = find_inside(problem.root, ".timelimit")) {
    const std::string text = read_text(*file, kib(4));
    if (!trim(text).empty()) offer_time_limit(problem, trim(text), file->native() + ":1");
  }
}

}  // namespace judge::icpc
