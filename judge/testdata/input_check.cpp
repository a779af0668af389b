#include "testdata/input_check.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "testdata/input_shape.hpp"

namespace judge {
namespace {

constexpr std::size_t longest_rejection = 1000;
constexpr const char* cms_input_name = "input.txt";

// A package may name a validator with or without its extension.
std::vector<std::string> input_arguments_for(const Validator& validator, const TestCase& test) {
  const fs::path& location = validator.source.location;
  std::vector<std::string> arguments;
  for (const std::string& name : {validator.source.name, location.filename().string(),
                                  location.stem().string(), std::string()}) {
    const auto found = test.input_validator_arguments.find(name);
    if (found == test.input_validator_arguments.end()) continue;
    arguments = found->second;
    break;
  }
  if (validator.protocol == Protocol::kattis) {
    arguments.insert(arguments.end(), test.arguments.begin(), test.arguments.end());
  }
  if (validator.protocol == Protocol::cms) arguments.insert(arguments.begin(), cms_input_name);
  return arguments;
}

}  // namespace

bool is_validator_script(const ProgramSource& source) {
  return source.location.extension() == ".ctd" || source.location.extension() == ".viva";
}

std::string reason_for_rejection(const Outcome& outcome, Protocol protocol) {
  const std::string printed = outcome.errors + outcome.output.read(Bytes{longest_rejection});
  if (!trim(printed).empty()) return shorten(trim(printed), longest_rejection);
  const bool meant_well = protocol == Protocol::kattis && outcome.exited_with(0);
  return fmt::format("it {}{}", describe_ending(outcome),
                     meant_well ? "; to accept, a validator exits with 42" : "");
}

std::vector<std::string> shape_arguments_of(const TestCase& test) {
  const Validator named{{.name = "input_shape", .location = shape::file_name}, Protocol::testlib};
  return input_arguments_for(named, test);
}

std::vector<std::string> narrowing_of(const shape::Shape& shape, const Problem& problem,
                                      const TestCase& test) {
  std::vector<std::string> bounds = shape_arguments_of(test);
  // Arguments for all may be meant for a program, to which N=9 can mean "at most 9".
  if (test.input_validator_arguments.contains("") && !problem.input_validators.empty()) {
    std::erase_if(bounds, [&](const std::string& word) { return !clearly_narrows(shape, word); });
  }
  return bounds;
}

std::string InputRejection::describe() const {
  return fmt::format("{} rejects the input: {}", validator, message);
}

InputChecker::InputChecker(CaseJudge& case_judge, Sandbox& sandbox)
    : case_judge_(case_judge), sandbox_(sandbox), shape_(shape::load_for(case_judge.problem())) {
  for (const Validator& validator : case_judge.problem().input_validators) {
    if (is_validator_script(validator.source)) {
      warnings_.push_back(fmt::format("the input validator {} is skipped: {} scripts are not run",
                                      validator.source.name,
                                      validator.source.location.extension().native()));
    } else {
      validators_.push_back(validator);
    }
  }
}

std::optional<InputRejection> InputChecker::check(const TestCase& test, const Fd& input,
                                                  const std::stop_token& cancel) {
  if (auto fault = shape_ ? ask_shape(test, input) : std::nullopt) {
    return InputRejection{shape_->file, std::move(*fault), true};
  }
  for (const Validator& validator : validators_) {
    if (auto message = ask_program(validator, test, input, cancel)) {
      return InputRejection{validator.source.name, std::move(*message)};
    }
  }
  return std::nullopt;
}

std::optional<InputRejection> InputChecker::check(const TestCase& test) {
  if (size() == 0) return std::nullopt;
  return check(test, snapshot_text(test.input));
}

std::string InputChecker::identity_of(std::size_t validator) {
  if (shape_ && validator == validators_.size()) {
    return Key("shape as validator 1").add("shape", shape::identity_of(*shape_)).digest();
  }
  return case_judge_.tool(validators_.at(validator).source).key;
}

std::string InputChecker::result_key_of(std::size_t validator) {
  if (validator == validators_.size()) return identity_of(validator);
  return case_judge_.tool(validators_.at(validator).source).result_key();
}

std::optional<std::string> InputChecker::ask_shape(const TestCase& test, const Fd& input) const {
  const auto bounds = narrowing_of(*shape_, case_judge_.problem(), test);
  if (bounds.empty()) return validate(*shape_, FileReader::raw(input));
  return validate(narrowed(*shape_, bounds), FileReader::raw(input));
}

std::optional<std::string> InputChecker::ask_program(const Validator& validator,
                                                     const TestCase& test, const Fd& input,
                                                     const std::stop_token& cancel) {
  const Program& program = case_judge_.tool(validator.source);
  RunRequest request{.limits = case_judge_.tool_limits(), .input = &input, .cancel = cancel};
  request.command = program.command(request.limits.memory, input_arguments_for(validator, test));
  std::ranges::copy(test.input_validator_environment,
                    std::back_inserter(request.command.environment));
  request.prepare = [&](const Scratch& scratch) {
    program.copy_working_files(scratch);
    if (validator.protocol == Protocol::cms) scratch.write(cms_input_name, input);
    if (test.files) scratch.copy_in(*test.files);
  };
  const Outcome outcome = sandbox_.run(request);
  if (outcome.stop != Stop::none) {
    throw Error("the input validator {} {}", validator.source.name, describe_ending(outcome));
  }
  if (validator.protocol != Protocol::kattis && outcome.exited_with(0)) return std::nullopt;
  // One that is written with testlib may have been made to accept as the package format asks.
  if (validator.protocol != Protocol::cms && outcome.exited_with(42)) return std::nullopt;
  return reason_for_rejection(outcome, validator.protocol);
}

}  // namespace judge
