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
            Engine engine(common.settings, progress);
            const DoctorResult doctor_result = check_machine(engine);
            progress.clear();
            print(common.json ? format_doctor_json(doctor_result)
                              : format_doctor(doctor_result, Terminal::of(stdout)));
            return doctor_result.ok() ? ExitCode::ok : ExitCode::fell_short;
          }};
}

}  // namespace judge
