#include "render/doctor.hpp"

#include "cli/command.hpp"
#include "render/progress.hpp"

namespace judge {

CommandSpec doctor_command() {
  return {.name = "doctor",
          .summary = "Say which sandbox and which languages work on this machine",
          .example = "judge doctor",
          .run = [](const CommonOptions& common) {
            Progress progress;
            Workbench bench(common.settings, progress);
            const Checkup checkup = check_machine(bench);
            progress.clear();
            print(common.json ? format_checkup_json(checkup)
                              : format_checkup(checkup, Terminal::of(stdout)));
            return checkup.ok() ? ExitCode::ok : ExitCode::fell_short;
          }};
}

}  // namespace judge
