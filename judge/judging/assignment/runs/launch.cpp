#include "judging/assignment/runs/launch.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

/// In the working folder. It is first on a command's PATH.
constexpr const char* starters_folder = ".judge";

// A shell forgets a crash in the middle of a pipeline or a list. The codes are those of
// see_through_shell(), and all is on one line so that the command's lines keep their numbers.
constexpr const char* stop_at_crash =
    R"(judge_crash() { local s; for s; do case $s in 13[2-7]|139|159) trap - DEBUG EXIT; )"
    R"(exit "$s";; esac; done; }; trap 'judge_crash "${PIPESTATUS[@]}"' DEBUG EXIT; )";

/// How a built program's command is made up.
struct CommandForm {
  enum class Kind { binary, script, main_class };

  Kind kind = Kind::binary;
  /// The script or the class, which is the command's last word.
  std::string entry;
  /// The interpreter, as people call it.
  std::string tool;
};

CommandForm form_of(const Program& program) {
  const std::vector<std::string>& words = program.pattern.arguments;
  // "python3.11" is typed as "python3".
  const std::string tool = fs::path(words.front()).stem();
  if (words.size() > 1 && words.back().starts_with(scratch_mark + '/'))
    return {CommandForm::Kind::script, words.back().substr(scratch_mark.size() + 1), tool};
  if (std::ranges::count(words, "-cp") > 0)
    return {CommandForm::Kind::main_class, words.back(), tool};
  return {};
}

std::set<std::string> stems_to_submit(const Assignment& assignment) {
  std::set<std::string> stems;
  for (const fs::path name : assignment.submit) {
    if (name.has_extension() && name.native().find_first_of("*?[") == std::string::npos)
      stems.insert(name.stem());
  }
  return stems;
}

bool is_provided(const TestContext& context, const std::string& name) {
  const auto& folder = context.problem().assignment->provided;
  return folder && fs::exists(*folder / name);
}

std::string as_typed(std::string_view word) {
  static const RE2 plain(R"([\w./=:,+@%-]+)");
  return RE2::FullMatch(std::string(word), plain) ? std::string(word) : shell_quoted(word);
}

std::string exec_line(std::span<const std::string> words) {
  std::string line = "exec";
  for (const std::string& word : words)
    line += ' ' + replace_all(shell_quoted(word), scratch_mark, R"('"$JUDGE_FOLDER"')");
  return line + " \"$@\"\n";
}

// A command names the model's script or class. If the student's has another name, that one starts.
std::string interpreter_script(const CommandForm& form, const Command& command) {
  const std::span words(command.arguments);
  std::string script = "#!/bin/sh\n";
  if (form.kind == CommandForm::Kind::script) {
    script += fmt::format(R"(case $1 in *{}) [ -e "$1" ] || {{ shift; set -- {} "$@"; }};; esac)",
                          shell_quoted(fs::path(form.entry).extension().native()),
                          shell_quoted(form.entry));
  } else {
    const std::string& class_path = *(std::ranges::find(words, "-cp") + 1);
    script += fmt::format(R"sh(case $1 in -cp | -classpath | --class-path) shift 2;; esac
case $1 in [!-]*)
  class=${{1%.java}}; shift
  [ -e {}/"$(echo "$class" | tr . /)".class ] || class={}
  set -- "$class" "$@";;
esac)sh",
                          shell_quoted(class_path.substr(0, class_path.find(':'))),
                          shell_quoted(form.entry));
  }
  return script + '\n' + exec_line(words.first(words.size() - 1));
}

/// Finds "./NAME" where a command begins.
const RE2& started_file_pattern() {
  static const RE2 pattern(
      R"((?:^|[;|&({`\n]|\b(?:then|do|else|if|while|time|exec|xargs|timeout +\S+) )\s*)"
      R"((?:\w+=\S* +)*(\./\w[\w.+-]*))");
  return pattern;
}

/// Makes the program answer to the names that a teacher would write, and returns the command.
std::string offer_program(const TestContext& context, const CommandForm& form, Launch& launch) {
  const Program& program = context.program;
  const std::string& command = *context.test.as<RunTest>()->command;
  std::set<std::string> names = stems_to_submit(*context.problem().assignment);
  names.insert({"program", "a.out"});
  const auto is_given = [&](const std::string& name) {
    return context.test.files && fs::exists(*context.test.files / name);
  };
  std::string rewritten;
  const char* done = command.data();
  re2::StringPiece rest(command);
  for (re2::StringPiece path; RE2::FindAndConsume(&rest, started_file_pattern(), &path);) {
    const std::string name(path.substr(2));
    const bool is_script = form.kind == CommandForm::Kind::script && !is_given(name) &&
                           fs::path(name).extension() == fs::path(form.entry).extension();
    if (!is_script) {
      names.insert(name);
      continue;
    }
    // A student's script need not be executable, nor say what runs it.
    rewritten.append(done, path.data()) += form.tool + ' ' + name;
    done = path.data() + path.size();
  }
  rewritten += done;
  // A student's own build, or another file of that name, gives way to the program.
  std::erase_if(names, [&](const std::string& name) {
    const bool may_be_program =
        name != form.entry && (name == "a.out" || !fs::path(name).has_extension());
    return is_given(name) || is_provided(context, name) ||
           std::ranges::any_of(program.working_files, [&](const std::string& file) {
             return file == name ? !may_be_program : is_within(file, name);
           });
  });

  launch.prepare = [names, form,
                    own = launch.program.command(context.rules().memory)](const Scratch& scratch) {
    const bool is_one_file = own.arguments.size() == 1;
    const Fd content = is_one_file ? Fd::open(own.arguments.front())
                                   : Fd::sealed("#!/bin/sh\n" + exec_line(own.arguments));
    for (const std::string& name : names) scratch.write(name, content, true);
    if (form.kind == CommandForm::Kind::binary) return;
    const fs::path folder = starters_folder;
    const std::string script = interpreter_script(form, own);
    scratch.write(folder / form.tool, script, true);
    if (form.tool.starts_with("py")) {
      for (const char* name : {"python", "python3"}) scratch.write(folder / name, script, true);
    }
    // The classes are there already, and their sources are not.
    if (form.tool == "java") scratch.write(folder / "javac", "#!/bin/sh\n", true);
  };
  return fmt::format(R"(export JUDGE_FOLDER="$PWD" PATH="$PWD/{}:$PATH"; {})", starters_folder,
                     rewritten);
}

void start_from_shell(const TestContext& context, const CommandForm& form, Launch& launch) {
  const RunTest& run = *context.test.as<RunTest>();
  const bool builds_itself = context.problem().assignment->build_command.has_value();
  const std::string command = builds_itself ? *run.command : offer_program(context, form, launch);
  static const bool has_bash = is_executable("/bin/bash");
  Command& pattern = launch.program.pattern;
  pattern.arguments = {has_bash ? "/bin/bash" : "/bin/sh", "-c",
                       (has_bash ? stop_at_crash : "") + command};
  pattern.alias = has_bash ? "bash" : "sh";
  launch.program.warm.reset();
  launch.invocation = *run.command;
}

}  // namespace

Launch launch_of(const TestContext& context) {
  const Assignment& assignment = *context.problem().assignment;
  Launch launch{.program = context.program};
  // What a student's own trial left behind must not be appended to, nor pass for this run's work.
  for (const WrittenFile& file : context.test.as<RunTest>()->writes) {
    if (!is_provided(context, file.name)) std::erase(launch.program.working_files, file.name);
  }
  const CommandForm form = assignment.build_command ? CommandForm() : form_of(context.program);
  if (form.kind == CommandForm::Kind::script) launch.script = form.entry;
  if (context.test.as<RunTest>()->command) {
    start_from_shell(context, form, launch);
    return launch;
  }
  Command& pattern = launch.program.pattern;
  if (assignment.run_command) {
    launch.invocation = *assignment.run_command;
  } else if (form.kind == CommandForm::Kind::binary) {
    const std::set<std::string> stems = stems_to_submit(assignment);
    launch.invocation = "./" + (stems.size() == 1 ? *stems.begin() : "program");
    if (pattern.arguments.size() == 1) pattern.alias = launch.invocation;
  } else {
    launch.invocation = form.tool + ' ' + as_typed(form.entry);
    if (!form.entry.starts_with('-')) pattern.arguments.back() = form.entry;
  }
  for (const std::string& argument : context.test.arguments)
    launch.invocation += ' ' + as_typed(argument);
  return launch;
}

}  // namespace judge
