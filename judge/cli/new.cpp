#include "cli/command.hpp"
#include "render/progress.hpp"
#include "render/terminal.hpp"
#include "setting/new/new_assignment.hpp"
#include "setting/new/new_contest.hpp"
#include "setting/new/new_problem.hpp"
#include "setting/new/new_problem_report.hpp"

namespace judge {
namespace {

struct NewArguments {
  std::optional<std::string> name;
  std::optional<std::string> language;
  std::optional<std::string> kind;
  bool is_contest = false;
};

// The package is written by now, so a list that cannot take it is no reason to fail.
std::optional<ListedProblem> list_or_warn(const std::string& package) {
  try {
    return list_in_contest(package);
  } catch (const std::runtime_error& error) {
    Progress().warn(fmt::format("add {} to problems.yaml yourself: {}", package, error.what()));
    return std::nullopt;
  }
}

ExitCode new_main(const NewArguments& arguments, const CommonOptions& common) {
  const std::string& name = *arguments.name;
  if (arguments.language && arguments.kind) {
    throw Error("--template starts a package, and --assignment an assignment; give one of them");
  }
  if (arguments.is_contest && (arguments.language || arguments.kind)) {
    throw Error(
        "give --contest alone; `judge new NAME --template KIND` in its folder then adds problems");
  }
  std::vector<std::string> files;
  std::optional<ListedProblem> listed;
  std::string text;
  if (arguments.is_contest) {
    files = write_new_contest(name);
    text = format_new_contest(name, files);
  } else if (arguments.language) {
    files = write_new_assignment(name, *arguments.language);
    text = format_new_assignment(name, files);
  } else {
    files = write_new_problem(name, arguments.kind.value_or("plain"));
    listed = list_or_warn(name);
    text = format_new_problem(name, files, listed);
  }
  print(common.json ? format_new_problem_json(name, files, listed) : text);
  return ExitCode::ok;
}

}  // namespace

CommandSpec new_command() {
  const auto arguments = std::make_shared<NewArguments>();
  return {"new",
          "Start an assignment, a problem package or a contest",
          "judge new lab-3 --assignment python\n  judge new two-sum --template checker\n  judge "
          "new spring --contest",
          {{"NAME", "", "The folder to make", &arguments->name, true},
           {"--assignment", "LANGUAGE", "Start an assignment in this language",
            &arguments->language, false, new_assignment_languages()},
           {"--template", "KIND", "Start this kind of package (default: plain)", &arguments->kind,
            false, new_problem_kinds()},
           {"--contest", "", "Start a contest, with two problems and some accounts",
            &arguments->is_contest}},
          [arguments](const CommonOptions& common) { return new_main(*arguments, common); }};
}

}  // namespace judge
