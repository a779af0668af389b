#include "problem/formats/plain/naming.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "base/text.hpp"

namespace judge::plain {
namespace {

constexpr std::string_view name_separators = "_-. ";

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, lowercase(word)) > 0;
}

bool is_digit(char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0; }

bool is_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::optional<Role> role_of_word(std::string_view word) {
  if (is_one_of(word, {"in", "inp", "input", "inputs"})) return Role::input;
  if (is_one_of(word, {"out", "output", "outputs", "ans", "answer", "answers", "expected"})) {
    return Role::answer;
  }
  return std::nullopt;
}

std::optional<Role> role_of_extension(const std::string& extension) {
  if (is_one_of(extension, {".sol", ".a", ".ok", ".exp"})) return Role::answer;
  return extension.empty() ? std::nullopt : role_of_word(extension.substr(1));
}

// Runs of digits, of separators and of anything else.
std::vector<std::string_view> runs_in(std::string_view text) {
  const auto kind = [](char c) {
    return is_digit(c) ? 0 : name_separators.find(c) == std::string_view::npos ? 1 : 2;
  };
  std::vector<std::string_view> runs;
  while (!text.empty()) {
    const auto end = std::ranges::find_if(text, [&](char c) { return kind(c) != kind(text[0]); });
    runs.emplace_back(text.begin(), end);
    text.remove_prefix(runs.back().size());
  }
  return runs;
}

bool says_only_that_it_is_a_test(std::string_view text) {
  return std::ranges::all_of(runs_in(text), [](std::string_view run) {
    return is_number(run) || name_separators.find(run[0]) != std::string_view::npos ||
           is_one_of(run, {"test", "tests", "testcase", "testcases", "case", "cases", "testdata",
                           "sample", "samples", "example", "examples", "data", "secret", "subtask",
                           "group"});
  });
}

struct RoleAndName {
  std::optional<Role> role;
  std::string rest;
};

// "sample1_in" is an input called "sample1", and "O.7" an answer called "7".
RoleAndName split_role_word(std::string_view stem) {
  if (stem.size() > 2 && is_one_of(stem.substr(0, 2), {"i.", "o."}) && is_number(stem.substr(2))) {
    return {is_one_of(stem.substr(0, 1), {"i"}) ? Role::input : Role::answer,
            std::string(stem.substr(2))};
  }
  RoleAndName marked;
  std::string_view separator;
  for (const std::string_view run : runs_in(stem)) {
    const auto role = role_of_word(run);
    if (role) {
      marked.role = role;
    } else if (name_separators.find(run[0]) != std::string_view::npos) {
      separator = run;
    } else {
      marked.rest.append(marked.rest.empty() ? "" : separator).append(run);
      separator = {};
    }
  }
  return marked;
}

}  // namespace

std::optional<TestFileName> read_test_file_name(const fs::path& name) {
  fs::path folder;
  std::optional<Role> by_folder;
  for (const fs::path& part : name.parent_path()) {
    if (const auto role = role_of_word(part.native())) {
      by_folder = role;
    } else {
      folder /= part;
    }
  }
  const bool is_text = is_one_of(name.extension().native(), {".txt", ".dat"});
  const fs::path bare = is_text ? name.stem() : name.filename();
  const auto named = [&](Role role, const char* naming, const std::string& rest,
                         bool stands_alone) {
    return TestFileName{role, naming + lowercase((folder / rest).native()),
                        folder / (rest.empty() ? bare.native() : rest), stands_alone};
  };

  if (const auto role = role_of_extension(bare.extension())) {
    const std::string stem = bare.stem();
    const bool is_build_template =
        is_one_of(stem, {"makefile", "manifest", "requirements", "configure"}) ||
        is_one_of(bare.stem().extension().native(), {".h", ".cmake", ".pc"});
    return named(*role, by_folder ? "folder:" : "extension:", stem, !is_build_template);
  }
  if (!is_text && bare.has_extension() && !is_number(bare.extension().native().substr(1))) {
    return std::nullopt;
  }
  const RoleAndName marked = split_role_word(bare.native());
  const bool is_generic = says_only_that_it_is_a_test(marked.rest);
  if (by_folder) {
    return named(*by_folder, "folder:", is_generic ? marked.rest : bare.native(),
                 !is_one_of(marked.rest, {"readme"}));
  }
  if (marked.role) return named(*marked.role, "word:", marked.rest, is_generic);
  // Polygon's inputs are bare numbers.
  return named(Role::input, "extension:", bare,
               !is_text && !folder.empty() && is_number(bare.native()));
}

bool is_test_folder(const std::string& name) {
  return role_of_word(name) || (!is_digit(name[0]) && says_only_that_it_is_a_test(name));
}

bool is_sample_name(std::string_view label) {
  const auto says_sample = [](std::string_view word) {
    return std::ranges::any_of(
        std::array<std::string_view, 2>{"sample", "example"}, [&](auto start) {
          if (!lowercase(word).starts_with(start)) return false;
          const std::string_view rest = word.substr(start.size());
          return is_one_of(rest, {"", "s", "test", "tests", "case", "cases"}) ||
                 (is_one_of(rest, {"a", "b", "c", "d", "e", "f"}) && rest != lowercase(rest));
        });
  };
  const auto denies_it = [](std::string_view word) {
    return is_one_of(word, {"secret", "hidden", "private", "counter", "no", "non", "not"});
  };
  const std::string spaced = replace_all(label, "/", " ");
  const auto words = runs_in(spaced);
  return std::ranges::any_of(words, says_sample) && std::ranges::none_of(words, denies_it);
}

bool numerically_less(std::string_view a, std::string_view b) {
  const auto take_number = [](std::string_view& text) {
    std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return std::pair(digits.size(), digits);
  };
  const auto take_letter = [](std::string_view& text) {
    const int letter = std::tolower(static_cast<unsigned char>(text[0]));
    text.remove_prefix(1);
    return letter;
  };
  while (!a.empty() && !b.empty()) {
    const auto order = is_digit(a[0]) && is_digit(b[0]) ? take_number(a) <=> take_number(b)
                                                        : take_letter(a) <=> take_letter(b);
    if (order != 0) return order < 0;
  }
  return a.empty() && !b.empty();
}

}  // namespace judge::plain
