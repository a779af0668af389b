#include "judging/assignment/checks/warning_runs.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "base/text.hpp"
#include "judging/assignment/checks/compiler_messages.hpp"
#include "toolchain/build_plan.hpp"
#include "toolchain/command_build.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/project/arrange.hpp"
#include "toolchain/project/c_source.hpp"

namespace judge {
namespace {

constexpr std::string_view python_warning_lister =
#include "judging/assignment/checks/embedded/list_warnings.py.inc"
    ;
constexpr const char* messages_file = ".messages";

void append(Words& words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

Installation tools_of(Engine& engine, const Language& language) {
  FileStates states;
  return find_installation(language, nullptr, engine.cache, states);
}

// The files that include any of the student's, at any remove.
std::set<std::string> users_among(const std::map<std::string, std::string>& files,
                                  const OwnCode& code) {
  std::set<fs::path> reached;
  for (const auto& [name, text] : code.own) reached.insert(fs::path(name).filename());
  const auto is_reached = [&](const IncludeLine& line) {
    return reached.contains(fs::path(line.written).filename());
  };
  std::set<std::string> users;
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const auto& [name, text] : files) {
      if (code.own.contains(name) || std::ranges::none_of(include_lines(text), is_reached))
        continue;
      has_grown = users.insert(name).second || has_grown;
      reached.insert(fs::path(name).filename());
    }
  }
  return users;
}

}  // namespace

WarningRuns::WarningRuns(const CheckContext& context)
    : context_(context),
      code_(context.code),
      tools_(tools_of(context.engine, *code_.unit.language)) {}

// Without optimisation GCC does not follow values, and with more it warns of correct code. Some
// systems then fortify the C library, which warns of each scanf() whose result is not used.
Words WarningRuns::c_flags() const {
  Words flags = {"-Wall", "-Wextra"};
  for (const std::string& flag : code_.unit.additions.flags) {
    if (flag == "-w" || flag == "-Werror" || is_for_linker(flag)) continue;
    flags.push_back(flag == "-pedantic-errors" ? "-pedantic" : replace_all(flag, "-Werror=", "-W"));
  }
  append(flags, {"-O1", "-U_FORTIFY_SOURCE", fmt::format("-D{}(text)=", ignored_pragma)});
  return flags;
}

// A header that is found through -idirafter is a system header, which draws no warnings. The
// student's are reached through of_lone_headers() then.
Words WarningRuns::c_command(const std::string& source, const Words& options) const {
  Words command = {tools_.tool};
  append(command, code_.unit.language->flags);
  append(command, c_flags());
  append(command, {"-DONLINE_JUDGE", "-iquote", ".", "-idirafter", "."});
  append(command, options);
  command.push_back(as_argument(source));
  return command;
}

// A file has room for all the messages, where standard error keeps only its ends.
CompilerMessages WarningRuns::run(Command command,
                                  const std::function<void(const Scratch&)>& lay_out) const {
  command.arguments.insert(
      command.arguments.begin(),
      {"/bin/sh", "-c", fmt::format(R"(exec "$@" >{} 2>&1)", messages_file), "sh"});
  BuildRequest limits = context_.builds.request();
  limits.cancel = context_.options.cancel;
  RunRequest request = compiler_run(std::move(command), limits);
  request.prepare = lay_out;
  CompilerMessages messages;
  request.collect = [&](const Scratch& scratch, const Outcome&) {
    if (const auto file = scratch.open(messages_file)) messages.text = file->read(mib(8));
  };
  const Outcome outcome = context_.engine.sandbox.run(request);
  if (outcome.stop != Stop::none || outcome.signal)
    throw Error("with its warnings on, the compiler {}", describe_ending(outcome));
  messages.succeeded = outcome.exit_code == 0;
  return messages;
}

CompilerMessages WarningRuns::run_each(const std::vector<Words>& commands,
                                       const Texts& files) const {
  const Unit unit = unit_with(files);
  const auto lay_out = [&](const Scratch& scratch) {
    for (const auto& [name, file] : unit.files) scratch.write(name, file.content);
    scratch.make_folder(output_folder);
  };
  std::vector<CompilerMessages> each(commands.size());
  context_.engine.pool.for_each(commands.size(), [&](std::size_t index) {
    Command command = BuildPlan{unit, tools_}.command({}, {});
    command.arguments = commands[index];
    each[index] = run(std::move(command), lay_out);
  });
  CompilerMessages all{.succeeded = true};
  for (const CompilerMessages& messages : each) {
    all.text += messages.text;
    all.succeeded = all.succeeded && messages.succeeded;
  }
  return all;
}

Unit WarningRuns::unit_with(const Texts& files) const {
  Unit unit = code_.unit;
  for (const auto& [name, text] : code_.own) unit.files[name].content = text;
  for (const auto& [name, text] : files) unit.files[name].content = text;
  if (!code_.is_c_or_cpp()) return unit;
  for (const auto& [name, text] : code_.own) {
    unit.files[name].content = without_silencing(unit.files[name].content);
  }
  return unit;
}

CompilerMessages WarningRuns::of_build_command() const {
  Unit unit = unit_with({});
  unit.additions.flags = c_flags();
  const CommandBuild build = command_build_for(BuildPlan{unit, tools_}, true);
  CompilerMessages messages = run(build.command, build.lay_out);
  if (messages.succeeded && messages.text.find(warnings_set_mark) == std::string::npos) {
    throw Error(
        "the build does not run a compiler by its usual name, so its warnings cannot be seen; "
        "judge this by hand");
  }
  return messages;
}

CompilerMessages WarningRuns::of_sources() const {
  const Unit& unit = code_.unit;
  const Syntax syntax = syntax_of(unit.language);
  Words own;
  Words all;
  for (const std::string& name : unit.sources) {
    if (code_.own.contains(name)) own.push_back(name);
    all.push_back(as_argument(name));
  }
  if (syntax == Syntax::python) {
    Words command = {
        tools_.tool, "-I", "-S", "-X", "utf8", "-c", std::string(python_warning_lister)};
    append(command, own);
    return run_each({command}, {});
  }
  if (syntax == Syntax::java) {
    const BuildPlan plan{unit, tools_};
    Words flags = {"-Xlint:all", "-Xmaxwarns", "10000"};
    append(flags, plan.flags());
    std::erase_if(flags,
                  [](const std::string& flag) { return flag == "-nowarn" || flag == "-Werror"; });
    const Placeholders values = {{"flags", flags}, {"sources", all}, {"out", {output_folder}}};
    return run_each({plan.command(unit.language->compile, values).arguments}, {});
  }
  if (unit.commands) return of_build_command();
  for (const auto& [test, result] : context_.others) {
    for (const std::string& name : context_.builds.for_test(*test).program->restored_sources) {
      if (code_.own.contains(name) && std::ranges::count(own, name) == 0) own.push_back(name);
    }
  }
  std::vector<Words> commands;
  commands.reserve(own.size());
  for (const std::string& name : own)
    commands.push_back(c_command(name, {"-S", "-o", "/dev/null"}));
  return run_each(commands, {});
}

CompilerMessages WarningRuns::of_lone_headers() const {
  if (code_.unit.commands) return {};
  Unit own;
  for (const auto& [name, text] : code_.own) own.files[name] = {text};
  const std::set<std::string> included = included_files(own);
  std::vector<Words> commands;
  Texts stubs;
  for (const auto& [name, text] : code_.own) {
    if (included.contains(name) || std::ranges::count(code_.unit.sources, name) > 0) continue;
    const std::string stub =
        fmt::format(".header{}{}", stubs.size(), code_.unit.language->extensions.front());
    stubs[stub] = fmt::format("#include \"{}\"\n", name);
    Words options = {"-S", "-o", "/dev/null"};
    if (tools_.accepts_flags) options.emplace_back("-fkeep-inline-functions");
    commands.push_back(c_command(stub, options));
  }
  return run_each(commands, stubs);
}

CompilerMessages WarningRuns::of_users_in(const Program& program) const {
  Texts files;
  for (const std::string& name : program.code_files) {
    if (fs::exists(program.files.folder / name))
      files[name] = read_file(program.files.folder / name);
  }
  std::vector<Words> commands;
  for (const std::string& name : users_among(files, code_)) {
    if (extension_in(*code_.unit.language, name))
      commands.push_back(c_command(name, {"-fsyntax-only"}));
  }
  return run_each(commands, files);
}

}  // namespace judge
