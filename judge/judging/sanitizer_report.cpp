#include "judging/sanitizer_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "judging/crash.hpp"

namespace judge {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view undefined_behaviour = ": runtime error: ";
constexpr std::string_view bad_address = "ERROR: AddressSanitizer: ";
constexpr std::string_view misused_container = "\nError: ";

// What a report says, and what that means. The first that matches is taken.
constexpr std::pair<std::string_view, std::string_view> known_causes[] = {
    {"stack-overflow", "the stack overflowed: the recursion is endless or too deep"},
    {"null pointer", "a null pointer is used"},
    {"address points to the zero page",
     "a null pointer, or a number in place of a pointer, is used"},
    {"division by zero", "division by zero"},
    {"AddressSanitizer: FPE", "division by zero"},
    {"end of a value-returning function", "this function ended without returning a value"},
    {"variable length array bound", "an array is declared with a size that is not positive"},
    {"heap-use-after-free", "memory is used after it was freed, or after its container grew"},
    {"stack-use-after-", "a local variable is used after its function or block ended"},
    {"double-free", "memory is freed twice"},
    {"which was not malloc()-ed", "a pointer is freed that did not come from malloc or new"},
    {"alloc-dealloc-mismatch",
     "memory is freed in the wrong way: malloc needs free, new needs delete, new[] needs delete[]"},
    {"new-delete-type-mismatch",
     "an object is deleted as another type; its base class may need a virtual destructor"},
    {"-param-overlap", "the source and the destination of a copy overlap; use memmove"},
    {"negative-size-param", "a library function is given a negative size"},
    {"dereference a past-the-end iterator", "an iterator at end() is dereferenced"},
    {"a singular iterator", "an iterator is used after a change to its container made it invalid"},
    {"irreflexive", "the comparison says that an element is less than itself; use <, not <="},
};

std::string_view text_between(std::string_view text, std::string_view before,
                              std::string_view after) {
  const std::size_t at = text.find(before);
  if (at == nowhere) return {};
  text.remove_prefix(at + before.size());
  return text.substr(0, text.find(after));
}

bool is_identifier_part(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

std::string_view name_ending_at(std::string_view code, std::size_t end) {
  std::size_t start = end;
  while (start > 0 && is_identifier_part(code[start - 1])) --start;
  return code.substr(start, end - start);
}

std::string quoted_or(const std::set<std::string_view>& names, std::string_view otherwise) {
  const bool is_clear = names.size() == 1 && !names.begin()->empty();
  return is_clear ? fmt::format("`{}`", *names.begin()) : std::string(otherwise);
}

// GCC points at the bracket that closes the subscript. With no column, the line must be clear.
std::string subscripted_name(std::string_view code, std::size_t column,
                             std::string_view otherwise) {
  std::set<std::string_view> names;
  std::vector<std::string_view> open;
  std::string_view closed;
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '[')
      open.push_back(i > 0 && code[i - 1] == ']' ? closed : name_ending_at(code, i));
    if (code[i] != ']' || open.empty()) continue;
    closed = open.back();
    open.pop_back();
    if (i + 1 == column) return quoted_or({closed}, otherwise);
    names.insert(closed);
  }
  return quoted_or(names, otherwise);
}

std::string describe_bad_index(std::string_view index, std::string_view name,
                               std::string_view size) {
  const bool is_negative = index.starts_with('-');
  return fmt::format("index {} is {} {}{}", index,
                     is_negative ? "before the start of" : "past the end of", name,
                     size.empty() || is_negative ? "" : fmt::format(", whose size is {}", size));
}

std::string describe_empty_container(std::string_view report, std::string_view code) {
  for (const std::string_view method : {"top", "front", "back", "pop", "pop_back", "pop_front"}) {
    const std::size_t call = code.find(fmt::format(".{}(", method));
    if (call == nowhere || report.find(fmt::format("::{}(", method)) == nowhere) continue;
    const bool is_only_call = call == code.rfind(fmt::format(".{}(", method));
    return fmt::format("{}() is called on {}, which is empty", method,
                       quoted_or({is_only_call ? name_ending_at(code, call) : ""}, "a container"));
  }
  return "an element is taken from an empty container";
}

std::optional<std::string> describe_out_of_bounds(std::string_view report, std::string_view code,
                                                  std::size_t column) {
  if (const auto index = text_between(report, "runtime error: index ", " "); !index.empty()) {
    return describe_bad_index(index, subscripted_name(code, column, "an array"),
                              text_between(text_between(report, "for type '", "'"), "[", "]"));
  }
  if (const auto index = text_between(report, "out-of-bounds index ", ","); !index.empty()) {
    return describe_bad_index(index, subscripted_name(code, 0, "a container"),
                              text_between(report, "only holds ", " "));
  }
  if (report.find("an empty container") != nowhere || report.find("empty()' failed") != nowhere) {
    return describe_empty_container(report, code);
  }
  for (const std::string_view sign :
       {"-buffer-overflow", "-buffer-underflow", "size()' failed", "insufficient space"}) {
    if (report.find(sign) == nowhere) continue;
    return fmt::format("an access lies outside the bounds of {}",
                       subscripted_name(code, 0, "an array or string"));
  }
  return std::nullopt;
}

}  // namespace

std::string_view sanitizer_report(std::string_view errors) {
  std::size_t start = std::min(errors.find(undefined_behaviour), errors.find(bad_address));
  if (start == nowhere) return {};
  // Before an abort, the library says why.
  if (errors.substr(start).starts_with(fmt::format("{}ABRT", bad_address))) {
    for (const std::string_view opening :
         {misused_container, {"terminate called"}, {": Assertion "}}) {
      const std::size_t at = errors.rfind(opening, start);
      if (at == nowhere) continue;
      start = at;
      break;
    }
  }
  errors.remove_prefix(start == 0 ? 0 : errors.rfind('\n', start - 1) + 1);
  return errors.substr(0, errors.find("\n\n", errors.find("    #0 ")));
}

bool is_stack_overflow(std::string_view report) {
  return report.find("AddressSanitizer: stack-overflow") != nowhere;
}

std::string describe_report(std::string_view report, std::string_view code, std::size_t column) {
  // The library wraps its messages.
  const std::string unwrapped = join(split_words(report), " ");
  if (const auto cause = describe_out_of_bounds(unwrapped, code, column)) return *cause;
  for (const auto& [sign, cause] : known_causes) {
    if (unwrapped.find(sign) != nowhere) return std::string(cause);
  }
  if (const auto sum = text_between(unwrapped, "signed integer overflow: ", " cannot");
      !sum.empty()) {
    const std::string_view type = text_between(unwrapped, "represented in type '", "'");
    return fmt::format("signed overflow: {} does not fit in `{}`", sum, type);
  }
  if (const auto what = text_between(report, undefined_behaviour, "\n"); !what.empty())
    return std::string(what);
  if (const auto what = text_between(report, misused_container, "\n\n"); !what.empty()) {
    return join(split_words(what), " ");
  }
  if (const auto what = last_words(report)) return *what;
  const std::string_view kind = text_between(report, bad_address, " on ");
  if (kind == "SEGV") return "memory that is not the program's is used: a bad index or pointer";
  return kind == "ABRT" ? "the program aborted" : shorten(kind.substr(0, kind.find('\n')), 200);
}

}  // namespace judge
