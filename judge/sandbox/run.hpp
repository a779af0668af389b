// What to run, under which limits, and what happened. Plain values, with no notion of a verdict.
#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "sandbox/scratch.hpp"
#include "sandbox/stop.hpp"

namespace judge {

/// In a Command's arguments and variables, this becomes the scratch folder's path. It begins with
/// a NUL, so no file's name and no argument can hold it by chance.
inline const std::string scratch_mark = std::string(1, '\0') + "{scratch}";

struct Command {
  /// The first is an absolute path, or one relative to the scratch folder. PATH is not searched.
  std::vector<std::string> arguments;
  /// "NAME=value". HOME and TMPDIR are the scratch folder, and PATH and LANG have defaults.
  std::vector<std::string> environment;
  /// Files and folders that it may read and execute besides the system's, each seen at its own
  /// absolute path. Missing ones are passed over.
  std::vector<fs::path> readable;
  /// What the program sees in place of the first argument.
  std::optional<std::string> alias;
};

struct RunLimits {
  /// Over all threads and children.
  Seconds cpu{60};
  /// Resident. The stack may grow as large.
  Bytes memory = gib(2);
  Bytes output = mib(64);
  Bytes errors = mib(64);
  /// What it may add to its scratch folder, /tmp, /var/tmp and /dev/shm together.
  Bytes scratch = mib(64);
  /// Processes and threads alive at once.
  int tasks = 128;
  /// Time spent waiting for a core does not count. By default twice `cpu`, plus a second.
  std::optional<Seconds> wall;
};

/// How far both streams had got when the program waited for input that was not there yet.
struct InputWait {
  std::uint64_t input_taken = 0;
  std::uint64_t output_written = 0;
};

struct Outcome {
  Stop stop = Stop::none;
  /// The signal that ended the main process, or else its exit code.
  std::optional<int> signal;
  int exit_code = 0;

  Seconds cpu{};
  Seconds wall{};
  /// How long it was ready to run but had no core.
  Seconds starved{};
  Bytes peak_memory;
  /// It ran in a warm server. A fresh process might have needed up to this much more.
  bool is_warm = false;
  Seconds spared_cpu{};
  Bytes spared_memory;
  /// The size of an allocation that the kernel turned down, if there was one.
  std::optional<Bytes> refused_allocation;
  /// The last forbidden thing that it tried, in words that follow "it tried to".
  std::string forbidden_action;
  /// Likewise, the last ordinary thing that it tried and that the sandbox cannot offer.
  std::string refused_action;

  /// Standard output as a sealed in-memory file, which can be another run's input.
  Fd output;
  Bytes output_size;
  /// The start and the end of standard error, 64 KiB at most, and the size of all of it.
  /// Files in the scratch folder are named without that folder.
  std::string errors;
  Bytes errors_size;
  /// With RunRequest::keeps_all_errors, all of it just as written, as a sealed in-memory file.
  Fd all_errors;
  /// With RunRequest::types_input, one for each line that it asked for, and then for the end.
  std::vector<InputWait> waits;

  bool exited_with(int code) const { return stop == Stop::none && !signal && exit_code == code; }
};

/// How a run ended, to follow a program's name: "exited with code 3", "ran out of time".
std::string describe_ending(const Outcome& outcome);

struct RunRequest {
  Command command;
  RunLimits limits;
  /// Standard input: a sealed in-memory file (see snapshot_text), read from its start, which no
  /// other run is reading. None means an empty input.
  const Fd* input = nullptr;
  /// Gives the input a line at a time, and only when the program waits for it. The C library then
  /// buffers standard input and output as it does on a terminal. Not for a pair.
  bool types_input = false;
  bool keeps_all_errors = false;
  /// Fills the scratch folder, which is the working directory and starts empty.
  std::function<void(const Scratch&)> prepare;
  /// Reads the scratch folder after every process has ended.
  std::function<void(const Scratch&, const Outcome&)> collect;
  /// The program cannot change its working directory's content. /tmp and /dev/shm stay writable.
  bool is_read_only = false;
  /// Lays its memory out in the same way on every run, where the machine allows that.
  bool fixes_addresses = false;
  /// Waits for the other runs to end, and holds back new ones meanwhile.
  bool alone = false;
  /// Kills the run, which then throws Cancelled.
  std::stop_token cancel;
};

}  // namespace judge
