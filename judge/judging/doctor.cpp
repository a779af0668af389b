#include "judging/doctor.hpp"

#include <algorithm>

#include "base/temp_dir.hpp"
#include "base/text.hpp"
#include "judging/assignment/suites/frameworks.hpp"
#include "toolchain/language.hpp"

namespace judge {
namespace {

// Throws Error, saying what went wrong.
void run_trial_program(Engine& engine, const Language& language) {
  const TempDir folder;
  const fs::path source = folder.path() / ("main" + language.extensions.front());
  write_file(source, language.smoke_test);
  const Build build = engine.toolchain.build({.source = source, .language = language.code});
  if (!build.program) throw Error("a correct program does not build: {}", build.diagnostics);

  const Fd input = Fd::sealed("41\n");
  const RunLimits limits{.cpu = Seconds(10),
                         .memory = engine.settings.memory_limit.value_or(mib(256))};
  const Outcome outcome = engine.sandbox.run(RunRequest{
      .command = build.program->command(limits.memory), .limits = limits, .input = &input});
  if (!outcome.exited_with(0)) {
    throw Error("a correct program {}: {}", describe_ending(outcome), trim(outcome.errors));
  }
  const std::string output = outcome.output.read(kib(1));
  if (trim(output) != "42")
    throw Error("a program that should print 42 printed \"{}\"", trim(output));
}

LanguageCheck check_language(Engine& engine, const Language& language, bool has_sandbox) {
  using Status = LanguageCheck::Status;
  LanguageCheck check{.code = language.code, .name = language.name};
  try {
    check.version = engine.toolchain.version_of(language);
    if (!has_sandbox || language.smoke_test.empty()) {
      check.message = has_sandbox ? "its entry has no trial program" : "there is no sandbox";
      return check;
    }
    run_trial_program(engine, language);
    check.status = Status::working;
  } catch (const MissingLanguage& reason) {
    check.status = Status::missing;
    check.message = reason.what();
  } catch (const Error& reason) {
    check.status = Status::broken;
    check.message = reason.what();
  }
  return check;
}

FrameworkCheck check_framework(Engine& engine, const Framework& framework) {
  FrameworkCheck check{.name = framework.name, .packages = framework.packages};
  try {
    engine.toolchain.version_of(engine.toolchain.languages().named(framework.language));
    check.is_installed = framework.is_installed(engine.toolchain, engine.sandbox);
  } catch (const Error&) {
    // The check of its language, or of the sandbox, says why.
    check.is_installed = false;
  }
  return check;
}

}  // namespace

bool DoctorResult::ok() const {
  return tier &&
         std::ranges::count(languages, LanguageCheck::Status::broken, &LanguageCheck::status) == 0;
}

DoctorResult check_machine(Engine& engine) {
  DoctorResult doctor_result{.cache = engine.cache.folder(),
                             .language_file = LanguageTable::user_file()};
  try {
    doctor_result.tier = engine.sandbox.tier();
    doctor_result.why_not_better = engine.sandbox.why_not_better();
  } catch (const Error& reason) {
    doctor_result.why_not_better = {reason.what()};
  }
  const std::vector<Language>& languages = engine.toolchain.languages().all();
  doctor_result.languages.resize(languages.size());
  engine.observer.begin("Trying languages", languages.size());
  engine.pool.for_each(languages.size(), [&](std::size_t i) {
    doctor_result.languages[i] =
        check_language(engine, languages[i], doctor_result.tier.has_value());
    engine.observer.advance(languages[i].name);
  });
  for (const Framework& framework : frameworks()) {
    doctor_result.frameworks.push_back(check_framework(engine, framework));
  }
  return doctor_result;
}

}  // namespace judge
