#include "sandbox/launcher/identity.hpp"

#include <fcntl.h>
#include <grp.h>
#include <linux/securebits.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"
#include "sandbox/launcher/processes.hpp"

namespace judge {
namespace {

constexpr uid_t nobody = 65534;

bool exchange_capabilities(long call, Capabilities& sets) {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  return syscall(call, &header, sets.data()) == 0;
}

void write_setting(pid_t child, std::string_view name, std::string_view text) {
  const Fd file(open(fmt::format("/proc/{}/{}", child, name).c_str(), O_WRONLY | O_CLOEXEC));
  checked(file ? write(file.number(), text.data(), text.size()) : -1, "write a user namespace's",
          name);
}

// Every id keeps its number. Root maps all that it has, so as to reach any file and become nobody.
void map_ids(pid_t child) {
  const bool is_root = geteuid() == 0 && holds_capability(CAP_SETUID);
  if (!is_root) write_setting(child, "setgroups", "deny");
  for (const auto& [name, own] :
       {std::pair{"uid_map", geteuid()}, std::pair{"gid_map", getegid()}}) {
    std::string map = is_root ? "" : fmt::format("{0} {0} 1\n", own);
    const auto ranges =
        split_words(is_root ? read_kernel_file(fmt::format("/proc/self/{}", name)) : "");
    for (std::size_t i = 0; i + 2 < ranges.size(); i += 3) {
      map += fmt::format("{0} {0} {1}\n", ranges[i], ranges[i + 2]);
    }
    write_setting(child, name, map);
  }
}

// Before 5.14 the limit on processes counted all of the user's, not those of one namespace.
void require_recent_kernel() {
  utsname system{};
  uname(&system);
  if (strverscmp(system.release, "5.14") < 0) {
    throw Error("Linux {} is too old; 5.14 is needed", static_cast<const char*>(system.release));
  }
}

}  // namespace

void fork_launcher(Tier tier) {
  const bool isolated = tier == Tier::namespaces;
  if (isolated) require_recent_kernel();
  // Not a new session, which would get a scheduler group of its own and so escape `nice`.
  setpgid(0, 0);
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "make a pipe");
  const Fd mapped(ends[0]);
  Fd announce(ends[1]);
  constexpr long namespaces =
      CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS;
  const auto child =
      static_cast<pid_t>(isolated ? checked(syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0),
                                            "create a user namespace")
                                  : checked(fork(), "start the launcher"));
  if (child == 0) {
    announce = Fd();
    if (char sign = 0; read(mapped.number(), &sign, 1) != 1) _exit(1);
    setpgid(0, 0);
    return;
  }
  if (isolated) map_ids(child);
  announce.write("!");
  close_range(3, ~0U, 0);
  waitpid(child, nullptr, 0);
  _exit(0);
}

void leave_root() {
  if (geteuid() != 0) return;
  // Where root may not change its user, as in a container that maps one id alone, programs stay
  // that user but lose every capability.
  if (prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP) != 0) return;
  setgroups(0, nullptr);
  if (setresgid(nobody, nobody, nobody) != 0) return;
  checked(setresuid(nobody, nobody, nobody), "become the user nobody");
}

bool holds_capability(int capability) {
  Capabilities sets{};
  return exchange_capabilities(SYS_capget, sets) && (sets[0].effective & (1U << capability)) != 0;
}

std::optional<int> capability_to_traverse() {
  for (const int capability : {CAP_DAC_READ_SEARCH, CAP_DAC_OVERRIDE}) {
    if (holds_capability(capability)) return capability;
  }
  return std::nullopt;
}

bool drop_capabilities(std::optional<int> kept) noexcept {
  const std::uint32_t mask = kept ? 1U << *kept : 0;
  Capabilities sets{{{mask, mask, mask}, {}}};
  return exchange_capabilities(SYS_capset, sets) &&
         (!kept || prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, *kept, 0, 0) == 0);
}

LoweredCapabilities::LoweredCapabilities(std::optional<int> kept) {
  if (!exchange_capabilities(SYS_capget, before_)) throw_errno("read the launcher's capabilities");
  Capabilities lowered = before_;
  lowered[0].effective &= kept ? 1U << *kept : 0;
  lowered[1].effective = 0;
  if (!exchange_capabilities(SYS_capset, lowered)) throw_errno("lower the launcher's capabilities");
}

LoweredCapabilities::~LoweredCapabilities() { exchange_capabilities(SYS_capset, before_); }

std::array<std::pair<const char*, std::string>, 2> account_files(std::string_view home) {
  return {{{"/etc/passwd", fmt::format("user:x:{}:{}::{}:/bin/sh\n", getuid(), getgid(), home)},
           {"/etc/group", fmt::format("user:x:{}:\n", getgid())}}};
}

}  // namespace judge
