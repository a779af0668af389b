#include "judging/assignment/calls/call_builder.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"

namespace judge::calls {
namespace {

class CallBuilder {
 public:
  CallBuilder(Toolchain& toolchain, const BuildRequest& submission, CallProgram& program)
      : toolchain_(toolchain), submission_(submission), program_(program) {}

  std::map<std::string, Build> build_all(Calls calls) && {
    for (const CallText* call : calls) {
      if (!call->has_paired_brackets) reject(*call, "error: the brackets do not pair up");
      if (const auto fault = program_.fault_in(*call)) reject(*call, *fault);
    }
    drop_settled(calls);
    if (!calls.empty()) try_quick_driver(calls);
    build(std::move(calls));
    return std::move(builds_);
  }

 private:
  struct Blame {
    std::map<const CallText*, std::string> by_call;
    /// The messages that are about no call.
    std::string rest;
    bool is_complete = true;
  };

  void reject(const CallText& call, std::string errors) {
    static const RE2 undeclared(
        "implicit declaration of function (\\S+?)((?:;[^[\\n]*\\?)?) \\[-W[^\\]]*\\]");
    RE2::GlobalReplace(&errors, undeclared, "there is no function called \\1\\2");
    static const RE2 unknown(R"(cannot find symbol\n((?:.*\n.*\^\n)?) +symbol: +(.*)\n)");
    RE2::GlobalReplace(&errors, unknown, "cannot find the \\2\n\\1");
    if (trim(errors).empty()) errors = "error: the call does not fit the submission's code";
    builds_[call.name].diagnostics =
        fmt::format("{}\nThat was in compiling this call:\n    {}", trim(errors),
                    replace_all(call.invocation, "\n", "\n    "));
  }

  Blame blame(const Calls& calls, std::string_view diagnostics) const {
    Blame blame;
    for (const CompilerError& message : compiler_errors(diagnostics)) {
      bool is_placed = false;
      for (const CallText* call : calls) {
        if (message.call != call->name && !program_.concerns(message, *call)) continue;
        blame.by_call[call] += message.text;
        is_placed = true;
      }
      if (!is_placed) blame.rest += message.text;
      blame.is_complete = blame.is_complete && is_placed;
    }
    return blame;
  }

  const Build& library() {
    BuildRequest request = submission_;
    request.is_library = true;
    if (!library_) library_ = toolchain_.build(request);
    return *library_;
  }

  void settle(const Calls& calls, const Build& build) {
    for (const CallText* call : calls) builds_[call->name] = build;
  }

  void drop_settled(Calls& calls) const {
    std::erase_if(calls, [&](const CallText* call) { return builds_.contains(call->name); });
  }

  void try_quick_driver(const Calls& calls) {
    BuildRequest request = submission_;
    request.driver = program_.quick_driver_for(calls);
    if (!request.driver) return;
    if (const Build built = toolchain_.build(request); built.program)
      settle(calls, {built.program});
  }

  void build(Calls calls) {
    BuildRequest request = submission_;
    for (int layout = 0;;) {
      drop_settled(calls);
      if (calls.empty()) return;
      request.driver = program_.driver_for(calls, layout);
      const Build built = toolchain_.build(request);
      if (built.program) return settle(calls, {built.program});
      if (program_.mend(built.diagnostics)) continue;

      const bool is_from_linker = built.diagnostics.find("ld returned") != std::string::npos ||
                                  built.diagnostics.find("mold: ") != std::string::npos;
      const Blame found = blame(calls, built.diagnostics);
      if (is_from_linker || found.by_call.empty() || !found.is_complete) {
        if (!library().program) return settle(calls, library());
        if (layout == 0) first_errors_ = found.rest;
        if (++layout < program_.layouts()) continue;
        layout = 0;
        if (is_from_linker) return settle(calls, {.diagnostics = linker_summary(built)});
        if (found.by_call.empty()) return halve(calls, built);
      }
      for (const auto& [call, errors] : found.by_call) reject(*call, errors);
    }
  }

  static std::string linker_summary(const Build& built) {
    std::string text = "error: the submission's files cannot be linked together";
    for (const std::string_view line : split(built.diagnostics, '\n')) {
      static const RE2 fault("((?:undefined|duplicate|multiple) .*)");
      static const RE2 object_file("\\S+\\.o: ");
      std::string words;
      if (!RE2::PartialMatch(std::string(line), fault, &words)) continue;
      RE2::GlobalReplace(&words, object_file, "");
      text += "\n" + words;
    }
    return text;
  }

  void halve(const Calls& calls, const Build& built) {
    if (calls.size() == 1) {
      const bool names_driver = built.diagnostics.find("judge_") != std::string::npos;
      return reject(*calls.front(), names_driver ? first_errors_ : built.diagnostics);
    }
    const auto middle = calls.begin() + std::ssize(calls) / 2;
    build({calls.begin(), middle});
    build({middle, calls.end()});
  }

  Toolchain& toolchain_;
  const BuildRequest& submission_;
  CallProgram& program_;
  std::optional<Build> library_;
  std::string first_errors_;
  std::map<std::string, Build> builds_;
};

}  // namespace

std::map<std::string, Build> compile_calls(Toolchain& toolchain, const BuildRequest& submission,
                                           CallProgram& program, const Calls& calls) {
  return CallBuilder(toolchain, submission, program).build_all(calls);
}

Driver first_driver_for(const CallProgram& program, Calls calls) {
  std::erase_if(calls, [&](const CallText* call) {
    return !call->has_paired_brackets || program.fault_in(*call);
  });
  return program.driver_for(calls, 0);
}

}  // namespace judge::calls
