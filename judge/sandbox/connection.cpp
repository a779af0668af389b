#include "sandbox/connection.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "sandbox/host.hpp"

namespace judge {
namespace {

using Kind = Message::Kind;

void add_default(std::vector<std::string>& variables, std::string_view setting) {
  const std::string_view name = setting.substr(0, setting.find('=') + 1);
  if (std::ranges::none_of(variables,
                           [&](const std::string& set) { return set.starts_with(name); })) {
    variables.emplace_back(setting);
  }
}

RunStrings strings_for(const RunRequest& request, Tier tier, std::string_view scratch) {
  const Command& command = request.command;
  if (command.arguments.empty()) throw Error("there is no command to run");
  RunStrings strings{command.arguments, command.environment};
  strings.arguments.insert(strings.arguments.begin() + 1,
                           command.alias.value_or(command.arguments[0]));
  if (request.is_read_only) add_default(strings.environment, "TMPDIR=/tmp");
  for (const char* name : {"HOME=", "TMPDIR="})
    add_default(strings.environment, name + scratch_mark);
  for (const char* setting : {"LANG=C.UTF-8", "PATH=/usr/local/bin:/usr/bin:/bin"}) {
    add_default(strings.environment, setting);
  }
  for (auto* list : {&strings.arguments, &strings.environment}) {
    for (std::string& item : *list) item = replace_all(item, scratch_mark, scratch);
  }
  for (char** variable = environ; tier == Tier::none && *variable != nullptr; ++variable) {
    add_default(strings.environment, *variable);
  }
  strings.readable.assign(command.readable.begin(), command.readable.end());
  return strings;
}

Outcome outcome_of(const RunReport& report, std::string errors) {
  Outcome outcome{.stop = report.stop,
                  .cpu = report.cpu,
                  .wall = report.wall,
                  .starved = report.starved,
                  .peak_memory = report.peak_memory,
                  .is_warm = report.warm.is_sure,
                  .spared_cpu = report.warm.spared_cpu,
                  .spared_memory = report.warm.spared_memory,
                  .forbidden_action = report.forbidden_action.words.data(),
                  .refused_action = report.refused_action.words.data(),
                  .errors = std::move(errors),
                  .errors_size = report.errors_size};
  if (WIFSIGNALED(report.wait_status)) {
    outcome.signal = WTERMSIG(report.wait_status);
  } else {
    outcome.exit_code = WEXITSTATUS(report.wait_status);
  }
  if (report.refused_allocation.count > 0) outcome.refused_allocation = report.refused_allocation;
  return outcome;
}

std::vector<InputWait> waits_in(const Fd& file) {
  std::vector<InputWait> waits(file.size().count / sizeof(InputWait));
  file.read_at(0, {reinterpret_cast<char*>(waits.data()), waits.size() * sizeof(InputWait)});
  return waits;
}

}  // namespace

Connection::Connection(Tier tier) : tier_(tier) {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "make a socket");
  channel_ = Fd(ends[0]);
  pid_ = start_with_channel(
      {install_prefix() / "libexec/judge/judge-launcher", std::string(to_string(tier))},
      Fd(ends[1]));
  try {
    Message ready = next_message();
    scratch_path_ = ready.text;
    scratch_.emplace(std::move(ready.descriptors.at(0)));
  } catch (const Error&) {
    hang_up();
    wait_for(pid_);
    throw;
  }
}

Connection::~Connection() {
  hang_up();
  wait_for(pid_);
}

Message Connection::next_message() {
  auto message = receive_message(channel_);
  if (!message) throw Error("the sandbox's launcher was killed");
  if (message->head.kind == Kind::failed) throw Error("{}", message->text);
  return std::move(*message);
}

void Connection::start(const RunRequest& request, const std::vector<std::string>& hidden,
                       const Fd& input, const Fd& output, Warmth warmth,
                       std::optional<int> shared_core) {
  idle_ = false;
  const RunLimits& limits = request.limits;
  const RunSettings settings{.cpu = limits.cpu,
                             .wall = limits.wall.value_or(2 * limits.cpu + Seconds(1)),
                             .memory = limits.memory,
                             .output = limits.output,
                             .errors = limits.errors,
                             .scratch = limits.scratch,
                             .tasks = limits.tasks,
                             .is_read_only = request.is_read_only,
                             .fixes_addresses = request.fixes_addresses,
                             .types_input = request.types_input,
                             .keeps_all_errors = request.keeps_all_errors,
                             .warmth = warmth,
                             .shared_core = shared_core};
  RunStrings strings = strings_for(request, tier_, scratch_path_);
  strings.hidden = hidden;
  send_message(channel_, {Kind::request, request.prepare != nullptr, settings}, strings.pack(),
               std::array{input.number(), output.number()});
  if (!request.prepare) return;
  next_message();
  request.prepare(*scratch_);
  send_message(channel_, {Kind::start});
}

void Connection::kill() const { send_message(channel_, {Kind::kill}); }

void Connection::tell_when_asleep() const { send_message(channel_, {Kind::tell_when_asleep}); }

std::optional<Outcome> Connection::receive(const RunRequest& request) {
  Message message = next_message();
  if (message.head.kind == Kind::asleep) return std::nullopt;
  idle_ = true;
  warm_report_ = message.head.report.warm;
  if (warm_report_.was_lost) return Outcome();
  Outcome outcome =
      outcome_of(message.head.report, replace_all(message.text, scratch_path_ + '/', ""));
  if (request.keeps_all_errors) outcome.all_errors = std::move(message.descriptors.at(0));
  if (request.types_input) outcome.waits = waits_in(message.descriptors.back());
  if (tier_ != Tier::namespaces && outcome.stop == Stop::none)
    blame_full_disk(outcome, request.limits);
  return outcome;
}

// A compiler deletes its half-written files, so the disk may no longer look quite full.
void Connection::blame_full_disk(const Outcome& outcome, const RunLimits& limits) const {
  const bool complained = outcome.errors.find("No space left on device") != std::string::npos;
  if (Bytes{fs::space(scratch_path_).available} < (complained ? limits.scratch : kib(64))) {
    throw Error("the disk that holds {} is full; free some space, or set TMPDIR", scratch_path_);
  }
}

}  // namespace judge
