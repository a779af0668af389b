// The launcher: a small, long-lived process that starts and watches one run at a time.
//
//   judge
//   `- keeper          writes the id maps, then only waits
//      `- launcher     in the namespaces tier, process 1 of its own PID, mount, network and IPC
//         |            namespaces; in the others, a subreaper
//         |- main thread      watches the run and answers the system calls that the filter refers
//         `- spawner thread   holds the seccomp filter, so that no run pays for installing it
//            `- the program and its children
//
// Between runs it has no child, unless that is a warm server: see warm_server.hpp.
//
// It is small because a child's peak memory starts from its parent's. It ends, and takes the run
// with it, when the judge's end of the channel closes, however the judge ended.
#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "base/error.hpp"
#include "sandbox/launcher/confinement.hpp"
#include "sandbox/launcher/identity.hpp"
#include "sandbox/launcher/run_monitor.hpp"
#include "sandbox/launcher/shared_memory.hpp"
#include "sandbox/launcher/spawner.hpp"

namespace judge {
namespace {

using Kind = Message::Kind;

// Dispositions would be inherited by programs. Blocking keeps signals from ending us mid-run.
void reset_signals() {
  for (int number = 1; number < NSIG; ++number) signal(number, SIG_DFL);
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
}

// The judge goes to sleep right after waking this thread, so taking its core at once would only add
// a switch. The spawner thread exists by now, so programs do not inherit this.
void let_others_finish_first() {
  const sched_param none{};
  if (sched_getscheduler(0) == SCHED_OTHER) sched_setscheduler(0, SCHED_BATCH, &none);
}

// Programs get a limit of their own.
void allow_many_open_files() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, 1U << 14U);
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Requests about a run that has ended are passed over.
std::optional<Message> await(const Fd& channel, Kind kind) {
  for (;;) {
    auto message = receive_message(channel);
    if (!message || message->head.kind == kind) return message;
  }
}

void serve(const Fd& channel, Tier tier) {
  fork_launcher(tier);
  allow_many_open_files();
  checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "become a subreaper");
  if (tier != Tier::none) leave_root();
  // Asked now, since the namespaces tier covers /sys.
  const bool page_by_page = shares_page_by_page();
  const auto confinement = make_confinement(tier);
  ScratchFolder& scratch = confinement->scratch();
  checked(prctl(PR_SET_DUMPABLE, 0), "protect the launcher from tracing");
  Spawner spawner(tier, *confinement);
  // Any step may be refused, and the judge can choose another tier only until we say we are ready.
  confinement->arrange({}, false);
  spawner.rehearse();
  let_others_finish_first();
  RunMonitor monitor(tier, channel, spawner, *confinement, page_by_page);
  send_message(channel, {Kind::ready}, scratch.working_path(),
               std::array{scratch.working().fd().number()});

  while (auto request = await(channel, Kind::request)) {
    const RunStrings strings = RunStrings::unpack(request->text);
    if (request->head.settings.warmth != Warmth::uses_server) monitor.end_server();
    if (!confinement->arrange(strings, request->head.settings.is_read_only) ||
        (monitor.has_server() && scratch.holds_deleted_files())) {
      monitor.end_server();
    }
    if (request->head.will_prepare) {
      scratch.lift_cap();
      send_message(channel, {Kind::ready});
      if (!await(channel, Kind::start)) break;
    }
    scratch.cap(request->head.settings.scratch, request->head.will_prepare);
    monitor.run(strings, request->head.settings, std::move(request->descriptors));
  }
  monitor.end_server();
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
  using judge::Tier;
  const judge::Fd channel(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3));
  dup2(STDOUT_FILENO, STDIN_FILENO);
  umask(022);
  judge::reset_signals();
  try {
    const std::string_view name = argc == 2 ? argv[1] : "";
    judge::serve(channel, name == "none"       ? Tier::none
                          : name == "landlock" ? Tier::landlock
                                               : Tier::namespaces);
    return 0;
  } catch (const std::exception& error) {
    try {
      judge::send_message(channel, {judge::Message::Kind::failed}, error.what());
    } catch (const std::exception&) {
      std::fputs("judge-launcher is started by judge, not by hand\n", stderr);
    }
    return 1;
  }
}
