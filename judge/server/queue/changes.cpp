#include "server/queue/changes.hpp"

#include <algorithm>
#include <vector>

namespace judge::server {
namespace {

constexpr std::ptrdiff_t most_waits_each = 16;
constexpr std::chrono::milliseconds timer_step{250};

Changes::Version version_of_clock() {
  const auto now = std::chrono::system_clock::now();
  return std::chrono::floor<std::chrono::microseconds>(now.time_since_epoch()).count();
}

}  // namespace

std::string account_topic(AccountId account) { return fmt::format("account {}", account); }
std::string problem_topic(std::string_view problem) { return fmt::format("problem {}", problem); }

Changes::Changes()
    : first_(version_of_clock()), latest_(first_), timer_([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
          std::unique_lock lock(mutex_);
          never_.wait_for(lock, stop, timer_step, [] { return false; });
          resume_each(lock, [now = Clock::now()](const auto& wait) { return wait.first <= now; });
        }
      }) {}

Changes::Version Changes::now() {
  const std::lock_guard lock(mutex_);
  // A mere count of changes would tell every page when a frozen submission has been judged.
  latest_ = std::max(latest_, version_of_clock());
  return latest_;
}

void Changes::resume_each(std::unique_lock<std::mutex>& lock,
                          const std::function<bool(const Waits::value_type&)>& is_over) {
  std::vector<std::function<void()>> resumed;
  for (auto wait = waits_.begin(); wait != waits_.end();) {
    const auto current = wait++;
    if (is_over(*current)) resumed.push_back(std::move(waits_.extract(current).mapped().resume));
  }
  lock.unlock();
  for (const auto& resume : resumed) resume();
}

void Changes::announce(std::string_view topic) {
  std::unique_lock lock(mutex_);
  changed_at_[std::string(topic)] = ++latest_;
  resume_each(lock,
              [&](const auto& wait) { return std::ranges::count(wait.second.topics, topic) > 0; });
}

void Changes::announce_all() {
  std::unique_lock lock(mutex_);
  changed_at_.clear();
  first_ = ++latest_;
  resume_each(lock, [](const auto&) { return true; });
}

void Changes::announce_work_of(AccountId account) {
  announce(account_topic(account));
  announce(class_topic);
}

void Changes::wait(std::vector<std::string> topics, Version since, const std::string& waiter,
                   Clock::duration patience, std::function<void()> resume) {
  std::unique_lock lock(mutex_);
  const auto has_news = [&](const std::string& topic) {
    const auto changed = changed_at_.find(topic);
    return (changed == changed_at_.end() ? first_ : changed->second) > since;
  };
  if (std::ranges::any_of(topics, has_news)) {
    lock.unlock();
    resume();
    return;
  }
  waits_.emplace(Clock::now() + patience, Wait{std::move(topics), waiter, std::move(resume)});
  const auto is_own = [&](const auto& wait) { return wait.second.waiter == waiter; };
  auto surplus = std::ranges::count_if(waits_, is_own) - most_waits_each;
  if (surplus > 0)
    resume_each(lock, [&](const auto& wait) { return is_own(wait) && surplus-- > 0; });
}

}  // namespace judge::server
