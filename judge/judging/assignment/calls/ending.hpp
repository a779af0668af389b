// How a call ended. A driver appends these nodes (see value.hpp) to a file, and the last counts:
//
//   S  it has come to a stage: "load", "setup" or "call"; an item says where it is loading
//   N  the names in the call, separated by spaces, that the model took from Python itself
//   R  the call returned the item
//   X  an exception, with its message; the items are its traceback, and its type and the bases
//   Y  the same, for one that is seldom raised on purpose
//   Q  it asked to exit, with that code
//   C  code that the call needs is faulty, as the text says; an item may say more
#pragma once

#include "judging/assignment/calls/value.hpp"
#include "sandbox/run.hpp"

namespace judge::calls {

/// In the working folder.
inline const std::string ending_file = ".judge_ending";

struct Ending {
  /// It is `cut_short` by a crash or a limit.
  enum class Kind { cut_short, returned, raised, exited, unbuilt };
  enum class Stage { start, load, setup, call };

  Kind kind = Kind::cut_short;
  Stage stage = Stage::start;
  /// If it ended in a statement at the top of a module, as in "lab.py, line 3".
  std::string place;
  Value value;
  /// The exception's type and then its bases, with dots between the parts of each name.
  std::vector<std::string> types;
  bool is_accident = false;
  std::string message;
  /// At the student's own lines.
  std::string trace;
  /// Absent if any will do.
  std::optional<int> exit_code;
  /// From the node N.
  std::string standard_names;

  /// The type's name, with no package or namespace.
  std::string type() const;
  /// Whether it raised `name` or a subclass. The name may be simple or qualified.
  bool has_type(std::string_view name) const;
  bool returns_no_value() const {
    return kind == Kind::returned &&
           (value.kind == Value::Kind::null || value.kind == Value::Kind::nothing);
  }
};

Ending read_ending(std::string_view nodes);
/// The same, and a program that has left no word and was not killed has exited.
Ending ending_of(std::string_view nodes, const Outcome& run);
/// What others are held to, for read_ending(). Nothing of the model's source is in it.
std::string as_record(const Ending& ending);

}  // namespace judge::calls
