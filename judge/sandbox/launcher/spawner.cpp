#include "sandbox/launcher/spawner.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <csignal>

#include "base/error.hpp"

namespace judge {
namespace {

#include "filters.inc"

long load_filter(std::span<const sock_filter> steps, unsigned long flags) {
  const sock_fprog program{static_cast<unsigned short>(steps.size()),
                           const_cast<sock_filter*>(steps.data())};
  // Without SPEC_ALLOW, older kernels slow filtered programs down to guard against speculation.
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                 &program);
}

// Not std::atomic::wait, which first spins and yields, at the expense of other runs.
void wait_until(std::atomic<int>& flag, int value) {
  while (flag != value) syscall(SYS_futex, &flag, FUTEX_WAIT_PRIVATE, 1 - value, nullptr);
}

void announce(std::atomic<int>& flag, int value) {
  flag = value;
  syscall(SYS_futex, &flag, FUTEX_WAKE_PRIVATE, 1);
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

HardLimits read_hard_limits() {
  HardLimits hard{};
  for (int resource = 0; resource < RLIMIT_NLIMITS; ++resource) {
    rlimit limit{};
    getrlimit(resource, &limit);
    hard.at(resource) = limit.rlim_max;
  }
  return hard;
}

// The monitor enforces the limits. These hold between its looks, and if it should die.
std::vector<std::pair<int, rlimit>> kernel_limits(Tier tier, const RunSettings& settings,
                                                  const HardLimits& inherited) {
  const Seconds cpu =
      settings.cpu + (settings.warmth == Warmth::fresh ? Seconds() : most_server_cpu);
  std::vector<std::pair<int, rlim_t>> limits{
      {RLIMIT_CORE, 0},
      // The kernel counts in ticks, and under load runs ahead of the meter. Its kill before the
      // limit would look like a crash.
      {RLIMIT_CPU, static_cast<rlim_t>(std::ceil(2 * cpu.count())) + 1},
      // More than the memory limit, so that endless recursion always passes that first.
      {RLIMIT_STACK, (settings.memory + mib(8)).count},
      {RLIMIT_FSIZE, std::max(settings.output, settings.scratch).count + 1},
      {RLIMIT_NOFILE, 1024},
      {RLIMIT_SIGPENDING, 1024}};
  // The launcher's two threads count too, and so does a warm server's standby.
  const int others = settings.warmth == Warmth::starts_forking_server ? 3 : 2;
  if (tier == Tier::namespaces) limits.emplace_back(RLIMIT_NPROC, settings.tasks + others);
  if (tier == Tier::landlock) {
    // Here the kernel counts all of the user's threads, which are at most all the machine's.
    struct sysinfo machine{};
    sysinfo(&machine);
    limits.emplace_back(RLIMIT_NPROC, machine.procs + 2 * settings.tasks);
  }
  std::vector<std::pair<int, rlimit>> capped;
  for (const auto& [resource, wanted] : limits) {
    const rlim_t most = inherited.at(resource);
    const rlim_t value = std::min(wanted, most);
    // A program may ask for any stack, since what it uses of it counts as memory.
    capped.emplace_back(resource, rlimit{value, resource == RLIMIT_STACK ? most : value});
  }
  return capped;
}

Fd load_filter_with_listener(std::span<const sock_filter> steps) {
  // From Linux 5.19 on: no signal interrupts a call that we have begun to carry out.
  constexpr unsigned long wait_killably = 1U << 5U;
  long listener = load_filter(steps, SECCOMP_FILTER_FLAG_NEW_LISTENER | wait_killably);
  if (listener < 0 && errno == EINVAL)
    listener = load_filter(steps, SECCOMP_FILTER_FLAG_NEW_LISTENER);
  return Fd(static_cast<int>(listener));
}

}  // namespace

Spawner::Spawner(Tier tier, const Confinement& confinement)
    : tier_(tier), confinement_(confinement), inherited_(read_hard_limits()) {
  thread_ = std::jthread([this] {
    install_filter();
    while (failed_step_ == nullptr) {
      announce(busy_, 0);
      wait_until(busy_, 1);
      if (closing_) return;
      spawn();
    }
    announce(busy_, 0);
  });
  finish();
  // From Linux 6.6 on: a caller and the launcher take turns on one core, which is much quicker.
  constexpr unsigned long set_listener_flags = SECCOMP_IOW(4, std::uint64_t);
  constexpr unsigned long wake_on_same_core = 1;
  if (listener_) ioctl(listener_.number(), set_listener_flags, wake_on_same_core);
}

Spawner::~Spawner() {
  await_start();
  closing_ = true;
  announce(busy_, 1);
}

void Spawner::install_filter() {
  if (tier_ == Tier::none) return;
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const bool has_namespaces = tier_ == Tier::namespaces;
  listener_ = has_namespaces ? load_filter_with_listener(namespaces_filter)
                             : load_filter_with_listener(landlock_filter);
  // A process can have only one listener, and some container runtimes and WSL have taken it.
  if (listener_ || (errno == EBUSY && has_namespaces && load_filter(unsupervised_filter, 0) == 0))
    return;
  failure_ = errno;
  failed_step_ = "install the seccomp filter for";
}

void Spawner::rehearse() {
  announce(busy_, 1);
  finish();
  int status = 0;
  waitpid(pid_, &status, 0);
  if (status != 0) throw Error("a test process was killed while it was being confined");
}

void Spawner::start(const RunStrings& strings, const RunSettings& settings,
                    std::vector<Fd> streams) {
  arguments_ = pointers_to(strings.arguments);
  environment_ = pointers_to(strings.environment);
  limits_ = kernel_limits(tier_, settings, inherited_);
  fixes_addresses_ = settings.fixes_addresses;
  hides_terminal_ = settings.types_input && tier_ == Tier::none;
  streams_ = std::move(streams);
  pid_ = 0;
  announce(busy_, 1);
}

rlim_t Spawner::hard_limit(int resource) const {
  const auto limit = std::ranges::find(limits_, resource, &std::pair<int, rlimit>::first);
  return limit == limits_.end() ? RLIM_INFINITY : limit->second.rlim_max;
}

void Spawner::await_start() { wait_until(busy_, 0); }

void Spawner::finish() {
  await_start();
  errno = failure_;
  if (failed_step_ != nullptr)
    throw_errno(failed_step_, arguments_.empty() ? "a program" : arguments_[0]);
}

void Spawner::spawn() {
  alignas(16) std::array<char, kib(32).count> stack;
  const auto child = [](void* self) { return static_cast<Spawner*>(self)->become_program(); };
  if (clone(child, stack.data() + stack.size(),
            CLONE_VM | CLONE_VFORK | CLONE_PARENT_SETTID | SIGCHLD, this, &pid_) < 0) {
    failure_ = errno;
    failed_step_ = "make a process for";
  }
  streams_.clear();
}

// This shares our memory until exec, so it must not allocate, lock or throw. Limits come last, so
// that the one on open files cannot get in the way of confinement.
int Spawner::become_program() noexcept {
  const auto fail = [this](const char* step) {
    failure_ = errno;
    failed_step_ = step;
    return 127;
  };
  for (int target = 0; target < std::ssize(streams_); ++target) {
    if (dup2(streams_[target].number(), target) < 0) return fail("pass the streams to");
  }
  if (!confinement_.enter()) return fail("confine");
  for (const auto& [resource, limit] : limits_) {
    // Not the C library's function, whose prlimit64 would be passed to the supervisor.
    if (syscall(SYS_setrlimit, resource, &limit) != 0) return fail("set the limits of");
  }
  if (arguments_.empty()) return 0;
  if (hides_terminal_ &&
      (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || load_filter(no_terminal_filter, 0) != 0)) {
    return fail("hide the terminal from");
  }
  // Some containers refuse this, and then addresses stay random.
  if (fixes_addresses_) personality(ADDR_NO_RANDOMIZE);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  // Not execve, which may be passed to the supervisor while that waits for this step.
  syscall(SYS_execveat, AT_FDCWD, arguments_[0], &arguments_[1], environment_.data(), 0);
  return fail("start");
}

}  // namespace judge
