#include "toolchain/compile_server.hpp"

namespace judge {
namespace {

// The server has to be compiled too, and many commands need no more than these.
constexpr std::size_t compiles_without_server = 2;

// A fresh compiler would then have come to the same end.
bool is_far_inside_limits(const Outcome& outcome, const BuildRequest& request) {
  return outcome.exited_with(0) && outcome.cpu + outcome.spared_cpu < request.time_limit / 2 &&
         outcome.peak_memory.count < request.memory_limit.count / 2;
}

// Nothing if there is more to say than the compiler's messages.
std::optional<Compiled> result_in(const Scratch& scratch, const Outcome& outcome) {
  const std::optional<Fd> exit_code = scratch.open(".exit_code");
  if (!exit_code) return std::nullopt;
  const std::string messages = outcome.errors + outcome.output.read(kib(64));
  Compiled compiled{.succeeded = exit_code->read(kib(1)) == "0",
                    .diagnostics = trim_diagnostics(messages)};
  if (!compiled.succeeded && (compiled.diagnostics.empty() ||
                              machine_fault_in({.exit_code = 1, .errors = outcome.errors}))) {
    return std::nullopt;
  }
  return compiled;
}

}  // namespace

std::optional<Compiled> CompileServers::compile(const BuildPlan& plan, const BuildRequest& request,
                                                const fs::path& folder) {
  const Unit& unit = plan.unit;
  if (unit.is_scripted || unit.language->compile_server.empty() ||
      compiles_++ < compiles_without_server) {
    return std::nullopt;
  }
  const std::optional<fs::path> server = servers_.compile_server_of(*unit.language);
  if (!server) return std::nullopt;
  Command command = plan.command(unit.language->compile_server,
                                 {{"server_out", {*server / output_folder}}}, false);
  command.readable.push_back(*server);
  WarmRequest warm{.run = compiler_run(std::move(command), request),
                   .arguments = compiler_run(plan.to_compile({}), request).command.arguments};
  // One that never ends is compiled again, and has its whole time then.
  warm.run.limits.cpu = request.time_limit / 4;
  warm.run.prepare = [&](const Scratch& scratch) { lay_out(scratch, unit); };
  std::optional<Compiled> compiled;
  warm.run.collect = [&](const Scratch& scratch, const Outcome& outcome) {
    if (is_far_inside_limits(outcome, request)) compiled = result_in(scratch, outcome);
    if (compiled && compiled->succeeded) store_compiled(scratch, unit, folder);
  };
  try {
    sandbox_.run(warm);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error&) {
    // If the fault is not the server's, a fresh compiler meets it too.
    if (compiled) throw;
  }
  return compiled;
}

}  // namespace judge
