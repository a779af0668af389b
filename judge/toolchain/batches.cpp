#include "toolchain/batches.hpp"

namespace judge {
namespace {

// Fewer are done as soon one by one. More would keep the jobs that wait for them idle.
constexpr std::size_t smallest_batch = 4;
constexpr std::size_t largest_batch = 24;

}  // namespace

// They are dealt out like cards, so that jobs which start together take different batches.
void Batches::plan(std::vector<Member> alike) {
  if (alike.size() < smallest_batch) return;
  std::vector<std::shared_ptr<Batch>> batches((alike.size() - 1) / largest_batch + 1);
  for (auto& batch : batches) batch = std::make_shared<Batch>();
  const std::lock_guard lock(mutex_);
  for (std::size_t index = 0; index < alike.size(); ++index) {
    const auto& batch = by_key_[alike[index].key] = batches[index % batches.size()];
    batch->members.push_back(std::move(alike[index]));
  }
}

void Batches::finish_batch_of(const std::string& key,
                              const std::function<void(std::vector<Member>)>& compile) {
  std::unique_lock finding(mutex_);
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return;
  const std::shared_ptr<Batch> batch = found->second;
  finding.unlock();
  const std::lock_guard lock(batch->compiling);
  if (!batch->members.empty()) compile(std::exchange(batch->members, {}));
}

}  // namespace judge
