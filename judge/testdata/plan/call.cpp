#include "testdata/plan/call.hpp"

#include <re2/re2.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

std::vector<std::string> split_like_a_shell(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (quote == 0 && trim(text.substr(i, 1)).empty()) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    const bool escapable = quote == 0 || (quote == '"' && (next == '"' || next == '\\'));
    if (letter == '\\' && next != '\0' && escapable) {
      words.back() += text[++i];
    } else if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw Error("the command has a {} that is never closed", quote);
  return words;
}

const RE2& seed_marker() {
  static const RE2 marker(R"(\{seed(?::\d+)?\})");
  return marker;
}

}  // namespace

GeneratorCall GeneratorCall::parse(std::string_view text) {
  std::vector<std::string> words = split_like_a_shell(text);
  if (words.empty()) throw Error("the command is empty; name a program in generators/");
  GeneratorCall call{std::string(trim(text)), words.front(), {words.begin() + 1, words.end()}};
  for (re2::StringPiece rest : call.arguments) {
    while (RE2::FindAndConsume(&rest, seed_marker())) {
      if (std::exchange(call.uses_seed, true)) throw Error("a command may use {{seed}} only once");
    }
  }
  return call;
}

std::vector<std::string> GeneratorCall::arguments_with(std::uint32_t seed) const {
  std::vector<std::string> filled;
  for (const std::string& argument : arguments) {
    filled.push_back(replace_all(argument, "{name}", "testcase"));
    RE2::GlobalReplace(&filled.back(), seed_marker(), std::to_string(seed));
  }
  return filled;
}

std::string GeneratorCall::describe(std::uint32_t seed) const {
  return std::string(trim(program + " " + join(arguments_with(seed), " ")));
}

std::uint32_t seed_of(const GeneratorCall& call, std::string_view salt, long long count_value) {
  const std::string count = count_value == 1 ? "" : fmt::format(":{}", count_value - 1);
  std::uint32_t last_bytes = 0;
  for (const unsigned char byte : sha512(fmt::format("{}{}{}", salt, count, call.text))) {
    last_bytes = last_bytes << 8U | byte;
  }
  return last_bytes % seed_bound;
}

}  // namespace judge
