#include "sandbox/launcher/supervised_call.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>

namespace judge {

std::optional<SupervisedCall> SupervisedCall::receive(const Fd& listener) {
  SupervisedCall call(listener.number());
  if (ioctl(listener.number(), SECCOMP_IOCTL_NOTIF_RECV, &call.notice_) != 0) return std::nullopt;
  return call;
}

bool SupervisedCall::is_waiting() const {
  return ioctl(listener_, SECCOMP_IOCTL_NOTIF_ID_VALID, &notice_.id) == 0;
}

const Fd& SupervisedCall::memory() const {
  if (memory_) return memory_;
  Fd opened(open(fmt::format("/proc/{}/mem", thread()).c_str(), O_RDWR | O_CLOEXEC));
  // If the caller still waits, its number has not passed to another process.
  if (is_waiting()) memory_ = std::move(opened);
  return memory_;
}

std::size_t SupervisedCall::read(int index, std::span<std::byte> bytes) const {
  return std::max<ssize_t>(
      0, pread(memory().number(), bytes.data(), bytes.size(), static_cast<off_t>(argument(index))));
}

std::optional<std::string> SupervisedCall::path(int index) const {
  std::array<char, PATH_MAX> text;
  // Most paths are short, and the kernel copies all that we ask for twice.
  for (const std::size_t most : {std::size_t{256}, text.size()}) {
    const std::size_t size = read(index, std::as_writable_bytes(std::span(text).first(most)));
    if (strnlen(text.data(), size) < size) return text.data();
  }
  return std::nullopt;
}

long SupervisedCall::write(int index, std::span<const std::byte> bytes) const {
  const ssize_t written =
      pwrite(memory().number(), bytes.data(), bytes.size(), static_cast<off_t>(argument(index)));
  return written == std::ssize(bytes) ? 0 : -EFAULT;
}

std::string SupervisedCall::path_of(int descriptor) const {
  return descriptor == AT_FDCWD ? fmt::format("/proc/{}/cwd", thread())
                                : fmt::format("/proc/{}/fd/{}", thread(), descriptor);
}

long SupervisedCall::hand_over(const Fd& file, bool close_on_exec,
                               std::optional<int> replacing) const {
  const seccomp_notif_addfd request{
      .id = notice_.id,
      .flags = replacing ? std::uint32_t{SECCOMP_ADDFD_FLAG_SETFD} : 0U,
      .srcfd = static_cast<std::uint32_t>(file.number()),
      .newfd = static_cast<std::uint32_t>(replacing.value_or(0)),
      .newfd_flags = close_on_exec ? O_CLOEXEC : 0U};
  const int number = ioctl(listener_, SECCOMP_IOCTL_NOTIF_ADDFD, &request);
  return number < 0 ? -errno : number;
}

void SupervisedCall::answer(Answer answer) const {
  seccomp_notif_resp response{.id = notice_.id};
  if (!answer) {
    response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  } else if (*answer < 0) {
    response.error = static_cast<int>(*answer);
  } else {
    response.val = *answer;
  }
  // This fails if the caller has been killed meanwhile.
  ioctl(listener_, SECCOMP_IOCTL_NOTIF_SEND, &response);
}

}  // namespace judge
