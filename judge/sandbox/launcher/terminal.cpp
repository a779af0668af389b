#include "sandbox/launcher/terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "sandbox/run.hpp"

namespace judge {
namespace {

/// Hands over what has been typed of a line. With nothing typed, a read then returns 0.
constexpr char push_key = '\x04';
/// Makes the next byte ordinary.
constexpr char quote_key = '\x16';
/// A terminal drops what a line has beyond 4,095 bytes, so a long one goes in pieces.
constexpr Bytes longest_piece{2000};
/// A program that asks more often than this after the end is in an endless loop.
constexpr int most_ends_noted = 100;

Fd open_master() {
  Fd master(checked(open("/dev/ptmx", O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC),
                    "open a pseudo-terminal through", "/dev/ptmx"));
  const int unlocked = 0;
  checked(ioctl(master.number(), TIOCSPTLCK, &unlocked), "unlock a pseudo-terminal");
  return master;
}

// Bytes pass unchanged in both directions, and are not echoed.
Fd open_slave(const Fd& master) {
  Fd slave(checked(ioctl(master.number(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC),
                   "open a pseudo-terminal"));
  termios settings{};
  checked(tcgetattr(slave.number(), &settings), "set up a pseudo-terminal");
  settings.c_iflag = settings.c_oflag = 0;
  settings.c_lflag = ICANON | IEXTEN;
  std::ranges::fill(settings.c_cc, _POSIX_VDISABLE);
  settings.c_cc[VEOF] = push_key;
  settings.c_cc[VLNEXT] = quote_key;
  checked(tcsetattr(slave.number(), TCSANOW, &settings), "set up a pseudo-terminal");
  return slave;
}

std::string keys_for(std::string_view piece) {
  std::string keys;
  for (const char byte : piece) {
    if (byte == push_key || byte == quote_key) keys += quote_key;
    keys += byte;
  }
  if (!piece.ends_with('\n')) keys += push_key;
  return keys;
}

}  // namespace

Terminal::Terminal(Fd input, Fd output, Bytes most_output)
    : input_(std::move(input)),
      output_(std::move(output)),
      most_output_(most_output),
      master_(open_master()),
      slave_(open_slave(master_)),
      watch_(slave_) {}

// Each is opened anew, so that making one of them non-blocking leaves the other alone.
std::vector<Fd> Terminal::streams() const {
  std::vector<Fd> streams;
  for (const int mode : {O_RDONLY, O_WRONLY}) {
    streams.emplace_back(checked(ioctl(master_.number(), TIOCGPTPEER, mode | O_NOCTTY | O_CLOEXEC),
                                 "open a pseudo-terminal"));
  }
  return streams;
}

// Bytes cross a terminal in a kernel thread. But a read or a poll that finds none first waits for
// that thread, so "nothing there" covers every write that has returned.
void Terminal::read_output() {
  std::array<char, kib(4).count> buffer;
  // A terminal holds much less than this, so the bound only ends the reading of an endless stream.
  const std::uint64_t most = std::min(most_output_.count, written_ + kib(256).count);
  for (ssize_t count = 0;
       written_ <= most && (count = read(master_.number(), buffer.data(), buffer.size())) > 0;
       written_ += count) {
    output_.write({buffer.data(), static_cast<std::size_t>(count)});
  }
}

bool Terminal::has_unread_input() const {
  pollfd wait{slave_.number(), POLLIN, 0};
  return poll(&wait, 1, 0) != 0;
}

Seconds Terminal::type_if_awaited(pid_t except) {
  using namespace std::chrono_literals;
  if (Clock::now() < next_look_) return {};
  const Clock::time_point before = last_look_;
  // In this order: a reader that has not yet woken up for the last line looks like one that waits.
  const bool is_awaited = !has_unread_input() && watch_.is_awaited(except);
  if (is_awaited) type_next();
  pause_ = is_awaited ? 0ns : std::clamp<std::chrono::nanoseconds>(pause_ * 3 / 2, 10us, 2ms);
  last_look_ = Clock::now();
  next_look_ = last_look_ + pause_;
  return is_awaited && ends_typed_ < most_ends_noted ? last_look_ - before : Seconds();
}

void Terminal::type_next() {
  if (ends_typed_ == most_ends_noted) return master_.write(std::string(1000, push_key));
  std::string piece = input_.read(longest_piece, typed_);
  if (const std::size_t end = piece.find('\n'); end != std::string::npos) piece.resize(end + 1);
  if (!is_within_line_ || piece.empty()) {
    read_output();
    const InputWait wait{typed_, written_};
    waits_.write({reinterpret_cast<const char*>(&wait), sizeof wait});
  }
  master_.write(keys_for(piece));
  typed_ += piece.size();
  is_within_line_ = !piece.ends_with('\n');
  if (piece.empty()) ++ends_typed_;
}

}  // namespace judge
