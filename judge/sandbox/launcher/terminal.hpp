// Types a run's input a line at a time, and notes how much output came before each line.
//
// Standard input and output are a pseudo-terminal, since nothing else makes the C library of a
// static program show a prompt before it reads. That library goes by the device's number. A filter
// makes isatty() say no, so that no program adds colours, edits lines or moves its prompts.
#pragma once

#include <chrono>

#include "sandbox/launcher/input_watch.hpp"

namespace judge {

class Terminal {
 public:
  using Clock = std::chrono::steady_clock;

  /// `input` and `output` are files. Output stops being read once it has passed `most_output`.
  Terminal(Fd input, Fd output, Bytes most_output);

  /// The program's standard input and output.
  std::vector<Fd> streams() const;
  /// Readable when there is output.
  const Fd& master() const { return master_; }
  /// Moves all that the program has written so far to the output file.
  void read_output();

  /// Nothing announces a wait for input, so type_if_awaited() must be called by then.
  Clock::time_point next_look() const { return next_look_; }
  /// Returns how long the program may have waited for a line that it has now got.
  /// The process `except` is no part of the run.
  Seconds type_if_awaited(pid_t except);
  /// An array of InputWait.
  const Fd& waits() const { return waits_; }

 private:
  bool has_unread_input() const;
  void type_next();

  Fd input_;
  Fd output_;
  Bytes most_output_;
  Fd master_;
  Fd slave_;
  InputWatch watch_;
  Fd waits_ = Fd::in_memory();
  std::uint64_t typed_ = 0;
  std::uint64_t written_ = 0;
  bool is_within_line_ = false;
  int ends_typed_ = 0;
  Clock::time_point last_look_ = Clock::now();
  Clock::time_point next_look_ = last_look_;
  std::chrono::nanoseconds pause_{};
};

}  // namespace judge
