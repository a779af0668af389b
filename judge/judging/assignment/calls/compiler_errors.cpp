#include "judging/assignment/calls/compiler_errors.hpp"

#include <re2/re2.h>

#include <utility>

#include "base/text.hpp"

namespace judge::calls {
namespace {

std::string call_named_in(const std::string& line) {
  static const RE2 name("(judge_call_[0-9a-f]{16})");
  std::string call;
  RE2::PartialMatch(line, name, &call);
  return call;
}

class MessageReader {
 public:
  std::vector<CompilerError> read(std::string_view diagnostics) && {
    for (const std::string_view line : split(diagnostics, '\n')) take(std::string(line));
    finish();
    return std::move(messages_);
  }

 private:
  void take(const std::string& line) {
    static const RE2 heading("^\\S.*(: (In|At) |\\.java:\\d+: )");
    static const RE2 error("^\\S.*\\berror\\b|^error");
    static const RE2 of_no_use("^(In file included| +) from |^\\d+ (error|warning)s?|^Note: ");
    // The toolchain has left lines out here.
    if (line.starts_with("...")) return finish();
    if (RE2::PartialMatch(line, of_no_use)) return;
    const std::string call = call_named_in(line);
    if (RE2::PartialMatch(line, heading) ||
        (!call.empty() && !current_.call.empty() && call != current_.call)) {
      finish();
    }
    if (current_.file.empty()) current_.file = line.substr(0, line.find(':'));
    if (current_.call.empty()) current_.call = call;
    has_error_ = has_error_ || RE2::PartialMatch(line, error);
    keep(line);
  }

  void keep(std::string line) {
    static const RE2 place_in_call("^\\S*judge_call_\\w+(\\.java)?(:\\d+)+: +");
    static const RE2 quotation("^ *\\d* \\|");
    static const RE2 ours("judge_(call|driver|main|value|type|kept)|JUDGE_|^required from here");
    const bool is_in_java_call =
        line.find(".java:") != std::string::npos && RE2::PartialMatch(line, place_in_call);
    RE2::Replace(&line, place_in_call, "");
    // javac follows a message with the line of code and a caret.
    const bool is_quoted_call = lines_to_drop_-- > 0;
    if (is_in_java_call) lines_to_drop_ = 2;
    is_dropping_ = is_quoted_call || RE2::PartialMatch(line, ours) ||
                   (is_dropping_ && RE2::PartialMatch(line, quotation));
    // C's driver has the call several times over.
    const bool is_repeated =
        !line.starts_with(' ') && current_.text.find(line) != std::string::npos;
    if (!is_dropping_ && !is_repeated) current_.text += line + '\n';
  }

  void finish() {
    if (std::exchange(has_error_, false)) messages_.push_back(current_);
    current_ = {};
    lines_to_drop_ = 0;
  }

  std::vector<CompilerError> messages_;
  CompilerError current_;
  bool has_error_ = false;
  bool is_dropping_ = false;
  int lines_to_drop_ = 0;
};

}  // namespace

std::vector<CompilerError> compiler_errors(std::string_view diagnostics) {
  return MessageReader().read(diagnostics);
}

}  // namespace judge::calls
