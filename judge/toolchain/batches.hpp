// Which of the coming builds share one run of their compiler.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "toolchain/unit.hpp"

namespace judge {

class Batches {
 public:
  struct Member {
    /// Of its cache entry.
    std::string key;
    /// As it was when announced. A source that has changed since has another key.
    Unit unit;
  };

  /// `alike` have one language and the same limits, and are in the order in which they will come.
  void plan(std::vector<Member> alike);

  /// Returns once the batch that holds `key`, if one does, has been passed to `compile`, by this
  /// thread or another.
  void finish_batch_of(const std::string& key,
                       const std::function<void(std::vector<Member>)>& compile);

 private:
  struct Batch {
    std::mutex compiling;
    std::vector<Member> members;
  };

  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<Batch>> by_key_;
};

}  // namespace judge
