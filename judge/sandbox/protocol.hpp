// What the judge and a launcher say to each other. Both come from one build, so a message is a
// plain struct, followed by a text and some descriptors.
//
//   launcher: ready (text: the scratch folder's path; descriptor: that folder), or failed
//   judge:    request (text: see RunStrings; descriptors: standard input and output)
//   launcher: ready, if the request says that the judge will prepare the scratch folder
//   judge:    start, in that case; then at any time kill or tell_when_asleep
//   launcher: asleep, if asked; then failed (text: why), or ended (text: standard error;
//             descriptors, each if asked for: all of standard error, and an array of InputWait)
//
// A request may also start a warm server, or be for the one that the launcher has kept. Its
// arguments are then only the case's own. Any other request ends that server.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fd.hpp"
#include "sandbox/stop.hpp"

namespace judge {

enum class Warmth { fresh, starts_server, starts_forking_server, uses_server };

/// What a warm server may use in all, beyond one run's limit.
inline constexpr Seconds most_server_cpu{60};

struct RunSettings {
  Seconds cpu{};
  Seconds wall{};
  Bytes memory;
  Bytes output;
  Bytes errors;
  Bytes scratch;
  int tasks = 0;
  bool is_read_only = false;
  bool fixes_addresses = false;
  bool types_input = false;
  bool keeps_all_errors = false;
  Warmth warmth = Warmth::fresh;
  /// For both programs of a pair: see launcher/shared_core.hpp.
  std::optional<int> shared_core;
};

/// A few words that follow "it tried to".
struct ActionText {
  std::array<char, 64> words{};

  void set(std::string_view text) {
    words = {};
    text.copy(words.data(), words.size() - 1);
  }
};

struct WarmReport {
  /// The server has started, or has run the case and vouches for it.
  bool is_sure = false;
  /// It was gone before the case began, so nothing was run.
  bool was_lost = false;
  bool is_kept = false;
  /// See Outcome.
  Seconds spared_cpu{};
  Bytes spared_memory;
};

struct RunReport {
  Stop stop = Stop::none;
  int wait_status = 0;
  Seconds cpu{};
  Seconds wall{};
  Seconds starved{};
  Bytes peak_memory;
  Bytes errors_size;
  Bytes refused_allocation;
  ActionText forbidden_action;
  ActionText refused_action;
  WarmReport warm;
};

struct Message {
  enum class Kind { request, start, kill, tell_when_asleep, ready, asleep, ended, failed };
  struct Head {
    Kind kind = Kind::failed;
    bool will_prepare = false;
    RunSettings settings;
    RunReport report;
  };

  Head head;
  std::string text;
  std::vector<Fd> descriptors;
};

/// The text of a request.
struct RunStrings {
  /// The program's path, and then its arguments from the zeroth on.
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  std::vector<std::string> readable;
  std::vector<std::string> hidden;

  std::string pack() const;
  static RunStrings unpack(std::string_view text);
};

/// Returns false if the other side has gone.
bool send_message(const Fd& channel, const Message::Head& head, std::string_view text = {},
                  std::span<const int> descriptors = {});
/// Waits for a message. Nothing if the other side has gone.
std::optional<Message> receive_message(const Fd& channel);

}  // namespace judge
