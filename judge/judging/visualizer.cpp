#include "judging/visualizer.hpp"

#include <algorithm>
#include <map>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/validator_call.hpp"

namespace judge {
namespace {

constexpr Bytes largest_image = mib(4);
constexpr Bytes largest_text_picture = kib(64);
constexpr Seconds longest_drawing{10};
/// Our addition to the package format: a visualizer may leave this in its working directory.
constexpr const char* text_picture_name = "picture.ansi";

std::optional<std::string> image_type_of(const fs::path& file) {
  static const std::map<std::string, std::string> types{{".svg", "image/svg+xml"},
                                                        {".png", "image/png"},
                                                        {".jpg", "image/jpeg"},
                                                        {".jpeg", "image/jpeg"}};
  const auto type = types.find(lowercase(file.extension().native()));
  return type == types.end() ? std::nullopt : std::optional(type->second);
}

// Empty unless the answer was wrong: any other failure left none worth waiting for again.
Fd output_to_draw(CaseJudge& case_judge, const Program& program, const TestCase& test,
                  const CaseResult& failure) {
  Fd output;
  if (failure.verdict == Verdict::WA) {
    case_judge.judge(program, test, {.evidence = false, .output = &output});
  }
  return output ? std::move(output) : Fd::sealed();
}

// `given` are the files that were there before the visualizer ran.
void keep_drawings(const Scratch& scratch, const std::vector<fs::path>& given,
                   const fs::path& folder) {
  const auto keep = [&](const fs::path& name, const fs::path& kept_as, Bytes most) {
    const auto file = scratch.open(name);
    if (file && file->size() <= most) write_file(folder / kept_as, *file);
  };
  keep(text_picture_name, text_picture_name, largest_text_picture);
  const std::vector<fs::path> files = scratch.files();
  const auto image = std::ranges::find_if(files, [&](const fs::path& name) {
    return image_type_of(name) && std::ranges::count(given, name) == 0;
  });
  if (image != files.end()) keep(*image, "picture" + image->extension().native(), largest_image);
}

struct Visualizer {
  const ProgramSource& source;
  std::vector<std::string> arguments;
  bool reads_output = false;
};

Visualizer visualizer_for(const Problem& problem, const TestCase& test) {
  if (problem.output_visualizer) {
    return {*problem.output_visualizer, test.output_visualizer_arguments, true};
  }
  return {*problem.input_visualizer, test.input_visualizer_arguments, false};
}

// Both kinds are called like an output validator, but an input visualizer has no feedback folder.
void run_visualizer(Engine& engine, CaseJudge& case_judge, const Visualizer& visualizer,
                    TestCase test, const Program& submission, const Fd* output,
                    const fs::path& folder) {
  test.output_validator_arguments = visualizer.arguments;
  const Validator validator{visualizer.source};
  FeedbackFiles feedback;
  ValidatorCall call(validator, case_judge.tool(visualizer.source), test, output, feedback,
                     visualizer.reads_output ? &submission : nullptr);
  RunLimits limits = case_judge.tool_limits();
  limits.cpu = std::min(limits.cpu, longest_drawing);
  RunRequest request = call.request(limits);
  if (!visualizer.reads_output) {
    std::vector<std::string>& arguments = request.command.arguments;
    arguments.erase(arguments.end() - std::ssize(visualizer.arguments) - 1);
  }
  std::vector<fs::path> given;
  request.prepare = [&given, prepare = request.prepare](const Scratch& scratch) {
    prepare(scratch);
    given = scratch.files();
  };
  request.collect = [&](const Scratch& scratch, const Outcome&) {
    keep_drawings(scratch, given, folder);
  };
  const Outcome outcome = engine.sandbox.run(request);
  // The format gives a visualizer's exit code no meaning, so only what it drew counts.
  if (outcome.stop != Stop::none || (fs::is_empty(folder) && !outcome.exited_with(0))) {
    throw Error("the visualizer {}: {}", describe_ending(outcome),
                shorten(trim(outcome.errors), 300));
  }
}

std::optional<Picture> picture_in(const fs::path& folder) {
  Picture picture;
  for (const fs::path& file : list_folder(folder)) {
    if (file.filename() == text_picture_name) picture.text = read_file(file);
    if (const auto type = image_type_of(file)) {
      picture.file = file;
      picture.media_type = *type;
      picture.image = read_file(file);
    }
  }
  return picture.text.empty() && picture.image.empty() ? std::nullopt : std::optional(picture);
}

std::optional<Picture> draw_case(Engine& engine, CaseJudge& case_judge, const Program& program,
                                 const TestCase& test, const CaseResult& failure) {
  const Visualizer visualizer = visualizer_for(case_judge.problem(), test);
  Key key("picture 1");
  key.add("visualizer", case_judge.tool(visualizer.source).result_key())
      .add_each("argument", visualizer.arguments)
      .add("run", case_judge.key_of(program, test, {}))
      .add("failure", failure.message);
  const CacheEntry entry = engine.cache.obtain(key.digest(), [&](const fs::path& folder) {
    const Fd output =
        visualizer.reads_output ? output_to_draw(case_judge, program, test, failure) : Fd();
    run_visualizer(engine, case_judge, visualizer, test, program, output ? &output : nullptr,
                   folder);
  });
  return picture_in(entry.folder);
}

}  // namespace

std::optional<Picture> draw_failure(Engine& engine, CaseJudge& case_judge,
                                    const BuildRequest& submission, const CaseResult& failure) {
  const Problem& problem = case_judge.problem();
  if (!problem.output_visualizer && !problem.input_visualizer) return std::nullopt;
  const auto test = std::ranges::find(problem.cases, failure.name, &TestCase::name);
  if (test == problem.cases.end() || failure.verdict == Verdict::JE) return std::nullopt;
  try {
    const Build build = engine.toolchain.build(submission);
    return build.program ? draw_case(engine, case_judge, *build.program, *test, failure)
                         : std::nullopt;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::runtime_error& fault) {
    engine.observer.warn(fmt::format("no picture: {}", fault.what()));
    return std::nullopt;
  }
}

void add_pictures(Engine& engine, CaseJudge& case_judge, const BuildRequest& submission,
                  SubmissionResult& result, Bytes room) {
  for (CaseResult& test : result.cases) {
    if (!test.failed() || !test.evidence) continue;
    std::optional<Picture> picture = draw_failure(engine, case_judge, submission, test);
    if (!picture || picture->image.size() > room.count) return;
    room.count -= picture->image.size();
    picture->text = {};
    test.evidence->picture = std::move(picture);
  }
}

}  // namespace judge
