#include "judging/assignment/suites/report.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t most_reported_tests = 100'000;
constexpr std::size_t longest_record = mib(4).count;
constexpr std::size_t kept_errors = kib(8).count;

struct DriverRecord {
  std::string_view kind;
  Seconds cpu{};
  Seconds clock{};
  Bytes peak_memory;
  Bytes output;
  std::vector<std::string_view> fields;

  std::string field(std::size_t index) const {
    return index < fields.size() ? std::string(fields[index]) : "";
  }
};

std::optional<DriverRecord> record_in(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '\x1f');
  if (parts.size() < 5) return std::nullopt;
  std::vector<std::uint64_t> numbers;
  for (const std::string_view part : std::span(parts).subspan(1, 4)) {
    const auto number = parse_integer(part);
    if (!number || *number < 0) return std::nullopt;
    numbers.push_back(*number);
  }
  return DriverRecord{parts[0],
                      std::chrono::microseconds(numbers[0]),
                      std::chrono::microseconds(numbers[1]),
                      kib(numbers[2]),
                      Bytes{numbers[3]},
                      {parts.begin() + 5, parts.end()}};
}

TestStatus status_called(std::string_view word) {
  if (word == "passed") return TestStatus::passed;
  if (word == "failed") return TestStatus::failed;
  if (word == "unbuilt") return TestStatus::unbuilt;
  if (word == "late") return TestStatus::late;
  return word == "skipped" ? TestStatus::skipped : TestStatus::error;
}

// Most frameworks take the two sides of a comparison in either order.
int likeness_to_expected(std::string_view source) {
  const std::string text = lowercase(trim(source));
  const auto starts_with_any = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
  };
  if (starts_with_any({"expect", "want", "correct", "approx(", "pytest.approx("})) return 2;
  return text.find_first_of("0123456789-\"'[{") == 0 || text == "true" || text == "false" ||
                 text == "none" || text == "nullptr"
             ? 1
             : 0;
}

void read_outcome(const DriverRecord& record, ReportedTest& test) {
  test.status = status_called(record.field(1));
  test.message = record.field(2);
  test.text = record.field(3);
  test.line = parse_integer(record.field(4));
  test.peak_memory = record.peak_memory;
  test.output_end = record.output;
  const int lead = likeness_to_expected(record.field(5)) - likeness_to_expected(record.field(7));
  if (lead == 0) return;
  test.expected = record.field(lead > 0 ? 6 : 8);
  test.actual = record.field(lead > 0 ? 8 : 6);
}

class ReportReader {
 public:
  void add_text(std::string_view text) { report_.last_errors = both_ends(text, kept_errors); }

  void add(const DriverRecord& record) {
    const std::string errors = std::exchange(report_.last_errors, {});
    if (record.kind == "done") report_.is_done = true;
    if (record.kind == "setup") {
      open_.reset();
      report_.setting_up.assign(record.fields.begin(), record.fields.end());
    } else if (record.kind == "start") {
      clock_at_start_ = record.clock;
      open_ = {.id = record.field(0),
               .name = record.field(1),
               .title = record.field(2),
               .cpu_before = record.cpu,
               .output_begin = record.output};
    } else if (record.kind == "end") {
      end_test(record, errors);
    } else {
      report_.last_errors = errors;
    }
  }

  SuiteReport finish() && {
    if (open_) {
      open_->errors = report_.last_errors;
      report_.tests.push_back(std::move(*open_));
    }
    return std::move(report_);
  }

 private:
  void end_test(const DriverRecord& record, const std::string& errors) {
    ReportedTest test{.id = record.field(0), .is_group = true, .output_begin = record.output};
    if (open_ && open_->id == test.id) {
      test = std::move(*open_);
      test.cpu = record.cpu - test.cpu_before;
      test.wall = record.clock - clock_at_start_;
    }
    open_.reset();
    read_outcome(record, test);
    test.errors = errors;
    // Only a test that was seen to start can pass.
    if (test.is_group && test.status == TestStatus::passed) return;
    if (report_.tests.size() < most_reported_tests) report_.tests.push_back(std::move(test));
  }

  SuiteReport report_;
  std::optional<ReportedTest> open_;
  Seconds clock_at_start_{};
};

}  // namespace

SuiteReport read_suite_report(std::string_view errors, std::string_view secret) {
  const std::string opener = std::string(secret) + '\x1f';
  constexpr std::string_view closer = "\x1e\n";
  ReportReader reader;
  for (;;) {
    const std::size_t begin = errors.find(opener);
    reader.add_text(errors.substr(0, begin));
    if (begin == std::string_view::npos) break;
    errors.remove_prefix(begin + opener.size());
    const std::size_t end = errors.find(closer);
    if (end == std::string_view::npos) break;
    if (end <= longest_record) {
      if (const auto record = record_in(errors.substr(0, end))) reader.add(*record);
    }
    errors.remove_prefix(end + closer.size());
  }
  return std::move(reader).finish();
}

bool is_in_group(std::string_view id, std::string_view group) {
  return group.empty() || id == group || (id.starts_with(group) && id[group.size()] == '/');
}

}  // namespace judge
