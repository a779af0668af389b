#include "judging/assignment/checks/warnings.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "judging/assignment/checks/compiler_messages.hpp"
#include "judging/assignment/checks/names/tokens.hpp"
#include "judging/assignment/checks/warning_runs.hpp"
#include "problem/formats/assignment/assignment.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/project/source_text.hpp"

namespace judge {
namespace {

using Warnings = std::vector<CompilerWarning>;

// These are about serialisation, modules, class paths and subclasses that no exercise has.
constexpr std::string_view javac_noise =
    "auxiliaryclass classfile dangling-doc-comments missing-explicit-ctor options path preview "
    "processing serial this-escape";

// Seen apart from the program, a header's definitions may well have no use.
Warnings header_warnings_in(const CompilerMessages& messages, const OwnCode& code) {
  Warnings warnings = own_warnings_in(messages.text, code);
  std::erase_if(warnings, [](const CompilerWarning& warning) {
    return warning.text.find("defined but not used") != std::string::npos ||
           is_listed(warning.option, "-Wunused-function -Wunused-const-variable");
  });
  return warnings;
}

bool has_templates(const OwnCode& code) {
  return std::ranges::any_of(code.own, [&](const auto& file) {
    return code.unit.language->family == "cpp" &&
           identifiers_in(scan_source(file.second, Syntax::cpp).code).contains("template");
  });
}

// The compiler's words may name a hidden test's types and values, and a macro can choose them.
void conceal(CompilerWarning& warning) {
  warning.text = "where a hidden test uses this template";
  if (is_listed(warning.option,
                "-Wdeprecated-copy -Wreorder -Wreturn-type -Wsign-compare -Wtype-limits "
                "-Wunused-but-set-variable -Wunused-parameter -Wunused-variable")) {
    warning.text += " [" + warning.option + "]";
  }
}

Warnings warnings_from_tests(const CheckContext& context, const WarningRuns& runs) {
  std::set<std::string> seen;
  for (const auto& [test, result] : context.others) {
    const Program& program = *context.builds.for_test(*test).program;
    if (!seen.insert(program.key).second) continue;
    Warnings warnings = header_warnings_in(runs.of_users_in(program), context.code);
    if (!test->as<RunTest>() && !context.may_tell_of(*test))
      std::ranges::for_each(warnings, conceal);
    if (!warnings.empty()) return warnings;
  }
  return {};
}

Warnings warnings_of(const CheckContext& context, const WarningRuns& runs,
                     const CompilerMessages& messages) {
  const OwnCode& code = context.code;
  Warnings warnings = own_warnings_in(messages.text, code);
  std::erase_if(warnings,
                [](const auto& warning) { return is_listed(warning.option, javac_noise); });
  if (!code.is_c_or_cpp() || !messages.succeeded) return warnings;
  for (CompilerWarning& warning : header_warnings_in(runs.of_lone_headers(), code)) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
  }
  return warnings.empty() && has_templates(code) ? warnings_from_tests(context, runs) : warnings;
}

std::string how_to_see_them(const OwnCode& code) {
  if (code.is_c_or_cpp()) return "To see such warnings, compile with -Wall -Wextra -O1.\n";
  return syntax_of(code.unit.language) == Syntax::java
             ? "To see such warnings, compile with javac -Xlint.\n"
             : "To see such warnings, run python3 -W always.\n";
}

}  // namespace

std::optional<CheckFailure> check_warnings(const CheckContext& context) {
  const OwnCode& code = context.code;
  const Language& language = *code.unit.language;
  if (!code.is_c_or_cpp() && syntax_of(&language) != Syntax::java && language.family != "python3") {
    throw Error("{}: `check: warnings` is for C, C++, Java and Python, and this is {}; remove it",
                where_is(context.builds.case_judge().problem(), context.check), language.name);
  }
  const WarningRuns runs(context);
  const CompilerMessages messages = runs.of_sources();
  const Warnings warnings = warnings_of(context, runs, messages);
  if (warnings.empty()) {
    if (messages.succeeded) return std::nullopt;
    const Build& plain = context.builds.alone();
    if (!plain.program) return CheckFailure{"not all of it compiles", plain.diagnostics};
    throw Error("the submission does not compile with the warnings on: {}",
                shorten(trim_diagnostics(messages.text), 600));
  }
  const auto line_of = [&](const CompilerWarning& warning) {
    return fmt::format("{}: warning: {}", code.place(warning.file, warning.line),
                       shorten(warning.text, 300));
  };
  constexpr std::size_t most_shown = 20;
  CheckFailure failure{line_of(warnings.front())};
  if (warnings.size() > 1) failure.message += fmt::format(" (and {} more)", warnings.size() - 1);
  for (const CompilerWarning& warning :
       std::span(warnings).first(std::min(warnings.size(), most_shown))) {
    failure.report +=
        fmt::format("{}\n    {}\n", line_of(warning), code.line(warning.file, warning.line));
  }
  failure.report += how_to_see_them(code);
  return failure;
}

}  // namespace judge
