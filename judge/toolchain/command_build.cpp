#include "toolchain/command_build.hpp"

#include <fcntl.h>
#include <re2/re2.h>
#include <sys/stat.h>

#include <algorithm>

#include "base/text.hpp"
#include "toolchain/command_unit.hpp"
#include "toolchain/project/file_names.hpp"
#include "toolchain/project/source_text.hpp"
#include "toolchain/run_command.hpp"

namespace judge {
namespace {

constexpr std::string_view compiler_wrapper =
#include "toolchain/embedded/compiler.sh.inc"
    ;

constexpr const char* wrappers_folder = ".compilers";

// Links are not kept, so each gives way to a copy of its file.
constexpr const char* command_script = R"(
if [ -e Makefile ] || [ -e makefile ]; then exec 9>&2; fi
PATH=$2$PATH /bin/sh -c "$1" || exit
find . -type l -xtype f -exec sh -c 'for f; do cp -L "$f" "$f.copy" && mv "$f.copy" "$f"; done' sh {} +
exit 0)";

std::string quoted_list(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += shell_quoted(word) + " ";
  return text;
}

bool is_on_path_of(const Command& command, const std::string& tool) {
  const auto setting = std::ranges::find_if(
      command.environment, [](const std::string& each) { return each.starts_with("PATH="); });
  return std::ranges::any_of(split(std::string_view(*setting).substr(5), ':'),
                             [&](const fs::path& folder) { return fs::exists(folder / tool); });
}

Words wrappers_settings(const BuildPlan& plan) {
  const Additions& additions = plan.unit.additions;
  // What the Makefile links with is unknown, and checked containers suit no library.
  Additions with_a_library = additions;
  with_a_library.linked = {"-lany"};
  Words flags = with_a_library.after(plan.is_checked ? plan.unit.language->checked_flags : Words());
  Words linked;
  std::ranges::copy_if(flags, std::back_inserter(linked), is_for_linker);
  std::ranges::copy(additions.linked, std::back_inserter(linked));
  std::erase_if(flags, is_for_linker);
  const bool warns = std::ranges::count(additions.flags, "-Wall") > 0;
  return {"JUDGE_CFLAGS=" + quoted_list(without_cpp_flags(flags)),
          "JUDGE_CXXFLAGS=" + quoted_list(without_c_standard(flags)),
          "JUDGE_LDFLAGS=" + quoted_list(linked),
          fmt::format("JUDGE_CHECKED={}", plan.is_checked ? "yes" : ""),
          fmt::format("JUDGE_WARNS={}", warns ? "yes" : "")};
}

// A Makefile may ask for a version, as in gcc-12.
WordSet compilers_in(const std::string& build_text) {
  static const RE2 versioned(R"(\b((?:gcc|g\+\+|clang|clang\+\+)-\d+)\b)");
  WordSet names = {"cc", "gcc", "g++", "c++", "clang", "clang++", "c89", "c99"};
  re2::StringPiece rest(build_text);
  for (std::string name; RE2::FindAndConsume(&rest, versioned, &name);) names.insert(name);
  return names;
}

// As in objects/%.o, or in $(OUT)/main where a line sets OUT.
WordSet folders_written_to(const std::string& text) {
  static const RE2 before_object(R"((?m)(?:^|\s)(?:\./)?(\w[\w-]*)/[\w%-]+\.o\b)");
  static const RE2 setting(R"((?m)^(\w+)[ \t]*[:?]?=[ \t]*(?:\./)?(\w[\w-]*(?:/\w+)*)/?[ \t]*$)");
  WordSet folders;
  std::string folder;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, before_object, &folder);)
    folders.insert(folder);
  std::string variable;
  for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, setting, &variable, &folder);) {
    if (text.find("$(" + variable + ")/") != text.npos ||
        text.find("${" + variable + "}/") != text.npos) {
      folders.insert(folder);
    }
  }
  return folders;
}

// Empty folders are lost on the way here, and so are those that held only compiled files.
void make_expected_folders(const Scratch& scratch, const Unit& unit, const std::string& text) {
  const WordSet words = identifiers_in(text);
  if (words.contains("mkdir")) return;
  constexpr std::size_t longest_name = 100;
  WordSet folders = folders_written_to(text);
  for (const char* name : {"obj", "objs", "bin", "build", "out", "lib"}) {
    if (words.contains(name)) folders.insert(name);
  }
  for (const std::string& name : folders) {
    if (name.size() > longest_name) continue;
    const bool is_target = text.find("\n" + name + ":") != std::string::npos ||
                           RE2::PartialMatch(text, "-o +" + name + "(\\s|$)");
    bool is_blocked = false;
    for (fs::path part = name; !part.empty(); part = part.parent_path())
      is_blocked = is_blocked || unit.files.contains(part);
    if (!is_target && !is_blocked) scratch.make_folder(name);
  }
}

// With one time for all, make neither remakes a file that was handed in nor waits for the future.
void lay_out_for_make(const Scratch& scratch, const Unit& unit, bool has_wrappers) {
  static const RE2 compilers_path(R"((?:/usr(?:/local)?)?/bin/(cc|gcc|g\+\+|c\+\+|clang))");
  constexpr timespec long_ago{.tv_sec = 1'000'000'000};
  const timespec times[] = {long_ago, long_ago};
  for (const auto& [name, file] : unit.files) {
    const Fd created = scratch.create(name, file.executable);
    if (has_wrappers && is_read_by_make(name)) {
      std::string text = file.content;
      RE2::GlobalReplace(&text, compilers_path, R"(\1)");
      created.write(text);
    } else {
      created.write(file.content);
    }
    checked(futimens(created.number(), times), "set the time of", name);
  }
}

void throw_if_tool_is_missing(const std::string& messages, const Command& command) {
  static const RE2 complaint(
      R"(([\w+.-]+): (?:(?:[Cc]ommand )?not found|No such file or directory))");
  static const RE2 own_package(
      R"(make|cmake|flex|bison|nasm|autoconf|automake|pkg-config|python3|(?:gcc|g\+\+|clang)(?:-\d+)?)");
  const std::map<std::string, std::string> other_packages = {
      {"cc", "gcc"},      {"c++", "g++"},     {"clang++", "clang"},
      {"ar", "binutils"}, {"as", "binutils"}, {"ld", "binutils"},
      {"lex", "flex"},    {"yacc", "bison"},  {"ninja", "ninja-build"},
      {"gmake", "make"},  {"mvn", "maven"},   {"javac", "default-jdk-headless"}};
  re2::StringPiece rest(messages);
  for (std::string tool; RE2::FindAndConsume(&rest, complaint, &tool);) {
    const auto other = other_packages.find(tool);
    if ((other != other_packages.end() || RE2::FullMatch(tool, own_package)) &&
        !is_on_path_of(command, tool)) {
      throw Error("the build needs {}, which is not installed; on Debian, install the package {}",
                  tool, other == other_packages.end() ? tool : other->second);
    }
  }
}

bool is_intermediate(const fs::path& name) {
  return name_matches(name, {"*.o", "*.d", "*.a", "*.gch", "*.gcno"}) ||
         std::ranges::any_of(name, [](const fs::path& part) {
           return part == wrappers_folder || part == "CMakeFiles";
         });
}

void keep_results(const Scratch& scratch, const Unit& unit, const fs::path& folder) {
  const std::optional<fs::path> program = RunCommand(unit.commands->run).program();
  for (const fs::path& name : scratch.files()) {
    const std::optional<Fd> file = is_intermediate(name) ? std::nullopt : scratch.open(name);
    if (!file) continue;
    // A Makefile that was written on Windows may add the ending.
    const bool is_program =
        program && name == program->lexically_normal().native() + ".exe" && !scratch.open(*program);
    const fs::path target = folder / (is_program ? *program : name);
    // The toolchain's own records lie in the same folder.
    if (name.native().starts_with('.')) continue;
    write_file(target, *file);
    if (is_executable(file->path())) make_executable(target);
  }
}

}  // namespace

CommandBuild command_build_for(const BuildPlan& plan, bool sets_warnings) {
  const Unit& unit = plan.unit;
  const bool has_wrappers = plan.is_checked || !unit.additions.empty();
  Command command = plan.command({}, {});
  command.arguments = {"/bin/sh",
                       "-c",
                       command_script,
                       "sh",
                       unit.commands->build,
                       fmt::format("{}/{}:", scratch_mark, wrappers_folder)};
  // A Makefile may run what it has built, and the sandbox forbids the search for leaks.
  if (plan.is_checked) command.environment.emplace_back("ASAN_OPTIONS=detect_leaks=0");
  if (has_wrappers) {
    std::ranges::copy(wrappers_settings(plan), std::back_inserter(command.environment));
  }
  if (sets_warnings)
    command.environment.push_back(fmt::format("JUDGE_SETS_WARNINGS={}", warnings_set_mark));
  const auto lay_out = [&unit, has_wrappers, command](const Scratch& scratch) {
    const std::string text = build_text_of(unit);
    lay_out_for_make(scratch, unit, has_wrappers);
    make_expected_folders(scratch, unit, text);
    // The real one fails where there is no screen.
    scratch.write(fs::path(wrappers_folder) / "clear", "#!/bin/sh\n", true);
    for (const std::string& name : has_wrappers ? compilers_in(text) : WordSet()) {
      if (!is_on_path_of(command, name)) continue;
      scratch.write(fs::path(wrappers_folder) / name, compiler_wrapper, true);
    }
  };
  return {command, lay_out};
}

Compiled build_by_command(Sandbox& sandbox, const BuildPlan& plan, const BuildRequest& request,
                          const fs::path& folder) {
  const Unit& unit = plan.unit;
  const auto [command, lay_out] = command_build_for(plan, false);
  const Compiled compiled =
      run_compiler(sandbox, unit, command, request,
                   {lay_out, [&](const Scratch& scratch) { keep_results(scratch, unit, folder); }});
  if (!compiled.succeeded) throw_if_tool_is_missing(compiled.diagnostics, command);
  return compiled;
}

void set_start_by_command(Program& program, const BuildPlan& plan) {
  const BuildCommands& commands = *plan.unit.commands;
  const fs::path& folder = program.files.folder;
  const bool runs_make = identifiers_in(commands.run).contains("make");
  Words built;
  program.working_files.clear();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    const std::string name = entry.path().lexically_relative(folder);
    if (!entry.is_regular_file() || name.starts_with('.')) continue;
    if (!plan.unit.files.contains(name)) built.push_back(name);
    if (runs_make || !commands.build_only.contains(name)) program.working_files.push_back(name);
  }
  std::ranges::sort(program.working_files);
  std::ranges::sort(built);

  const RunCommand run(commands.run);
  const std::optional<fs::path> started = run.program();
  if (started && started->has_parent_path() &&
      !(fs::is_regular_file(folder / *started) && is_executable(folder / *started))) {
    throw Unbuildable("`{}` succeeded, but made no program called {}; it made {}", commands.build,
                      started->lexically_normal().native(),
                      built.empty() ? "nothing" : shorten(join(built, ", "), 200));
  }
  program.pattern = plan.command({}, {});
  program.pattern.arguments = {"/bin/sh", "-c", run.script(folder), "sh"};
  program.pattern.readable.push_back(folder);
  program.links_binaries = true;
}

}  // namespace judge
