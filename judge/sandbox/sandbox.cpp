#include "sandbox/sandbox.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <shared_mutex>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "sandbox/connection.hpp"
#include "sandbox/pair.hpp"

namespace judge {

struct Sandbox::State {
  std::optional<Tier> wanted;

  std::mutex choosing;
  std::optional<Tier> chosen;
  std::vector<std::string> refusals;

  std::mutex mutex;
  std::vector<std::unique_ptr<Connection>> idle;
  std::shared_ptr<const std::vector<std::string>> hidden =
      std::make_shared<std::vector<std::string>>();

  // A run that waits to be alone holds the turnstile, so that new runs cannot keep it waiting.
  std::mutex turnstile;
  std::shared_mutex machine;

  Tier tier() {
    const std::lock_guard lock(choosing);
    if (chosen) return *chosen;
    refusals.clear();
    for (const Tier tier :
         wanted ? std::vector{*wanted} : std::vector{Tier::namespaces, Tier::landlock}) {
      try {
        give_back(new Connection(tier));
        return *(chosen = tier);
      } catch (const Error& error) {
        refusals.push_back(fmt::format("{}: {}", to_string(tier), error.what()));
      }
    }
    throw Error(
        "the sandbox cannot start ({}). Only for code that you trust, --sandbox none runs "
        "without one",
        join(refusals, "; "));
  }

  void give_back(Connection* connection) {
    std::unique_ptr<Connection> owned(connection);
    const std::lock_guard lock(mutex);
    if (owned->is_idle()) idle.push_back(std::move(owned));
  }

  std::shared_ptr<Connection> borrow() {
    const Tier in_use = tier();
    std::unique_ptr<Connection> connection;
    if (const std::lock_guard lock(mutex); !idle.empty()) {
      connection = std::move(idle.back());
      idle.pop_back();
    }
    if (!connection) connection = std::make_unique<Connection>(in_use);
    return {connection.release(), [this](Connection* used) { give_back(used); }};
  }

  std::shared_ptr<const std::vector<std::string>> hidden_now() {
    const std::lock_guard lock(mutex);
    return hidden;
  }

  template <typename Work>
  auto take_turn(const RunRequest& request, const Work& work) {
    std::unique_lock entering(turnstile);
    std::unique_lock alone(machine, std::defer_lock);
    std::shared_lock among_others(machine, std::defer_lock);
    request.alone ? alone.lock() : among_others.lock();
    entering.unlock();
    if (request.cancel.stop_requested()) throw Cancelled();
    auto outcome = work();
    if (request.cancel.stop_requested()) throw Cancelled();
    return outcome;
  }
};

std::optional<Tier> tier_named(std::string_view name) {
  for (const Tier tier : {Tier::namespaces, Tier::landlock, Tier::none}) {
    if (name == to_string(tier)) return tier;
  }
  return std::nullopt;
}

std::string_view to_string(Tier tier) {
  constexpr std::array names{"namespaces", "landlock", "none"};
  return names.at(static_cast<std::size_t>(tier));
}

Sandbox::Sandbox(std::optional<Tier> tier) : state_(std::make_unique<State>()) {
  state_->wanted = tier;
  if (const auto home = environment("HOME")) hide(*home);
}

Sandbox::~Sandbox() {
  for (const auto& connection : state_->idle) connection->hang_up();
}

Tier Sandbox::tier() { return state_->tier(); }

bool Sandbox::is_protected() const { return state_->wanted != Tier::none; }

std::vector<std::string> Sandbox::why_not_better() {
  state_->tier();
  return state_->refusals;
}

void Sandbox::hide(const fs::path& path) {
  std::error_code unreachable;
  const std::string real = fs::weakly_canonical(fs::absolute(path), unreachable);
  const std::lock_guard lock(state_->mutex);
  if (unreachable || std::ranges::count(*state_->hidden, real) > 0) return;
  auto longer = std::make_shared<std::vector<std::string>>(*state_->hidden);
  longer->push_back(real);
  state_->hidden = std::move(longer);
}

Outcome Sandbox::run(const RunRequest& request) {
  const auto launcher = state_->borrow();
  const Fd no_input = request.input == nullptr ? Fd::sealed() : Fd();
  const Fd& input = no_input ? no_input : *request.input;
  lseek(input.number(), 0, SEEK_SET);
  Fd output = Fd::in_memory();

  Outcome outcome = state_->take_turn(request, [&] {
    launcher->start(request, *state_->hidden_now(), input, output);
    const std::stop_callback on_cancel(request.cancel, [&] { launcher->kill(); });
    return launcher->receive(request).value();
  });
  // The program could change the modes of its streams, which the caller may open again.
  for (const Fd* stream : {&input, &std::as_const(output)}) fchmod(stream->number(), 0666);
  output.seal();
  outcome.output_size = output.size();
  outcome.output = std::move(output);
  if (request.collect) request.collect(launcher->scratch(), outcome);
  return outcome;
}

PairOutcome Sandbox::run(const PairRequest& request) {
  const auto subject = state_->borrow();
  const auto driver = state_->borrow();
  PairOutcome pair = state_->take_turn(
      request.subject, [&] { return run_pair(*subject, *driver, request, *state_->hidden_now()); });
  if (request.subject.collect) request.subject.collect(subject->scratch(), pair.subject);
  if (request.driver.collect) request.driver.collect(driver->scratch(), pair.driver);
  return pair;
}

}  // namespace judge
