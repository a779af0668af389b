#include "toolchain/compile.hpp"

#include <algorithm>
#include <csignal>

#include "base/text.hpp"

namespace judge {
namespace {

void store_sources(const Unit& unit, const fs::path& folder) {
  for (const auto& [name, file] : unit.files) {
    write_file(folder / name, file.content);
    if (file.executable) make_executable(folder / name);
  }
}

// A source that merely quotes the words proves nothing about the machine.
void throw_if_machine_failed(const Outcome& outcome, const Unit& unit) {
  const auto fault = machine_fault_in(outcome);
  const auto quotes_it = [&](const auto& file) {
    return file.second.content.find(*fault) != std::string::npos;
  };
  if (fault && std::ranges::none_of(unit.files, quotes_it)) {
    throw Error("the compiler failed through no fault of the source: {}", *fault);
  }
}

std::string why_compiler_stopped(const Outcome& outcome, const RunLimits& limits) {
  switch (outcome.stop) {
    case Stop::cpu:
    case Stop::idle:
      return "compiling took more than " + to_string(limits.cpu);
    case Stop::memory:
      return "compiling took more than " + to_string(limits.memory) + " of memory";
    case Stop::scratch:
      return "compiling wrote more than " + to_string(limits.scratch);
    case Stop::output:
    case Stop::errors:
      return "compiling was stopped after too many messages";
    default:
      return "the compiler " + describe_ending(outcome);
  }
}

}  // namespace

std::optional<std::string> machine_fault_in(const Outcome& outcome) {
  if (outcome.stop == Stop::starved) return "the machine is too busy";
  if (outcome.stop != Stop::none || outcome.exited_with(0)) return std::nullopt;
  if (outcome.signal == SIGKILL) return "something else on this machine killed it";
  // Compilers report these as they do any error.
  for (const char* sign : {"No space left on device", "Disk quota exceeded", "Input/output error",
                           "Too many open files in system", "Killed signal terminated program",
                           "Resource temporarily unavailable"}) {
    if (outcome.errors.find(sign) != std::string::npos) return sign;
  }
  return std::nullopt;
}

std::string as_argument(const std::string& name) {
  return std::isalnum(static_cast<unsigned char>(name[0])) != 0 ? name : "./" + name;
}

std::string trim_diagnostics(std::string_view text) {
  constexpr std::size_t most_lines = 40;
  constexpr std::size_t widest_line = 300;
  const auto lines = split(text.substr(0, text.find_last_not_of(" \n") + 1), '\n');
  // A template's error comes after a long account of how the compiler got there.
  const auto is_error = [](std::string_view line) { return line.find("error") != line.npos; };
  const std::size_t first_error = std::ranges::find_if(lines, is_error) - lines.begin();
  const bool is_buried = first_error > most_lines / 2 && first_error < lines.size();
  Words kept;
  std::size_t at = 0;
  for (; at < lines.size() && kept.size() < most_lines; ++at) {
    if (is_buried && at == most_lines / 4) {
      kept.emplace_back("...");
      at = first_error - 3;
    }
    kept.push_back(shorten(lines[at], widest_line));
  }
  if (at < lines.size()) kept.emplace_back("... (more messages left out)");
  return join(kept, "\n");
}

RunRequest compiler_run(Command command, const BuildRequest& request) {
  return {.command = with_memory(std::move(command), request.memory_limit),
          .limits = {.cpu = request.time_limit,
                     .memory = request.memory_limit,
                     .output = mib(4),
                     .errors = mib(4),
                     .scratch = mib(512),
                     .tasks = 512},
          .cancel = request.cancel};
}

void lay_out(const Scratch& scratch, const Unit& unit) {
  for (const auto& [name, file] : unit.files) scratch.write(name, file.content, file.executable);
  scratch.make_folder(output_folder);
}

void store_compiled(const Scratch& scratch, const Unit& unit, const fs::path& folder) {
  if (unit.is_scripted) return scratch.copy_out(folder);
  store_sources(unit, folder);
  scratch.copy_out(folder / output_folder, output_folder);
}

Compiled compile(Sandbox& sandbox, const Unit& unit, Command command, const BuildRequest& request,
                 const fs::path& folder, const SourceFiles& objects) {
  if (command.arguments.empty()) {
    store_sources(unit, folder);
    return {.succeeded = true};
  }
  const auto keep = [&](const Scratch& scratch) { store_compiled(scratch, unit, folder); };
  const auto prepare = [&](const Scratch& scratch) {
    lay_out(scratch, unit);
    for (const auto& [name, object] : objects) scratch.write(name, object.content);
  };
  return run_compiler(sandbox, unit, std::move(command), request, {prepare, keep});
}

Compiled run_compiler(Sandbox& sandbox, const Unit& unit, Command command,
                      const BuildRequest& request, const CompilersFiles& files) {
  const bool lists_on_output = lists_headers_on_output(command);
  RunRequest run = compiler_run(std::move(command), request);
  ListedInputs listed;
  run.prepare = files.lay_out;
  run.collect = [&](const Scratch& scratch, const Outcome& outcome) {
    listed = lists_left_in(scratch);
    if (lists_on_output) listed.headers = outcome.output.read(run.limits.output);
    if (outcome.exited_with(0)) files.keep(scratch);
  };
  Outcome outcome = sandbox.run(run);
  // The limit on a file's size ended one of the driver's children.
  if (outcome.exit_code != 0 &&
      outcome.errors.find("File size limit exceeded signal") != std::string::npos) {
    outcome.stop = Stop::scratch;
  }
  // All that a successful make prints is its commands.
  const bool has_output =
      outcome.output && !lists_on_output && !(unit.commands && outcome.exited_with(0));
  const std::string messages = outcome.errors + (has_output ? outcome.output.read(kib(64)) : "");
  Compiled compiled{.succeeded = outcome.exited_with(0),
                    .diagnostics = trim_diagnostics(messages),
                    .was_stopped = outcome.stop != Stop::none,
                    .listed = std::move(listed),
                    .messages = messages,
                    .cpu = outcome.cpu};
  compiled.listed.may_lack_a_file = reports_missing_file(messages);
  if (compiled.succeeded) return compiled;

  throw_if_machine_failed(outcome, unit);
  if (outcome.stop != Stop::none || compiled.diagnostics.empty()) {
    compiled.diagnostics =
        std::string(trim(why_compiler_stopped(outcome, run.limits) + "\n" + compiled.diagnostics));
  }
  const bool had_to_share = outcome.starved > outcome.cpu / 4;
  compiled.is_lasting = outcome.stop != Stop::idle && !(outcome.stop == Stop::cpu && had_to_share);
  return compiled;
}

}  // namespace judge
