#include "toolchain/placeholders.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "sandbox/run.hpp"

namespace judge {
namespace {

std::optional<std::string> apply_memory_steps(std::string_view steps, long long value) {
  while (!steps.empty()) {
    const std::size_t end = std::min(steps.find_first_not_of("0123456789", 1), steps.size());
    const long long operand = parse_integer(steps.substr(1, end - 1)).value_or(0);
    if (operand < 1 || operand > 1 << 20) return std::nullopt;
    switch (steps.front()) {
      case '-':
        value -= operand;
        break;
      case '*':
        value *= operand;
        break;
      case '/':
        value /= operand;
        break;
      case '<':
        value = std::min(value, operand);
        break;
      case '>':
        value = std::max(value, operand);
        break;
      default:
        return std::nullopt;
    }
    value = std::clamp(value, 1LL, 1LL << 40);
    steps.remove_prefix(end);
  }
  return std::to_string(value);
}

std::optional<std::string> memory_named(std::string_view name, Bytes limit) {
  constexpr std::string_view memory = "memory";
  if (!name.starts_with(memory)) return std::nullopt;
  return apply_memory_steps(name.substr(memory.size()),
                            static_cast<long long>(limit.count / mib(1).count));
}

}  // namespace

Words expand(const Words& words, const Placeholders& values) {
  const auto first_value = [&](std::string_view name) -> std::optional<std::string> {
    if (name == "scratch") return scratch_mark;
    if (memory_named(name, {})) return fmt::format("{}{{{}}}", '\0', name);
    const auto found = values.find(name);
    if (found == values.end()) return std::nullopt;
    return found->second.empty() ? "" : found->second.front();
  };
  Words result;
  for (const std::string_view word : words) {
    const bool is_braced = word.starts_with('{') && word.ends_with('}');
    const auto whole = is_braced ? values.find(word.substr(1, word.size() - 2)) : values.end();
    if (whole != values.end()) {
      result.insert(result.end(), whole->second.begin(), whole->second.end());
    } else {
      result.push_back(replace_braced(word, 1, first_value));
    }
  }
  return result;
}

std::string expand_memory(std::string_view word, Bytes limit) {
  const auto pieces = split(word, '\0');
  std::string result(pieces.front());
  for (const std::string_view piece : std::span(pieces).subspan(1)) {
    const std::size_t end = piece.find('}');
    const auto value =
        piece.starts_with('{') ? memory_named(piece.substr(1, end - 1), limit) : std::nullopt;
    result += value ? *value + std::string(piece.substr(end + 1)) : '\0' + std::string(piece);
  }
  return result;
}

}  // namespace judge
