#include "judging/assignment/calls/expected_call.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::calls {

std::optional<Ending> stated_ending(const CallTest& call) {
  if (call.returns)
    return Ending{.kind = Ending::Kind::returned, .value = stated_value(*call.returns)};
  if (!call.raises) return std::nullopt;
  if (trim(*call.raises) == "SystemExit") return Ending{.kind = Ending::Kind::exited};
  return Ending{.kind = Ending::Kind::raised, .types = {std::string(trim(*call.raises))}};
}

ExpectedCall expected_call(const TestCase& test) {
  const CallTest& call = *test.as<CallTest>();
  const std::optional<Ending> stated = stated_ending(call);
  if (!stated && !call.output && !test.model_record)
    throw Error("nothing says what this call should do; state `returns`, or add a solution folder");
  ExpectedCall expected{stated.value_or(Ending{.kind = Ending::Kind::returned}), stated.has_value(),
                        call.output};
  if (!test.model_record) return expected;
  if (!stated) {
    const fs::path file = *test.model_record / "ending";
    expected.ending = read_ending(read_file(file, most_value_bytes));
    if (expected.ending.kind == Ending::Kind::cut_short)
      throw Error("{} is damaged; get a new copy of the assignment", file.native());
  }
  if (const fs::path file = *test.model_record / "output"; !call.output && fs::exists(file))
    expected.output = TextRule{.whole = file};
  return expected;
}

std::optional<std::string> standard_names_in(const TestCase& test) {
  if (!test.model_record) return std::nullopt;
  const fs::path file = *test.model_record / "standard";
  return fs::exists(file) ? read_file(file) : "";
}

void write_record(const CallTest& call, const Ending& ending, const Fd& output,
                  const fs::path& folder) {
  if (!call.returns && !call.raises) write_file(folder / "ending", as_record(ending));
  if (!ending.standard_names.empty()) write_file(folder / "standard", ending.standard_names);
  if (!call.output && !trim(output.read(output.size())).empty())
    write_file(folder / "output", output);
}

}  // namespace judge::calls
