// What the C++ drivers share. report.hpp describes the protocol.
#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <set>
#include <string>
#include <vector>

namespace {

/// A test's outcome so far. The first failure gives its message, its line and its values.
struct Finding {
  std::string status = "passed";
  std::string message;
  std::string text;
  std::string line;
  std::vector<std::string> sides;
};

class SuiteReport {
 public:
  SuiteReport() {
    std::ifstream plan(".suite/plan");
    for (std::string key, value; plan >> key && std::getline(plan.ignore(), value);) {
      if (key == "secret") secret_ = value;
      if (key == "run") wanted_.insert(value);
    }
    unlink(".suite/plan");
    std::ifstream setting(".suite/setting");
    for (std::string key, value; setting >> key && std::getline(setting.ignore(), value);) {
      if (key == "suite") suite_ = value;
    }
  }

  /// False in a process that a death test has started.
  bool has_plan() const { return !secret_.empty(); }
  bool wants_all() const { return wanted_.empty(); }
  bool wants(const std::string& id) const { return wants_all() || wanted_.count(id) > 0; }

  void setup(const std::string& group) { send("setup", {group}); }

  void start(const std::string& id, const std::string& name, const std::string& title) {
    send("start", {id, name, title});
    finding = {};
  }

  /// Returns whether this is the first failure of its test.
  bool add_failure(bool is_exception, const std::string& file, std::size_t line,
                   const std::string& message, const std::string& text) {
    const bool is_first = finding.text.empty();
    const bool is_in_suite = file == suite_ || file == "./" + suite_;
    if (is_first) finding = {is_exception ? "error" : "failed", message};
    if (is_first && is_in_suite) {
      finding.line = std::to_string(line);
    } else if (finding.text.size() < longest_text) {
      finding.text += is_first ? "" : "\n";
      if (!file.empty()) finding.text += file + ":" + std::to_string(line) + ":\n";
    }
    if (finding.text.size() < longest_text) finding.text += text + "\n";
    return is_first;
  }

  void end(const std::string& id) {
    std::vector<std::string> fields{id, finding.status, finding.message, finding.text,
                                    finding.line};
    fields.insert(fields.end(), finding.sides.begin(), finding.sides.end());
    send("end", fields);
    finding = {};
  }

  void finish() { send("done", {}); }

  Finding finding;

 private:
  static constexpr std::size_t longest_text = 20000;

  static long microseconds(const rusage& usage) {
    return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000L + usage.ru_utime.tv_usec +
           usage.ru_stime.tv_usec;
  }

  static void write_all(int stream, const std::string& text) {
    for (std::size_t done = 0; done < text.size();) {
      const ssize_t written = write(stream, text.data() + done, text.size() - done);
      if (written < 0 && errno != EINTR) return;
      if (written > 0) done += written;
    }
  }

  void send(const std::string& kind, const std::vector<std::string>& fields) {
    // A child that the submission forked, and that has come back here, has no say.
    if (getpid() != process_) _exit(0);
    std::cout.flush();
    std::fflush(nullptr);
    rusage own{};
    rusage children{};
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &children);
    const long now = std::chrono::steady_clock::now().time_since_epoch().count() / 1000;
    std::string record = secret_ + '\x1f' + kind;
    struct stat output{};
    fstat(output_, &output);
    for (const long number :
         {microseconds(own) + microseconds(children), now, own.ru_maxrss, long{output.st_size}}) {
      record += '\x1f' + std::to_string(number);
    }
    for (const std::string& field : fields) {
      record += '\x1f';
      for (const char c : field.substr(0, longest_text)) {
        record += c == '\x1e' || c == '\x1f' ? ' ' : c;
      }
    }
    write_all(errors_, record + "\x1e\n");
  }

  std::ios_base::Init streams_;
  std::string secret_;
  std::string suite_;
  std::set<std::string> wanted_;
  pid_t process_ = getpid();
  // A test may redirect or close the streams.
  int output_ = fcntl(1, F_DUPFD_CLOEXEC, 100);
  int errors_ = fcntl(2, F_DUPFD_CLOEXEC, 100);
};

// The plan is gone before any static initialiser of the submission runs.
__attribute__((init_priority(101))) SuiteReport report;

}  // namespace
