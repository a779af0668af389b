#include "sandbox/sandbox.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <set>
#include <shared_mutex>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "sandbox/connection.hpp"
#include "sandbox/launcher_pool.hpp"
#include "sandbox/pair.hpp"

namespace judge {
namespace {

// All that is fixed once a server has started.
std::string server_key(const WarmRequest& request, std::size_t hidden) {
  const RunRequest& run = request.run;
  const RunLimits& limits = run.limits;
  const Command& command = run.command;
  std::string key = fmt::format("{} {} {} {} {} {} {} {} {} {} {}", request.identity, request.forks,
                                hidden, limits.memory.count, limits.output.count,
                                limits.scratch.count, limits.tasks, run.types_input,
                                run.is_read_only, run.fixes_addresses, command.alias.value_or(""));
  const auto add = [&](char kind, const std::string& item) {
    key += fmt::format("{}{}:{}", kind, item.size(), item);
  };
  for (const std::string& argument : command.arguments) add('a', argument);
  for (const std::string& variable : command.environment) add('v', variable);
  for (const fs::path& path : command.readable) add('p', path);
  return key;
}

}  // namespace

struct Sandbox::State {
  std::optional<Tier> wanted;

  std::mutex choosing;
  std::optional<Tier> chosen;
  std::vector<std::string> refusals;

  LauncherPool launchers;
  std::mutex mutex;
  std::set<std::string> servers_that_fail;
  std::shared_ptr<const std::vector<std::string>> hidden =
      std::make_shared<std::vector<std::string>>();

  // A run that waits to be alone holds the turnstile, so that new runs cannot keep it waiting.
  // A server has several sandboxes at once, and they all use the same cores.
  static inline std::mutex turnstile;
  static inline std::shared_mutex machine;

  Tier tier() {
    const std::lock_guard lock(choosing);
    if (chosen) return *chosen;
    refusals.clear();
    for (const Tier tier :
         wanted ? std::vector{*wanted} : std::vector{Tier::namespaces, Tier::landlock}) {
      try {
        launchers.borrow(tier);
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

  Outcome run(Connection& launcher, const RunRequest& request, Warmth warmth) {
    const Fd no_input = request.input == nullptr ? Fd::sealed() : Fd();
    const Fd& input = no_input ? no_input : *request.input;
    lseek(input.number(), 0, SEEK_SET);
    Fd output = Fd::in_memory();

    Outcome outcome = take_turn(request, [&] {
      launcher.start(request, *hidden_now(), input, output, warmth);
      const std::stop_callback on_cancel(request.cancel, [&] { launcher.kill(); });
      return launcher.receive(request).value();
    });
    // The program could change the modes of its streams, which the caller may open again.
    for (const Fd* stream : {&input, &std::as_const(output)}) fchmod(stream->number(), 0666);
    output.seal();
    outcome.output_size = output.size();
    outcome.output = std::move(output);
    const bool has_run = warmth == Warmth::fresh || outcome.is_warm;
    if (request.collect && has_run) request.collect(launcher.scratch(), outcome);
    return outcome;
  }

  // What a start prints, a fresh process would print in every case.
  bool start_server(Connection& launcher, const WarmRequest& request, const std::string& key) {
    if (const std::lock_guard lock(mutex); servers_that_fail.contains(key)) return false;
    RunRequest start = request.run;
    start.input = nullptr;
    start.prepare = request.prepare_server;
    start.collect = nullptr;
    const Outcome outcome =
        run(launcher, start, request.forks ? Warmth::starts_forking_server : Warmth::starts_server);
    if (launcher.warm_report().is_kept && outcome.output_size.count == 0 &&
        outcome.errors_size.count == 0 && outcome.forbidden_action.empty() &&
        outcome.refused_action.empty()) {
      return true;
    }
    const std::lock_guard lock(mutex);
    servers_that_fail.insert(key);
    return false;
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

Sandbox::~Sandbox() = default;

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
  return state_->run(state_->launchers.borrow(tier())->connection, request, Warmth::fresh);
}

std::optional<Outcome> Sandbox::run(const WarmRequest& request) {
  if (tier() == Tier::none) return std::nullopt;
  const std::string key = server_key(request, state_->hidden_now()->size());
  const auto launcher = state_->launchers.borrow(tier(), key);
  Connection& connection = launcher->connection;
  RunRequest run = request.run;
  run.command.arguments.resize(1);
  std::ranges::copy(request.arguments, std::back_inserter(run.command.arguments));
  // The launcher may have lost its server since the last run.
  for (bool has_server = launcher->server == key;; has_server = false) {
    launcher->server.clear();
    if (!has_server && !state_->start_server(connection, request, key)) return std::nullopt;
    Outcome outcome = state_->run(connection, run, Warmth::uses_server);
    if (connection.warm_report().was_lost && has_server) continue;
    if (connection.warm_report().is_kept) launcher->server = key;
    launcher->owner = request.owner;
    return outcome.is_warm ? std::optional(std::move(outcome)) : std::nullopt;
  }
}

PairOutcome Sandbox::run(const PairRequest& request) {
  const auto subjects = state_->launchers.borrow(tier());
  const auto drivers = state_->launchers.borrow(tier());
  Connection& subject = subjects->connection;
  Connection& driver = drivers->connection;
  PairOutcome pair = state_->take_turn(
      request.subject, [&] { return run_pair(subject, driver, request, *state_->hidden_now()); });
  if (request.subject.collect) request.subject.collect(subject.scratch(), pair.subject);
  if (request.driver.collect) request.driver.collect(driver.scratch(), pair.driver);
  return pair;
}

}  // namespace judge
