// The system-call policy. This program runs during the build and writes the filters as C++ arrays,
// because compiling them takes longer than many runs do.
//
// A call that is not listed fails with ENOSYS, on which libraries fall back to older ones. Rules on
// arguments list what is allowed, so that stray upper bits fall through to that default.
#include "sandbox/launcher/policy.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <vector>

#include "sandbox/launcher/file_calls.hpp"

namespace {

constexpr const char* always_allowed = R"(
  read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
  dup dup2 dup3 pipe pipe2 sendfile splice tee copy_file_range ftruncate fdatasync flock
  fadvise64 readahead fstat fstatfs getdents getdents64 getcwd fchdir umask
  brk munmap mremap mprotect msync mincore mlock munlock membarrier
  get_mempolicy pkey_alloc pkey_free pkey_mprotect
  poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait
  epoll_pwait2 eventfd eventfd2 signalfd signalfd4 timerfd_create timerfd_settime timerfd_gettime
  sendto recvfrom recvmsg shutdown getsockname getpeername getsockopt setsockopt listen accept accept4
  fork vfork execveat exit exit_group wait4 waitid
  futex set_tid_address set_robust_list rseq arch_prctl restart_syscall sched_yield
  rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack pause
  alarm getitimer setitimer timer_create timer_settime timer_gettime timer_getoverrun timer_delete
  nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times
  getpid getppid gettid getpgid getpgrp getsid getuid geteuid getgid getegid getresuid getresgid
  getgroups getpriority getrlimit setrlimit getrusage getcpu getrandom uname sysinfo capget
  sched_getaffinity sched_getparam sched_getscheduler sched_getattr
  sched_get_priority_max sched_get_priority_min sched_rr_get_interval
)";

// The launcher's child needs these before exec. Without capabilities they give a program nothing.
constexpr const char* needed_to_confine = "chroot capset landlock_restrict_self";
// posix_spawn sets ids to what they already are, which is all that they can do without
// capabilities.
constexpr const char* identity_calls = "setuid setgid setreuid setregid setresuid setresgid";

scmp_arg_cmp equals(unsigned argument, scmp_datum_t value) {
  return {argument, SCMP_CMP_EQ, value, 0};
}
scmp_arg_cmp differs(unsigned argument, scmp_datum_t value) {
  return {argument, SCMP_CMP_NE, value, 0};
}
scmp_arg_cmp masked(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise = SCMP_ACT_ERRNO(ENOSYS))
      : context_(seccomp_init(otherwise), seccomp_release) {
    seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
  }

  void add(std::uint32_t action, int call, const std::vector<scmp_arg_cmp>& when = {}) {
    if (seccomp_rule_add_array(context_.get(), action, call, static_cast<unsigned>(when.size()),
                               when.data()) != 0) {
      throw std::runtime_error("cannot add a rule for system call " + std::to_string(call));
    }
  }

  void add(std::uint32_t action, const char* names, const std::vector<scmp_arg_cmp>& when = {}) {
    std::istringstream words(names);
    for (std::string name; words >> name;)
      add(action, seccomp_syscall_resolve_name(name.c_str()), when);
  }

  void allow(const char* names, const std::vector<scmp_arg_cmp>& when = {}) {
    add(SCMP_ACT_ALLOW, names, when);
  }

  void write(std::ostream& out, const char* name) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
    if (!file || seccomp_export_bpf(context_.get(), fileno(file.get())) != 0 ||
        std::fseek(file.get(), 0, SEEK_SET) != 0) {
      throw std::runtime_error("cannot export the filter");
    }
    out << "constexpr sock_filter " << name << "[] = {\n";
    for (sock_filter step{}; std::fread(&step, sizeof step, 1, file.get()) == 1;) {
      out << '{' << step.code << ',' << +step.jt << ',' << +step.jf << ',' << step.k << "U},\n";
    }
    out << "};\n";
  }

 private:
  std::unique_ptr<void, void (*)(void*)> context_;
};

// The only terminal that a program can have is the one of terminal.hpp.
void hide_terminals(Filter& filter) {
  constexpr unsigned long get_terminal_settings_2 = 0x802c542a;
  for (const unsigned long request : std::initializer_list<unsigned long>{
           TCGETS, get_terminal_settings_2, TIOCGWINSZ, TIOCGPGRP}) {
    filter.add(SCMP_ACT_ERRNO(ENOTTY), "ioctl", {equals(1, request)});
  }
}

void add_common_rules(Filter& filter) {
  for (const char* names : {always_allowed, needed_to_confine, identity_calls}) filter.allow(names);
  // Programs stay at the launcher's priority. One that offers to yield is told that it has.
  filter.add(SCMP_ACT_ERRNO(0), "setpriority", {equals(1, 0)});
  filter.add(SCMP_ACT_ERRNO(EPERM), "sched_setscheduler sched_setparam");
  for (const scmp_datum_t persona :
       std::initializer_list<scmp_datum_t>{PER_LINUX, ADDR_NO_RANDOMIZE, 0xffffffff}) {
    filter.allow("personality", {equals(0, persona)});
  }
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP),
             "fallocate getxattr lgetxattr fgetxattr listxattr llistxattr "
             "flistxattr setxattr lsetxattr fsetxattr");
  constexpr scmp_datum_t new_namespaces = CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS |
                                          CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS |
                                          CLONE_NEWCGROUP;
  filter.allow("clone", {masked(0, new_namespaces, 0)});
  // MADV_COLLAPSE would fill shared memory without page faults. Later advice is all optional.
  constexpr scmp_datum_t collapse = 25;
  filter.allow("madvise", {{2, SCMP_CMP_LT, collapse, 0}});
  filter.add(SCMP_ACT_ERRNO(EINVAL), "madvise", {{2, SCMP_CMP_GE, collapse, 0}});
  // A datagram socket could be aimed at any address, even one of a pair.
  for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    filter.allow("socketpair", {equals(0, AF_UNIX), masked(1, 0xf, type)});
  }
  hide_terminals(filter);
  for (const unsigned long request : {FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    filter.allow("ioctl", {equals(1, request)});
  }
  // Not F_SETOWN, F_SETLEASE or F_NOTIFY, which reach other processes, nor F_ADD_SEALS.
  for (const int command :
       {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW,
        F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW, F_GETPIPE_SZ}) {
    filter.allow("fcntl", {equals(1, command)});
  }
  // Older headers lack PR_SME_SET_VL, PR_SME_GET_VL and PR_GET_AUXV.
  constexpr int sme_set_length = 63;
  constexpr int sme_get_length = 64;
  constexpr int get_auxiliary_vector = 0x41555856;
  // Not PR_SET_DUMPABLE, which would hide a program's memory and files from the launcher.
  for (const int option : {PR_SET_NAME,
                           PR_GET_NAME,
                           PR_SET_PDEATHSIG,
                           PR_GET_DUMPABLE,
                           PR_CAP_AMBIENT,
                           PR_CAPBSET_READ,
                           PR_SET_TIMERSLACK,
                           PR_GET_TIMERSLACK,
                           PR_GET_PDEATHSIG,
                           PR_GET_KEEPCAPS,
                           PR_GET_SECCOMP,
                           PR_GET_NO_NEW_PRIVS,
                           PR_GET_CHILD_SUBREAPER,
                           PR_GET_THP_DISABLE,
                           PR_SET_THP_DISABLE,
                           PR_GET_SPECULATION_CTRL,
                           PR_SVE_GET_VL,
                           PR_SVE_SET_VL,
                           sme_get_length,
                           sme_set_length,
                           PR_GET_TAGGED_ADDR_CTRL,
                           PR_SET_TAGGED_ADDR_CTRL,
                           PR_PAC_RESET_KEYS,
                           get_auxiliary_vector}) {
    filter.allow("prctl", {equals(0, option)});
  }
}

// `is_supervised` is false where the kernel will not give us a listener because an outer filter has
// one.
void add_watched_rules(Filter& filter, bool is_supervised) {
  const std::uint32_t watch = is_supervised ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW;
  const std::uint32_t forbid = is_supervised ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(EPERM);
  for (const judge::DeniedCall& call : judge::denied_calls) {
    if (call.number != SYS_socket && call.kind != judge::DeniedCall::Kind::needs_namespaces) {
      filter.add(forbid, call.number);
    }
  }
  // A local socket reaches nothing until it is bound or connected, which each tier rules on.
  filter.allow("socket", {equals(0, AF_UNIX), masked(1, 0xf, SOCK_STREAM)});
  filter.add(forbid, "socket", {differs(0, AF_UNIX)});

  filter.allow("mmap", {masked(3, MAP_SHARED, 0), {1, SCMP_CMP_LT, judge::large_mapping.count, 0}});
  filter.add(watch, "mmap",
             {masked(3, MAP_SHARED, 0), {1, SCMP_CMP_GE, judge::large_mapping.count, 0}});
  filter.add(watch, "mmap", {masked(3, MAP_SHARED, MAP_SHARED)});

  // See warm_server.hpp.
  for (const int stream : {0, 2}) filter.add(watch, "fsync", {equals(0, stream)});
  filter.allow("fsync", {equals(0, 1)});
  filter.allow("fsync", {{0, SCMP_CMP_GT, 2, 0}});

  // Without a supervisor, nobody can tell whether a process number is the run's own.
  filter.allow("sched_setaffinity", {equals(0, 0)});
  filter.add(forbid, "sched_setaffinity prlimit64", {differs(0, 0)});
  filter.allow("prlimit64", {equals(0, 0), equals(2, 0)});
  filter.add(watch, "prlimit64", {equals(0, 0), differs(2, 0)});

  // Handlers are watched for the signals that timers and children send in the middle of a call.
  for (int signal = 1; signal < NSIG; ++signal) {
    const bool is_watched = signal == SIGCHLD || signal == SIGALRM || signal == SIGVTALRM ||
                            signal == SIGPROF || signal == SIGUSR1 || signal == SIGUSR2 ||
                            signal >= SIGRTMIN;
    filter.add(is_watched ? watch : SCMP_ACT_ALLOW, "rt_sigaction",
               {equals(0, signal), differs(1, 0)});
  }
  filter.allow("rt_sigaction", {equals(1, 0)});
}

void add_calls_that_namespaces_confine(Filter& filter, std::uint32_t action) {
  for (const int call : judge::signal_calls) filter.add(action, call);
  for (const judge::DeniedCall& call : judge::denied_calls) {
    if (call.kind == judge::DeniedCall::Kind::needs_namespaces) filter.add(action, call.number);
  }
}

void add_namespace_rules(Filter& filter, bool is_supervised) {
  add_calls_that_namespaces_confine(filter, SCMP_ACT_ALLOW);
  for (const judge::FileCall& call : judge::file_calls) filter.add(SCMP_ACT_ALLOW, call.number);
  filter.allow("utime utimes");
  filter.add(is_supervised ? SCMP_ACT_NOTIFY : SCMP_ACT_ERRNO(EPERM), "connect");
}

void add_landlock_rules(Filter& filter, bool) {
  add_calls_that_namespaces_confine(filter, SCMP_ACT_NOTIFY);
  // The C library tries this to look up a user, which is not worth a mention.
  filter.add(SCMP_ACT_ERRNO(EPERM), "connect");
  for (const judge::FileCall& call : judge::file_calls) {
    if (call.action != judge::FileCall::Action::open) {
      filter.add(SCMP_ACT_NOTIFY, call.number);
      continue;
    }
    // Landlock's first versions let a file opened for reading be truncated, and access mode 3 pass.
    const unsigned flags = call.naming == judge::FileCall::Naming::path ? 1 : 2;
    for (const int mode : {O_RDONLY, O_WRONLY, O_WRONLY | O_TRUNC, O_RDWR, O_RDWR | O_TRUNC}) {
      filter.add(SCMP_ACT_NOTIFY, call.number, {masked(flags, O_ACCMODE | O_TRUNC, mode)});
    }
  }
}

void write_filter(std::ostream& out, const char* name, void (*add_tier_rules)(Filter&, bool),
                  bool is_supervised) {
  Filter filter;
  add_common_rules(filter);
  add_watched_rules(filter, is_supervised);
  add_tier_rules(filter, is_supervised);
  filter.write(out, name);
}

// For a run that has no sandbox, and whose input is typed.
void write_no_terminal_filter(std::ostream& out) {
  Filter filter(SCMP_ACT_ALLOW);
  hide_terminals(filter);
  filter.write(out, "no_terminal_filter");
}

}  // namespace

int main(int argc, char** argv) try {
  std::ofstream out(argc == 2 ? argv[1] : "");
  write_filter(out, "namespaces_filter", add_namespace_rules, true);
  write_filter(out, "unsupervised_filter", add_namespace_rules, false);
  write_filter(out, "landlock_filter", add_landlock_rules, true);
  write_no_terminal_filter(out);
  return out.flush() ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
