// Builds of students' files by an assignment's rules, with real compilers in the real sandbox.
#pragma once

#include <list>

#include "base/text.hpp"
#include "support/assignment.hpp"
#include "toolchain/toolchain.hpp"

namespace judge::test {

class Coursework : public testing::Test {
 protected:
  fs::path folder_with(const Files& files) {
    const Folder& folder = folders_made.emplace_back();
    for (const auto& [name, content] : files) folder.write(name, content);
    return folder.path();
  }

  BuildRequest request_for(const Files& files, AssignmentRules rules = {},
                           const Files& provided = {}) {
    BuildRequest request{.source = folder_with(files),
                         .starts_in_working_directory = true,
                         .assignment = std::move(rules)};
    if (!provided.empty()) request.includes["default"] = folder_with(provided);
    return request;
  }

  Outcome run(const Program& program, const Words& arguments = {}) {
    return sandbox.run(RunRequest{
        .command = program.command(mib(512), arguments),
        .prepare = [&](const Scratch& scratch) { program.copy_working_files(scratch); }});
  }

  std::string output_of(const BuildRequest& request, const Words& arguments = {}) {
    const Build built = toolchain.build(request);
    if (!built.program) return "does not build: " + built.diagnostics;
    const Outcome outcome = run(*built.program, arguments);
    return std::string(trim(outcome.output.read(kib(4)) + outcome.errors));
  }

  std::list<Folder> folders_made;
  Cache cache{shared_cache()};
  Sandbox sandbox;
  Toolchain toolchain{sandbox, cache};
};

}  // namespace judge::test
