// Counting memory that many connections share.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

#include "base/units.hpp"

namespace judge::http {

class Budget {
 public:
  /// One holder's part, given back when it goes. It may outlive the budget, on any thread.
  class Share {
   public:
    explicit Share(const Budget& budget) : used_(budget.used_) {}
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() { set({}); }

    Bytes size() const { return size_; }
    void set(Bytes size) { *used_ += size.count - std::exchange(size_, size).count; }

   private:
    std::shared_ptr<std::atomic<std::uint64_t>> used_;
    Bytes size_;
  };

  explicit Budget(Bytes most) : most_(most) {}

  bool is_exceeded() const { return *used_ > most_.count; }

 private:
  Bytes most_;
  std::shared_ptr<std::atomic<std::uint64_t>> used_ =
      std::make_shared<std::atomic<std::uint64_t>>();
};

}  // namespace judge::http
