#include "render/statement/tools.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "render/statement/statement.hpp"
#include "sandbox/host.hpp"

namespace judge {

fs::path installed_tool(const std::string& name, std::string_view packages) {
  if (const auto found = find_program(name)) return *found;
  throw MissingTool("{} is not installed; on Debian: apt install {}", name, packages);
}

ToolReply call_tool(Engine& engine, const ToolCall& call) {
  const std::string& name = call.arguments.at(0);
  const fs::path program = fs::canonical(installed_tool(name, call.package));
  RunRequest request{.command = {.arguments = call.arguments, .readable = call.readable},
                     .limits = {.cpu = Seconds(20), .memory = gib(1)}};
  request.command.arguments[0] = program;
  request.command.readable.push_back(program);
  request.command.readable.push_back(program.parent_path().parent_path() / "lib");

  Key key("statement tool 1");
  key.add_each("argument", request.command.arguments).add("input", call.input);
  key.add("program", file_stamp(program));
  for (const fs::path& file : call.readable) key.add("reads", file_stamp(file));
  if (const auto entry = engine.cache.find(key.digest())) {
    return {.output = read_file(entry->folder / "output")};
  }
  const Fd input = Fd::sealed(call.input);
  request.input = &input;
  const Outcome outcome = engine.sandbox.run(request);
  if (!outcome.exited_with(0)) {
    const bool has_said_why = outcome.stop == Stop::none && !trim(outcome.errors).empty();
    return {.failure = has_said_why ? std::string(trim(outcome.errors))
                                    : name + ' ' + describe_ending(outcome)};
  }
  std::string output = outcome.output.read(outcome.output_size);
  engine.cache.obtain(key.digest(),
                      [&](const fs::path& place) { write_file(place / "output", output); });
  return {.output = std::move(output)};
}

}  // namespace judge
