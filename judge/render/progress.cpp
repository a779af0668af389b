#include "render/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace judge {

void Progress::begin(std::string_view stage, std::size_t steps) {
  const std::lock_guard lock(mutex_);
  // "Generating ant" and "Generating bee", side by side, share one bar.
  const std::string_view verb = stage.substr(0, stage.find(' '));
  if (done_ < steps_ && steps > 0 && stage != stage_ &&
      stage_.substr(0, stage_.find(' ')) == verb) {
    stage_ = verb;
    steps_ += steps;
    return;
  }
  stage_ = stage;
  steps_ = steps;
  done_ = 0;
  began_ = Clock::now();
  draw("");
}

void Progress::advance(std::string_view what) {
  const std::lock_guard lock(mutex_);
  ++done_;
  if (Clock::now() - drawn_ > std::chrono::milliseconds(40)) draw(what);
}

void Progress::warn(std::string_view message) {
  const std::lock_guard lock(mutex_);
  if (!warned_.emplace(message).second) return;
  erase();
  const std::string line =
      fmt::format("{} {}\n", terminal_.paint(Colour::yellow, "warning:"), printable(message));
  std::fputs(line.c_str(), stderr);
}

void Progress::clear() {
  const std::lock_guard lock(mutex_);
  erase();
}

void Progress::erase() {
  if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
}

void Progress::draw(std::string_view what) {
  if (!terminal_.interactive) return;
  drawn_ = Clock::now();
  const std::size_t width = Terminal::of(stderr).width - 1;
  std::string line = stage_;
  if (steps_ > 0) {
    const std::size_t done = std::min(done_, steps_);
    const std::size_t bar = std::min<std::size_t>(24, width / 4);
    line +=
        fmt::format(" [{:<{}}] {}/{}", std::string(bar * done / steps_, '='), bar, done, steps_);
    const Seconds spent = drawn_ - began_;
    if (done > 0 && spent > Seconds(1)) {
      const double left = static_cast<double>(steps_ - done) / static_cast<double>(done);
      line += fmt::format(", {:.0f} s left", spent.count() * left);
    }
  }
  std::fputs(fmt::format("\r{}\x1b[K", fit(fmt::format("{}  {}", line, what), width)).c_str(),
             stderr);
  visible_ = true;
}

}  // namespace judge
