#include "sandbox/launcher/local_socket.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstring>

#include "sandbox/launcher/processes.hpp"

namespace judge {
namespace {

Fd find_as_caller(const SupervisedCall& call, const std::string& path) {
  const bool is_absolute = path.starts_with('/');
  const std::string from =
      is_absolute ? "/proc/" + std::to_string(call.thread()) + "/root" : call.path_of(AT_FDCWD);
  const Fd start(open(from.c_str(), O_PATH | O_CLOEXEC));
  const open_how how{.flags = O_PATH | O_CLOEXEC, .resolve = is_absolute ? RESOLVE_IN_ROOT : 0U};
  return Fd(static_cast<int>(syscall(SYS_openat2, start.number(), path.c_str(), &how, sizeof how)));
}

}  // namespace

long connect_within_run(const SupervisedCall& call, dev_t scratch_device) {
  auto address = call.pointee<sockaddr_un>(1);
  auto size = static_cast<socklen_t>(call.integer(2));
  constexpr socklen_t before_path = offsetof(sockaddr_un, sun_path);
  if (address.sun_family != AF_UNIX || size <= before_path || size > sizeof address) return -EINVAL;

  // A name that is no path belongs to the network namespace, which is the run's own.
  Fd listener;
  if (address.sun_path[0] != 0) {
    listener =
        find_as_caller(call, {address.sun_path, strnlen(address.sun_path, size - before_path)});
    struct stat status{};
    if (!listener || fstat(listener.number(), &status) != 0 || status.st_dev != scratch_device) {
      return -ENOENT;
    }
    address = {AF_UNIX};
    listener.path().native().copy(address.sun_path, sizeof address.sun_path - 1);
    size = sizeof address;
  }
  const Fd connection(socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (connect(connection.number(), reinterpret_cast<const sockaddr*>(&address), size) != 0) {
    return -errno;
  }
  const int flags = descriptor_flags(call.thread(), call.integer(0));
  fcntl(connection.number(), F_SETFL, flags & O_NONBLOCK);
  return std::min(0L, call.hand_over(connection, (flags & O_CLOEXEC) != 0, call.integer(0)));
}

}  // namespace judge
