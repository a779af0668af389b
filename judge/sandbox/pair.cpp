// Which program ended first must not depend on scheduling, so it is settled by cause, not by clock:
//
// - We keep a read end of both pipes, so neither program dies of SIGPIPE, and drain a pipe once its
//   reader has gone.
// - We keep the write end of the subject's output. When the subject ends, the driver sees
//   end-of-file only after it has gone to sleep, having dealt with all that the subject wrote. A
//   driver that ends before that point would have ended the same way had the subject lived on.
#include "sandbox/pair.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <mutex>

#include "base/error.hpp"

namespace judge {
namespace {

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "make a pipe");
    read = Fd(ends[0]);
    write = Fd(ends[1]);
    // Programs open /dev/stdin anew, perhaps as another user.
    fchmod(ends[0], 0666);
    fcntl(ends[0], F_SETPIPE_SZ, mib(1).count);
  }

  Fd read;
  Fd write;
};

// The core for a pair to share: one that the fewest other pairs have. The search begins at the
// caller's own, which is the least likely to be another judge's.
class CoreClaim {
 public:
  CoreClaim() : core_(std::max(sched_getcpu(), 0) % CPU_SETSIZE) {
    cpu_set_t allowed{};
    sched_getaffinity(0, sizeof allowed, &allowed);
    const std::lock_guard lock(mutex);
    for (int other = 0; other < CPU_SETSIZE; ++other) {
      if (CPU_ISSET(other, &allowed) && claims.at(other) < claims.at(core_)) core_ = other;
    }
    ++claims.at(core_);
  }
  CoreClaim(const CoreClaim&) = delete;
  CoreClaim& operator=(const CoreClaim&) = delete;
  ~CoreClaim() {
    const std::lock_guard lock(mutex);
    --claims[core_];
  }

  int number() const { return core_; }

 private:
  static inline std::mutex mutex;
  static inline std::array<int, CPU_SETSIZE> claims{};
  int core_;
};

class Transcript {
 public:
  void add(char speaker, std::string_view bytes) {
    for (const char byte : bytes) {
      const bool line_is_open = !text_.empty() && text_.back() != '\n';
      if (line_is_open && speaker != speaker_) text_ += '\n';
      if (!line_is_open || speaker != speaker_) text_ += speaker;
      speaker_ = speaker;
      text_ += byte;
    }
    if (text_.size() > longest) text_.replace(0, text_.find('\n', longest / 2), "...");
  }
  std::string take() { return std::move(text_); }

 private:
  static constexpr std::size_t longest = kib(256).count;
  std::string text_;
  char speaker_ = 0;
};

// One direction of the exchange: a pipe, or for a transcript two pipes with us in between.
class PairStream {
 public:
  PairStream(char speaker, Transcript* transcript) : speaker_(speaker), transcript_(transcript) {
    if (transcript != nullptr) relay_.emplace();
  }

  const Fd& for_writer() const { return pipe_.write; }
  const Fd& for_reader() const { return (relay_ ? *relay_ : pipe_).read; }
  void let_end() { pipe_.write = Fd(); }
  void reader_has_gone() { draining_ = true; }

  bool writer_has_closed() const {
    pollfd state{pipe_.read.number(), POLLIN, 0};
    return poll(&state, 1, 0) > 0 && (state.revents & POLLHUP) != 0;
  }

  pollfd interest() const {
    if (finished_ || !(draining_ || relay_)) return {-1, 0, 0};
    if (!draining_ && !held_.empty()) return {relay_->write.number(), POLLOUT, 0};
    return {pipe_.read.number(), POLLIN, 0};
  }

  // Call when interest() is met. A pipe that polls as writable takes PIPE_BUF bytes at once.
  void pump() {
    if (!draining_ && !held_.empty()) {
      relay_->write.write(std::exchange(held_, {}));
      return;
    }
    held_.resize(PIPE_BUF);
    held_.resize(std::max<ssize_t>(0, read(pipe_.read.number(), held_.data(), held_.size())));
    if (transcript_ != nullptr) transcript_->add(speaker_, held_);
    finished_ = held_.empty();
    if (finished_ && relay_) relay_->write = Fd();
  }

 private:
  char speaker_;
  Transcript* transcript_;
  Pipe pipe_;
  std::optional<Pipe> relay_;
  std::string held_;
  bool draining_ = false;
  bool finished_ = false;
};

}  // namespace

PairOutcome run_pair(Connection& subject, Connection& driver, const PairRequest& request,
                     const std::vector<std::string>& hidden) {
  const CoreClaim core;
  Transcript transcript;
  PairStream to_subject('<', request.transcribe ? &transcript : nullptr);
  PairStream to_driver('>', request.transcribe ? &transcript : nullptr);
  driver.start(request.driver, hidden, to_driver.for_reader(), to_subject.for_writer(),
               Warmth::fresh, core.number());
  subject.start(request.subject, hidden, to_subject.for_reader(), to_driver.for_writer(),
                Warmth::fresh, core.number());
  to_subject.let_end();
  const std::stop_callback on_cancel(request.subject.cancel, [&] {
    subject.kill();
    driver.kill();
  });

  PairOutcome pair;
  bool driver_saw_the_end = false;
  for (;;) {
    const bool running = !subject.is_idle() || !driver.is_idle();
    std::array waits{pollfd{driver.is_idle() ? -1 : driver.channel().number(), POLLIN, 0},
                     pollfd{subject.is_idle() ? -1 : subject.channel().number(), POLLIN, 0},
                     to_subject.interest(), to_driver.interest()};
    const long ready = TEMP_FAILURE_RETRY(poll(waits.data(), waits.size(), running ? -1 : 0));
    if (checked(ready, "wait for a run") == 0) break;
    if (waits[2].revents != 0) to_subject.pump();
    if (waits[3].revents != 0) to_driver.pump();
    if (waits[0].revents != 0) {
      if (auto outcome = driver.receive(request.driver)) {
        pair.driver = std::move(*outcome);
        pair.driver_ended_first = !driver_saw_the_end;
        to_driver.reader_has_gone();
        if (!pair.driver.exited_with(request.driver_success)) subject.kill();
      } else {
        driver_saw_the_end = !to_subject.writer_has_closed();
      }
      to_driver.let_end();
    }
    if (waits[1].revents != 0) {
      pair.subject = std::move(subject.receive(request.subject).value());
      to_subject.reader_has_gone();
      if (!driver.is_idle()) driver.tell_when_asleep();
    }
  }
  pair.transcript = transcript.take();
  return pair;
}

}  // namespace judge
