#include "problem/formats/plain/pairing.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/plain/naming.hpp"

namespace judge::plain {
namespace {

constexpr int deepest_test_folder = 6;

struct Pairing {
  std::vector<fs::path> inputs;
  std::vector<fs::path> answers;
  TestFileName name;
};

using Pairings = std::map<std::string, Pairing>;

void gather_test_files(const fs::path& root, const fs::path& folder, int depth, Pairings& found) {
  for (const fs::directory_entry& entry : icpc::visible_entries(root / folder)) {
    const fs::path name = folder / entry.path().filename();
    std::error_code broken_link;
    if (entry.is_directory(broken_link)) {
      // Other folders beside a source are most likely other problems.
      const bool holds_tests = depth > 0 ? !entry.is_symlink() : is_test_folder(name);
      if (holds_tests && depth < deepest_test_folder)
        gather_test_files(root, name, depth + 1, found);
      continue;
    }
    const auto meaning = read_test_file_name(name);
    if (!meaning) continue;
    const bool is_input = meaning->role == Role::input;
    // "a.out" and "sol.out" are usually programs.
    if (!is_input && name.extension() == ".out" && is_binary_program(Fd::open(entry.path())))
      continue;
    Pairing& pairing = found[meaning->key];
    const bool is_guess = is_input && !meaning->stands_alone;
    // A bare "sol" or "1.txt" is an input only for want of a better one.
    if (is_guess && !pairing.inputs.empty() && pairing.name.stands_alone) continue;
    if (is_input && !is_guess && !pairing.name.stands_alone) pairing.inputs.clear();
    (is_input ? pairing.inputs : pairing.answers).push_back(entry.path());
    if (is_input) pairing.name = *meaning;
  }
}

fs::path the_only(const std::vector<fs::path>& files, std::string_view role) {
  for (const fs::path& other : files) {
    if (other == files.front() || sha256(Fd::open(other)) == sha256(Fd::open(files.front())))
      continue;
    throw Error("{} and {} could both be the {} of one test, and they differ; remove or rename one",
                files.front().native(), other.native(), role);
  }
  return files.front();
}

std::optional<fs::path> answer_among(std::vector<fs::path> files) {
  const auto ends_in = [](const char* extension) {
    return [=](const fs::path& file) { return lowercase(file.extension().native()) == extension; };
  };
  // Beside an .ans, an .out is what some program printed.
  if (std::ranges::any_of(files, ends_in(".ans"))) std::erase_if(files, ends_in(".out"));
  return files.empty() ? std::nullopt : std::optional(the_only(files, "answer"));
}

bool is_test(const Pairing& pairing) {
  if (pairing.inputs.empty()) return false;
  return pairing.name.stands_alone ||
         (!pairing.answers.empty() && !is_binary_program(Fd::open(pairing.inputs.front())));
}

// Judging without a test that has lost its input could pass a wrong program.
void reject_answers_without_input(const Pairings& found) {
  const auto series_of = [](std::string key) {
    std::erase_if(key, [](char c) { return c >= '0' && c <= '9'; });
    return key;
  };
  std::set<std::string> series;
  for (const auto& [key, pairing] : found) {
    if (is_test(pairing)) series.insert(series_of(key));
  }
  for (const auto& [key, pairing] : found) {
    if (pairing.inputs.empty() && series_of(key) != key && series.contains(series_of(key))) {
      throw Error("{}: is an answer with no input of the same name; add the input or remove it",
                  pairing.answers.front().native());
    }
  }
}

// Drops a folder that all names share, and tells apart those that would be the same.
void settle_names(std::vector<TestCase>& cases, const fs::path& root) {
  const std::string shared = cases.front().name.substr(0, cases.front().name.find('/') + 1);
  const bool is_shared = std::ranges::all_of(
      cases, [&](const TestCase& test) { return test.name.starts_with(shared); });
  std::map<std::string, int> uses;
  for (const TestCase& test : cases) ++uses[test.name];
  for (TestCase& test : cases) {
    if (uses[test.name] > 1) test.name = test.input.lexically_relative(root);
    if (is_shared && test.name.starts_with(shared)) test.name.erase(0, shared.size());
  }
}

}  // namespace

std::vector<TestCase> find_cases(const fs::path& root, Subfolders searched) {
  Pairings found;
  gather_test_files(root, "", searched == Subfolders::all ? 1 : 0, found);
  reject_answers_without_input(found);
  std::vector<TestCase> cases;
  for (const auto& [key, pairing] : found) {
    if (!is_test(pairing)) continue;
    const bool is_sample = is_sample_name(pairing.name.label.native());
    cases.push_back({.name = pairing.name.label,
                     .input = the_only(pairing.inputs, "input"),
                     .answer = answer_among(pairing.answers),
                     .is_sample = is_sample,
                     .full_feedback = is_sample});
  }
  if (cases.empty()) return cases;
  settle_names(cases, root);
  std::ranges::stable_sort(cases, [](const TestCase& a, const TestCase& b) {
    return a.is_sample != b.is_sample ? a.is_sample : numerically_less(a.name, b.name);
  });
  return cases;
}

}  // namespace judge::plain
