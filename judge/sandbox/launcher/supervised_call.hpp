#pragma once

#include <linux/seccomp.h>
#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "base/fd.hpp"

namespace judge {

/// What a call returns, with a failure as a negated error number. Nothing lets it go ahead.
using Answer = std::optional<long>;

/// A system call that the filter has passed to the launcher. Its caller waits for the answer.
///
/// The caller's other threads can change its memory at any time. So nothing read from there may be
/// the reason for letting through a call that would otherwise be unsafe.
class SupervisedCall {
 public:
  /// Nothing if the caller has been killed or interrupted meanwhile.
  static std::optional<SupervisedCall> receive(const Fd& listener);

  /// False once the call has been answered, or the caller killed or interrupted.
  bool is_waiting() const;

  int number() const { return notice_.data.nr; }
  pid_t thread() const { return static_cast<pid_t>(notice_.pid); }
  std::uint64_t argument(int index) const { return notice_.data.args[index]; }
  int integer(int index) const { return static_cast<int>(argument(index)); }

  /// Copies what argument `index` points to, as far as it is mapped.
  template <typename Value>
  Value pointee(int index) const {
    Value value{};
    read(index, std::as_writable_bytes(std::span(&value, 1)));
    return value;
  }
  /// The path that argument `index` points to; nothing if it cannot be read or is too long.
  std::optional<std::string> path(int index) const;
  /// Copies to where argument `index` points. Returns 0 or -EFAULT.
  long write(int index, std::span<const std::byte> bytes) const;

  /// How we can name the caller's descriptor, or with AT_FDCWD its working folder.
  std::string path_of(int descriptor) const;
  /// Gives the caller a copy of `file`, and returns its number there or a negated error number.
  long hand_over(const Fd& file, bool close_on_exec, std::optional<int> replacing = {}) const;
  void answer(Answer answer) const;

 private:
  explicit SupervisedCall(int listener) : listener_(listener) {}
  std::size_t read(int index, std::span<std::byte> bytes) const;
  const Fd& memory() const;

  int listener_;
  seccomp_notif notice_{};
  mutable Fd memory_;
};

}  // namespace judge
