#include "server/replay/replay.hpp"

#include <algorithm>

#include "server/web/responses.hpp"

namespace judge::server {
namespace {

constexpr std::chrono::milliseconds tick(100);
constexpr std::chrono::seconds first_retry(1);
constexpr std::chrono::seconds latest_retry(60);

// A page from before the start must not end the replay that is under way.
http::Response start_replay(const Visit& visit) {
  if (!visit.contest.value().schedule().times.start || !visit.request.field("again").empty())
    visit.site.contest->start_replay();
  return redirect("/");
}

}  // namespace

std::vector<Route> replay_routes(std::vector<Route> contest_routes) {
  std::erase_if(contest_routes, [](const Route& route) {
    return route.pattern.starts_with("/jury") || route.pattern.starts_with("/api") ||
           route.pattern.starts_with("/clarifications");
  });
  contest_routes.push_back({"POST", "/start", Subject::own_account, start_replay, Workload::write});
  return contest_routes;
}

ReplayHost::ReplayHost(Site& site)
    : site_(site),
      retry_delay_(first_retry),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void ReplayHost::watch(const std::stop_token& stop) {
  std::size_t announced = 0;
  for (std::string fault; !stop.stop_requested(); std::this_thread::sleep_for(tick)) {
    try {
      const ContestView contest = site_.contest->view_for({.role = Role::teacher});
      if (const std::size_t due = contest.recorded_so_far(); std::exchange(announced, due) != due)
        site_.changes.announce(public_topic);
      const Schedule& schedule = contest.schedule();
      if (schedule.has_ended(contest.now()) && schedule.is_frozen(contest.now()))
        site_.contest->thaw();
      retry_held(contest);
    } catch (const std::exception& failure) {
      if (std::exchange(fault, failure.what()) != failure.what()) log_line(fault);
    }
  }
}

void ReplayHost::retry_held(const ContestView& contest) {
  std::vector<SubmissionId> held;
  bool is_retrying = false;
  for (const ShownSubmission& one : contest.submissions()) {
    if (!one.is_held) continue;
    held.push_back(one.id);
    is_retrying = is_retrying || one.rejudging != nullptr;
  }
  if (held.empty()) retry_delay_ = first_retry;
  if (held.empty() || is_retrying) held_since_ = Clock::now();
  if (Clock::now() - held_since_ < retry_delay_) return;
  site_.contest->ask_rejudge(held);
  site_.queue.resume_rejudge();
  held_since_ = Clock::now();
  retry_delay_ = std::min<Clock::duration>(2 * retry_delay_, latest_retry);
}

}  // namespace judge::server
