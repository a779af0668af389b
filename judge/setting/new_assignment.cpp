#include "setting/new_assignment.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "setting/export/contents.hpp"
#include "setting/new_problem.hpp"

namespace judge {
namespace {

constexpr std::string_view new_assignment_file =
    R"yaml(# Whatever a test leaves unsaid comes from the model solution, in solution/.
# After each change, run `judge verify` in this folder.
title: {{title}}
submit: [{{file}}]  # what to take from each student
prompts: ignore  # "Number: " may be worded in any way
# time_limit: 2  # seconds for each test
# due: 2030-03-04 23:59
# late: {per_day: 10%, at_most: 50%}

# A test is worth 1 point, and is hidden, unless it says otherwise. Students see all of a
# visible test; of a hidden one, only its name, points, verdict and hint.
tests:
  # A call is an expression. It must give what the model gives, or else what you state.
  - {call: "{{function}}(123)", visible: true}
  - {call: "{{function}}(7)", returns: 7}
  - {name: zeros inside, call: "{{function}}(90009)", points: 2}
  - name: negative
    call: "{{function}}(-45)"
    {{on_negative}}
    hint: What does the statement say about negative numbers?

  # A run starts the program and types `stdin`. Its output and exit code must be the model's.
  - {stdin: "2024", visible: true}
  # With `compare: numbers`, only the numbers in the output count, whatever the words.
  - {name: a long number, stdin: "987654321", compare: numbers, points: 2}
  # Or state what you expect.
  - {name: two digits, stdin: "55", stdout: {ends_with: " 10"}, points: 2}

  # Other kinds of test. To use one, take away the # and add the files that it names.
  # - {args: [in.txt, out.txt], files: [tests/in.txt], writes: [out.txt]}
  # - {folder: tests/io, points: 5}  # 1.in, 2.in and so on
  # - {suite: tests/{{suite}}, points: 10}  # {{framework}}
  # - {{check}}
  # - {manual: Style, points: 4}  # marks stay blank until you give these in adjustments.csv
)yaml";

constexpr std::string_view new_assignment_statement = R"(# {{heading}}

Replace this task with your own. Hand in `{{file}}`.

1. Write `{{function}}(number)`, which returns the sum of a whole number's digits. For 123 that
   is 6. If the number is negative, it {{negative}}.
2. Write a program that asks for a number, and prints the sum of its digits in these words:

```
Number: 2024
Its digits add up to 8
```

To try your work on the visible tests, run `judge run starter` in this folder.
)";

struct NewLanguage {
  std::string_view name;
  std::string_view file;
  std::string_view function;
  /// What the function does with a negative number: in the statement, and in the test.
  std::string_view negative;
  std::string_view on_negative;
  std::string_view suite;
  std::string_view framework;
  std::string_view check;
  /// The starter has its `stub` in place of each part between "<<<" and ">>>" lines.
  std::string_view source;
  std::array<std::string_view, 2> stubs;
};

constexpr std::string_view memory_check = "{check: memory, points: 2}  # no leak or invalid access";

constexpr auto new_languages = std::to_array<NewLanguage>({
    {"python",
     "digits.py",
     "digit_sum",
     "raises `ValueError`",
     "raises: ValueError",
     "test_digits.py",
     "pytest, unittest or doctest",
     "{forbid: [str], points: 2}  # names that the code must not use",
     R"py(def digit_sum(number):
    """Return the sum of the digits of a number that is not negative."""
<<<
    if number < 0:
        raise ValueError("the number is negative")
    total = 0
    while number > 0:
        total += number % 10
        number //= 10
    return total
>>>


if __name__ == "__main__":
<<<
    number = int(input("Number: "))
    print("Its digits add up to", digit_sum(number))
>>>
)py",
     {"    raise NotImplementedError\n", "    pass  # Ask for a number, and print the sum.\n"}},
    {"java",
     "Digits.java",
     "Digits.digitSum",
     "throws `IllegalArgumentException`",
     "raises: IllegalArgumentException",
     "DigitsTest.java",
     "JUnit 4 or 5",
     "{forbid: [toString, valueOf], points: 2}  # names that the code must not use",
     R"java(import java.util.Scanner;

public class Digits {
    /** Returns the sum of the digits of a number that is not negative. */
    public static int digitSum(int number) {
<<<
        if (number < 0) {
            throw new IllegalArgumentException("the number is negative");
        }
        int total = 0;
        for (; number > 0; number /= 10) {
            total += number % 10;
        }
        return total;
>>>
    }

    public static void main(String[] args) {
<<<
        System.out.print("Number: ");
        int number = new Scanner(System.in).nextInt();
        System.out.println("Its digits add up to " + digitSum(number));
>>>
    }
}
)java",
     {"        throw new UnsupportedOperationException(\"not written yet\");\n",
      "        // Ask for a number, and print the sum.\n"}},
    {"c",
     "digits.c",
     "digit_sum",
     "returns -1",
     "returns: -1",
     "digits_test.cpp",
     "GoogleTest or Catch2",
     memory_check,
     R"c(#include <stdio.h>

/* Returns the sum of the digits of a number, or -1 if it is negative. */
int digit_sum(int number) {
<<<
    if (number < 0) return -1;
    int total = 0;
    for (; number > 0; number /= 10) total += number % 10;
    return total;
>>>
}

int main(void) {
<<<
    int number = 0;
    printf("Number: ");
    if (scanf("%d", &number) != 1) return 1;
    printf("Its digits add up to %d\n", digit_sum(number));
>>>
    return 0;
}
)c",
     {"    return 0; /* Write this. */\n", "    /* Ask for a number, and print the sum. */\n"}},
    {"cpp",
     "digits.cpp",
     "digit_sum",
     "throws `std::invalid_argument`",
     "raises: std::invalid_argument",
     "digits_test.cpp",
     "GoogleTest or Catch2",
     memory_check,
     R"source(#include <iostream>
#include <stdexcept>

// Returns the sum of the digits of a number that is not negative.
int digit_sum(int number) {
<<<
    if (number < 0) throw std::invalid_argument("the number is negative");
    int total = 0;
    for (; number > 0; number /= 10) total += number % 10;
    return total;
>>>
}

int main() {
<<<
    int number = 0;
    std::cout << "Number: ";
    std::cin >> number;
    std::cout << "Its digits add up to " << digit_sum(number) << '\n';
>>>
}
)source",
     {"    throw std::logic_error(\"not written yet\");\n",
      "    // Ask for a number, and print the sum.\n"}},
});

std::string solution_in(const NewLanguage& language) {
  return replace_all(replace_all(language.source, "<<<\n", ""), ">>>\n", "");
}

std::string starter_in(const NewLanguage& language) {
  std::string text(language.source);
  for (const std::string_view stub : language.stubs) {
    const std::size_t start = text.find("<<<\n");
    text.replace(start, text.find('\n', text.find(">>>")) + 1 - start, stub);
  }
  return text;
}

}  // namespace

std::vector<std::string> new_assignment_languages() {
  std::vector<std::string> names;
  names.reserve(new_languages.size());
  for (const NewLanguage& language : new_languages) names.emplace_back(language.name);
  return names;
}

std::vector<std::string> write_new_assignment(const fs::path& folder, std::string_view language) {
  const auto* found = std::ranges::find(new_languages, language, &NewLanguage::name);
  if (found == new_languages.end())
    throw Error("choose one of {}", join(new_assignment_languages(), ", "));
  const std::string name = name_of_new_folder(folder);
  if (trim(name).empty() || printable(name) != name || name.find('\n') != std::string::npos)
    throw Error("\"{}\" cannot name an assignment; give a name such as lab-3", name);
  const std::string file(found->file);
  const std::map<std::string, std::string> words{{"title", yaml_quoted(name)},
                                                 {"heading", name},
                                                 {"file", file},
                                                 {"function", std::string(found->function)},
                                                 {"negative", std::string(found->negative)},
                                                 {"on_negative", std::string(found->on_negative)},
                                                 {"suite", std::string(found->suite)},
                                                 {"framework", std::string(found->framework)},
                                                 {"check", std::string(found->check)}};
  return write_new_folder(folder,
                          {{"assignment.yaml", expand_constants(new_assignment_file, words)},
                           {"statement.md", expand_constants(new_assignment_statement, words)},
                           {"solution/" + file, solution_in(*found)},
                           {"starter/" + file, starter_in(*found)}});
}

}  // namespace judge
